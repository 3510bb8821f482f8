/* Compiles what a GPX holds into an OBCR route. The web page does this too, so it uses no GLib. */
#ifndef OBC_HOST_CODEC_ROUTE_BUILDER_H
#define OBC_HOST_CODEC_ROUTE_BUILDER_H

#include "host/codec/bytes.h"
#include "obcm/route_writer.h"

typedef struct {
    obc_point position_udeg; /* longitudes run on past 180 degrees instead of jumping */
    int32_t height_cm;       /* or OBCM_NO_HEIGHT */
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

/* Adds the point, unless it repeats the one before. Returns whether it did. */
bool obc_gpx_add_point(obc_gpx_line *line, obc_gpx_point point);

/* Returns an output for the route writer that grows as it is written to. */
obc_route_output obc_route_output_to(byte_list *bytes);

/* The result is empty if the route is too long, or goes more than once round the Earth. */
byte_list obc_route_write(const obc_gpx *gpx);

#endif
