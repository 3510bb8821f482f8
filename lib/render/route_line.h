/* A route as a line on the map: its casing, its chevrons, and the marks at its ends. */
#ifndef OBC_RENDER_ROUTE_LINE_H
#define OBC_RENDER_ROUTE_LINE_H

#include "render/renderer.h"
#include "scene/route.h"

/* One pass over the part of a route that is near the brush's canvas. */
typedef struct {
    obc_renderer *renderer;
    const obc_route *route;
    obc_viewport view;
    obc_route_query query; /* its context is the sweep */
} obc_route_sweep;

/* `reach_px`, in the style's pixels, is how far from the route the pass may draw. */
void obc_sweep_begin(obc_route_sweep *sweep, obc_renderer *renderer, const obc_route *route,
                     int32_t reach_px);
void obc_sweep_run(const obc_route_sweep *sweep);

/* These three draw on the brush's canvas. */
void obc_route_draw(obc_renderer *renderer, const obc_overlay *overlay);
void obc_detour_draw(obc_renderer *renderer, const obc_route *detour);
void obc_route_draw_ends(obc_renderer *renderer, const obc_route *route);

#endif
