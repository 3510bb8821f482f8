/* Measuring on the ground. The unit of length is one microdegree of latitude. */
#ifndef OBC_BASE_GROUND_H
#define OBC_BASE_GROUND_H

#include <stdint.h>

#include "base/geometry.h"
#include "obc/ground.h"

#define OBC_METRES_PER_UDEG 0.11132F
#define OBC_CM_PER_1000_UDEG 11132
#define OBC_UDEG_PER_DEGREE 1000000
#define OBC_HALF_TURN_UDEG 180000000
#define OBC_TURN_UDEG 360000000
#define OBC_POLE_UDEG 90000000

/* Stored longitudes run on to 540 degrees instead of wrapping. */
#define OBC_WHOLE_EARTH                                                                            \
    ((obc_box){{-OBC_HALF_TURN_UDEG, -OBC_POLE_UDEG}, {3 * OBC_HALF_TURN_UDEG, OBC_POLE_UDEG}})

static inline bool obc_is_on_earth(obc_box box_udeg)
{
    return !obc_box_is_empty(box_udeg) && obc_box_covers(OBC_WHOLE_EARTH, box_udeg);
}

/* Adds or subtracts whole turns until the longitude is within 180 degrees of another. Both must be
 * within 2^30. */
int32_t obc_longitude_near(int32_t lon_udeg, int32_t near_udeg);

/* Moves a box east or west by whole turns of the Earth, to where it is nearest to another. */
obc_box obc_box_near(obc_box box_udeg, obc_box near_udeg);

/* Returns the length of a degree of longitude as a share of one of latitude. Beyond 85 degrees it
 * is held constant, so that the poles can be drawn. */
int32_t obc_ground_aspect_q30(int32_t lat_udeg);

/* Returns a box on the Earth with at least this margin added all round. */
obc_box obc_ground_box_grow(obc_box box_udeg, float margin_m);

/* Returns the length of a segment. Dashes meet across a cut because the map's writer and the
 * renderer both add up exactly this function, which makes it part of the format. */
uint32_t obc_ground_distance_udeg(obc_point a, obc_point b);

#endif
