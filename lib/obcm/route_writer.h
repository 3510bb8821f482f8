/* Writes an OBCR route as its points arrive, in a fixed amount of memory. */
#ifndef OBCM_ROUTE_WRITER_H
#define OBCM_ROUTE_WRITER_H

#include "obcm/route_writer_state.h"

/* The name is UTF-8, may be empty, and must stay until the route is finished. */
void obcr_writer_start(obcr_writer *writer, obc_route_output output, const char *name);

/* `height_cm` may be OBCM_NO_HEIGHT. A repeat of the last point is ignored, unless it starts a
 * segment. Longitudes may jump at 180 degrees or run on. */
void obcr_writer_add_point(obcr_writer *writer, obc_point at_udeg, int32_t height_cm,
                           bool starts_segment);

/* These two tell of the points so far. */
uint32_t obcr_writer_length_cm(const obcr_writer *writer);
uint32_t obcr_writer_ascent_m(const obcr_writer *writer);

/* Cues come in order of their distance, at any time before finishing. */
void obcr_writer_add_cue(obcr_writer *writer, const obc_cue *cue);

/* Waypoints are stored in the order given, so many of them are cheap to draw only if those that lie
 * together come together. */
void obcr_writer_add_waypoint(obcr_writer *writer, obc_waypoint waypoint);

/* Call this until it returns something other than OBCR_WRITING. Each call deals with about one
 * block. Any earlier failure comes out here, and so does a route without a point. */
obcr_writer_state obcr_writer_finish(obcr_writer *writer);

#endif
