/* Douglas and Peucker's simplification. */
#ifndef OBCM_BUILD_GEOMETRY_DOUGLAS_PEUCKER_H
#define OBCM_BUILD_GEOMETRY_DOUGLAS_PEUCKER_H

#include <stddef.h>

#include "base/geometry.h"

/* Sets `is_kept` for the points that are needed to keep the line within the tolerance. The line
 * must have at least one point. */
void douglas_peucker(const obc_point *points, size_t count, double tolerance_udeg, bool *is_kept);

#endif
