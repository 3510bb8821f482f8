/* Compiles what a GPX holds into an OBCR route. The web page does this too, so it uses no GLib. */
#ifndef OBC_HOST_CODEC_ROUTE_WRITER_H
#define OBC_HOST_CODEC_ROUTE_WRITER_H

#include "host/codec/bytes.h"
#include "scene/route.h"

#define OBC_MAX_ROUTE_KM 40000

typedef struct {
    obc_point position_udeg; /* longitudes run on past 180 degrees instead of jumping */
    bool starts_segment;     /* it is not joined to the point before */
} obc_gpx_point;

typedef struct {
    obc_point position_udeg;
    char *name; /* may be empty */
    obc_waypoint_kind kind;
} obc_gpx_waypoint;

typedef VEC(obc_gpx_point) obc_gpx_line;

typedef struct {
    /* These are the points of the GPX's tracks. Its routes are used only if it has no track,
     * because a planner that writes both puts only the turns in the route. The line is never empty,
     * and never has the same point twice in a row. */
    obc_gpx_line points;
    VEC(obc_gpx_waypoint) waypoints;
} obc_gpx;

/* Adds the point, unless it repeats the one before. */
void obc_gpx_add_point(obc_gpx_line *line, obc_point position_udeg, bool starts_segment);

/* Removes the points that a receiver wrote when it had no true position, and returns their number.
 * `free_name` is for the name of a removed waypoint, and may be NULL. */
size_t obc_gpx_drop_false_points(obc_gpx *gpx, void (*free_name)(void *name));

/* The result is empty if the route is too long, or goes more than once round the Earth. */
byte_list obc_route_write(const obc_gpx *gpx);

#endif
