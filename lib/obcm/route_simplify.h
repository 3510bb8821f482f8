/* Douglas and Peucker's simplification of one stretch, without doubles or recursion. */
#ifndef OBCM_ROUTE_SIMPLIFY_H
#define OBCM_ROUTE_SIMPLIFY_H

#include "scene/route.h"

/* Returns a bit for each point, the lowest for the first. It is set for both ends, and for the
 * points that are needed to keep the line within the tolerance. */
uint64_t obcr_needed_points(obc_stretch stretch, float tolerance_udeg);

#endif
