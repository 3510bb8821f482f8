/* Tells what a waypoint is for. No standard says how a file names that, so each maker has words of
 * its own. */
#ifndef OBC_HOST_CODEC_WAYPOINT_KIND_H
#define OBC_HOST_CODEC_WAYPOINT_KIND_H

#include "scene/route.h"

/* Adds what one element of a GPX <wpt> says to the kind so far, which starts as plain. */
obc_waypoint_kind obc_waypoint_kind_with(obc_waypoint_kind so_far, const char *element,
                                         const char *text);

uint8_t obc_waypoint_kind_fit_type(obc_waypoint_kind kind);
obc_waypoint_kind obc_waypoint_kind_from_fit(int64_t type);

const char *obc_waypoint_kind_name(obc_waypoint_kind kind);

#endif
