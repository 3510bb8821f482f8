/* Cleans up a recorded ride. The web page does this too, so it uses no GLib. */
#ifndef OBC_HOST_CODEC_FALSE_POINTS_H
#define OBC_HOST_CODEC_FALSE_POINTS_H

#include "host/codec/route_builder.h"

/* Removes the points that a receiver wrote when it had no true position, and returns their number.
 * `free_name` is for the name of a removed waypoint, and may be NULL. */
size_t obc_gpx_drop_false_points(obc_gpx *gpx, void (*free_name)(void *name));

#endif
