/* Tells what a waypoint is for. No standard says how a file names that, so each maker has words of
 * its own. The web page does this too, so it uses no GLib. */
#ifndef OBC_HOST_CODEC_WAYPOINT_KIND_H
#define OBC_HOST_CODEC_WAYPOINT_KIND_H

#include "scene/route.h"

/* Adds what one element of a GPX <wpt> says to the kind so far, which starts as plain. */
obc_waypoint_kind obc_waypoint_kind_with(obc_waypoint_kind so_far, const char *element,
                                         const char *text);

const char *obc_waypoint_kind_name(obc_waypoint_kind kind);

#endif
