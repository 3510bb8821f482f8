/* Finds the place for an area's name or icon. */
#ifndef OBCM_BUILD_GEOMETRY_MIDDLE_H
#define OBCM_BUILD_GEOMETRY_MIDDLE_H

#include "geometry/paths.h"

/* Finds a point inside the part of the area that lies within the bounds, and gives that part's size
 * in square microdegrees. Returns false if there is no such part. */
bool area_middle(paths rings, obc_box bounds_udeg, obc_point *middle, double *area);

#endif
