/* Web Mercator's plane, in integers. Its unit is a 2^40th of the equator, which is fine enough for
 * a tile's corner to fall on exactly its pixel at any zoom. */
#ifndef OBC_BASE_MERCATOR_H
#define OBC_BASE_MERCATOR_H

#include "base/intmath.h"

#define OBC_PLANE_BITS 40

/* The square world ends here. Any latitude beyond is projected onto its edge. */
#define OBC_MERCATOR_EDGE_UDEG 85051129

/* Returns value * factor / 2^30, rounded down. */
static inline int64_t obc_times_q30(int64_t value, int32_t factor_q30)
{
    return (value >> 30) * factor_q30 + ((value & (OBC_ONE_Q30 - 1)) * factor_q30 >> 30);
}

static inline int64_t obc_easting(int32_t lon_udeg)
{
    /* A turn is 2^9 times this many microdegrees. */
    return lon_udeg * (INT64_C(1) << (OBC_PLANE_BITS - 9)) / 703125;
}

/* The result is right to within two units. */
int64_t obc_northing(int32_t lat_udeg);

/* These are the inverses. The first saturates far off the Earth, and the second gives a pole for
 * all that lies beyond the edge. */
int32_t obc_longitude_at(int64_t easting);
int32_t obc_latitude_at(int64_t northing);

#endif
