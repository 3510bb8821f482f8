/* Everything that is drawn over the map and moves with the rider. */
#ifndef OBC_RENDER_OVERLAY_H
#define OBC_RENDER_OVERLAY_H

#include "render/renderer.h"
#include "render/trail.h"
#include "scene/route.h"

/* Nearer than this, a rider counts as on the route. */
#define OBC_OFF_ROUTE_CM 3000

typedef enum { OBC_RIDER_HIDDEN, OBC_RIDER_STATIONARY, OBC_RIDER_MOVING } obc_rider_state;

typedef struct {
    obc_rider_state state;
    obc_point position_udeg;
    int32_t course_mdeg;
} obc_rider;

/* Any pointer may be NULL. */
typedef struct {
    const obc_route *route;
    /* An interval of the route, if the second is the greater. It hides the chevrons, and ends in
     * the rejoin ring. */
    uint32_t skip_from_cm;
    uint32_t skip_to_cm;
    const obc_route *detour;
    const obc_trail *trail;
    bool shows_labels; /* the scene's; they keep clear of the rider and the HUD */
    obc_label_listener label_listener;
    obc_rider rider;

    bool shows_hud; /* the scale bar and north arrow, the detour's panel, and the three below */
    bool is_panning;
    uint32_t off_route_cm;
    const char *notice; /* a warning in ASCII; 15 characters fit a panel of 240 px */
} obc_overlay;

/* Shows the labels alone. */
void obc_overlay_init(obc_overlay *overlay);

/* Call it after each obc_render_draw, with the same surface. A stretch of a route that cannot be
 * read is left out and counted in the renderer's stats; the result is as for obc_render_draw. */
obc_status obc_overlay_draw(obc_renderer *renderer, const obc_overlay *overlay,
                            const obc_surface *surface);

/* The parts of an overlay, from the bottom. */
typedef enum {
    OBC_OVERLAY_LINES = 1, /* the route, the detour and the trail */
    OBC_OVERLAY_LABELS = 2,
    OBC_OVERLAY_MARKERS = 4, /* with the HUD */
} obc_overlay_part;

/* The same for only some of them, for a host that draws something in between. */
obc_status obc_overlay_draw_parts(obc_renderer *renderer, const obc_overlay *overlay,
                                  const obc_surface *surface, uint32_t parts);

#endif
