/* Draws an overlay a part at a time. */
#ifndef OBC_RENDER_OVERLAY_H
#define OBC_RENDER_OVERLAY_H

#include "render/renderer.h"
#include "render/trail.h"
#include "scene/route.h"

/* The parts of an overlay, from the bottom. */
typedef enum {
    OBC_OVERLAY_LINES = 1, /* the route, the detour and the trail */
    OBC_OVERLAY_LABELS = 2,
    OBC_OVERLAY_MARKERS = 4, /* with the HUD */
} obc_overlay_part;

/* This is obc_overlay_draw for a host that draws something of its own between the parts. */
obc_status obc_overlay_draw_parts(obc_renderer *renderer, const obc_overlay *overlay,
                                  const obc_surface *surface, uint32_t parts);

#endif
