/* Where an area's name or icon goes. */
#ifndef OBCM_BUILD_GEOMETRY_MIDDLE_H
#define OBCM_BUILD_GEOMETRY_MIDDLE_H

#include "geometry/paths.h"

/* A point well inside the part that is within the bounds, and that part's size in square
 * microdegrees. False if there is none. */
bool area_middle(paths rings, obc_box bounds_udeg, obc_point *middle, double *area);

#endif
