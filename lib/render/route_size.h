/* How much room a route and its waypoints take on the map. Sizes are in the style's pixels. */
#ifndef OBC_RENDER_ROUTE_SIZE_H
#define OBC_RENDER_ROUTE_SIZE_H

#include "raster/font.h"
#include "scene/route.h"

#define OBC_CHEVRON_PX 10
#define OBC_END_PX 26 /* across the largest mark at an end */
#define OBC_BADGE_PX 20
#define OBC_NAME_BASELINE_PX 22 /* these two are below the waypoint */
#define OBC_NAME_BOTTOM_PX 27
#define OBC_NAME_BYTES 64

/* In an overview, a town's name that made way for a waypoint would be kilometres out. So no label
 * does, and waypoints are mere dots. All the route's marks then lie under the labels. */
static inline bool obc_is_overview(obc_scale scale)
{
    return scale.mpp > 22.0F;
}

/* Returns the line's width with its casing, in the style's pixels. It is less in a wider view. */
int32_t obc_route_width_px(obc_scale scale);

/* Returns how far the line and its chevrons reach to each side, in the style's pixels. */
int32_t obc_route_reach_px(obc_scale scale);

/* Returns the route's first or last point, or NULL if the stretch does not have it. */
static inline const obc_point *obc_stretch_end(const obc_route *route, obc_stretch stretch,
                                               bool is_finish)
{
    const obc_route_point *end = &stretch.points[is_finish ? stretch.count - 1 : 0];
    return end->along_cm == (is_finish ? route->length_cm : 0) ? &end->at : NULL;
}

/* A planner may write a waypoint for every turn, and the line shows those already. */
static inline bool obc_waypoint_has_badge(obc_waypoint waypoint)
{
    return waypoint.kind != OBC_WAYPOINT_TURN;
}

/* Returns the name as it is drawn, which is empty if it is in a script that the font lacks. */
obc_text_line obc_waypoint_name(obc_waypoint waypoint, obc_scale scale, char text[OBC_NAME_BYTES]);

#define OBC_WAYPOINT_MOST_REACH_PX 70

/* Returns the radius of the disc that a waypoint and its name sweep as the map turns, in the
 * style's pixels. The map's labels keep out of it. It is 0 if they need not. */
int32_t obc_waypoint_reach_px(obc_waypoint waypoint, obc_scale scale);

#endif
