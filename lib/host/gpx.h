/* GPX 1.0 and 1.1. */
#ifndef OBC_HOST_GPX_H
#define OBC_HOST_GPX_H

#include "base/geometry.h"
#include "host/stream.h"
#include "host/vec.h"

typedef struct {
    obc_point position_udeg; /* longitudes run on past 180 degrees instead of jumping */
    bool starts_segment;     /* it is not joined to the point before */
} obc_gpx_point;

typedef struct {
    obc_point position_udeg;
    char *name; /* may be empty */
} obc_gpx_waypoint;

typedef VEC(obc_gpx_point) obc_gpx_line;

typedef struct {
    /* The tracks or, if there are none, the routes: a planner that writes both puts only the
     * turns in the route. Never empty, and with no point twice in a row. */
    obc_gpx_line points;
    VEC(obc_gpx_waypoint) waypoints;
} obc_gpx;

bool obc_gpx_read(obc_gpx *gpx, obc_stream *stream, GError **error);

void obc_gpx_clear(obc_gpx *gpx);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_gpx, obc_gpx_clear)

#endif
