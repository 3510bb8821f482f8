/* A route's waypoints, each as a badge with an icon, and with its name under that. */
#ifndef OBC_RENDER_WAYPOINTS_H
#define OBC_RENDER_WAYPOINTS_H

#include "render/renderer.h"
#include "scene/route.h"

/* These two draw on the brush's canvas. A name that touches an obstacle is left out. */
void obc_waypoints_draw(obc_renderer *renderer, const obc_route *route);
void obc_waypoints_draw_names(obc_renderer *renderer, const obc_route *route,
                              const obc_box *obstacles_px, uint32_t obstacle_count);

#endif
