/* Finds the box round some data, which may lie across the 180th meridian. */
#ifndef OBCM_BUILD_EXTENT_H
#define OBCM_BUILD_EXTENT_H

#include "base/ground.h"

typedef struct {
    obc_box plain;   /* with longitudes from -180 to 180 */
    obc_box pacific; /* from 0 to 360 */
} extent;

extent extent_empty(void);
void extent_add_point(extent *data, obc_point point_udeg);
void extent_add_box(extent *data, obc_box box_udeg);
void extent_add(extent *data, const extent *more);

/* The box runs on past 180 degrees if that makes it smaller, and narrower than half the Earth. */
obc_box extent_box(const extent *data);

#endif
