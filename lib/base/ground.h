/* Measuring on the ground. The unit of length is one microdegree of latitude. */
#ifndef OBC_BASE_GROUND_H
#define OBC_BASE_GROUND_H

#include <stdint.h>

#include "base/geometry.h"

#define OBC_METRES_PER_UDEG 0.11132F
#define OBC_UDEG_PER_DEGREE 1000000
#define OBC_HALF_TURN_UDEG 180000000
#define OBC_TURN_UDEG 360000000
#define OBC_POLE_UDEG 90000000

/* How much shorter a degree of longitude is than one of latitude. Beyond 85 degrees it is held
 * constant, so that the poles can be drawn. */
int32_t obc_ground_aspect_q30(int32_t lat_udeg);

/* The length of a segment. Dashes meet across a cut because the map's writer and the renderer both
 * add up exactly this function, which makes it part of the format. */
uint32_t obc_ground_distance_udeg(obc_point a, obc_point b);

#endif
