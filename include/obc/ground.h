/* Distances and directions between two positions.
 *
 * Both take the shorter way round the Earth, and treat the ground between the two as flat, as a
 * frame does. Up to 100 km, and within 70 degrees of the equator, a distance is within 0.1 % of the
 * great circle's. Both give 0 for a position that is not on the Earth. */
#ifndef OBC_GROUND_H
#define OBC_GROUND_H

#include "obc/base.h"

OBC_BEGIN_C

/* It comes in steps of about 11 cm, which is one microdegree of latitude. */
uint32_t obc_distance_cm(obc_point from_udeg, obc_point to_udeg);

/* The direction clockwise from north, from 0 to 360 degrees. */
int32_t obc_bearing_mdeg(obc_point from_udeg, obc_point to_udeg);

OBC_END_C

#endif
