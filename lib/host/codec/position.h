/* Converts positions from the units that files use to microdegrees. */
#ifndef OBC_HOST_CODEC_POSITION_H
#define OBC_HOST_CODEC_POSITION_H

#include <math.h>

#include "base/geometry.h"
#include "obc/map.h"

/* Converts from ten-millionths of a degree, which is OSM's own unit. Every format is rounded by
 * this one function, so that the same data gives the same map from each. */
static inline obc_point obc_position_from_e7(int64_t lon_e7, int64_t lat_e7)
{
    return (obc_point){(int32_t)((lon_e7 + (lon_e7 < 0 ? -5 : 5)) / 10),
                       (int32_t)((lat_e7 + (lat_e7 < 0 ? -5 : 5)) / 10)};
}

/* A latitude beyond a pole is clamped to the pole, and a longitude to one turn of the Earth either
 * way. */
static inline obc_point obc_position_from_degrees(double lon, double lat)
{
    return obc_position_from_e7(llround(fmin(fmax(lon, -360), 360) * 1e7),
                                llround(fmin(fmax(lat, -90), 90) * 1e7));
}

/* A value that no ground can have gives OBCM_NO_HEIGHT. Programs write such values, like -32768,
 * for a height that they lack. */
static inline int32_t obc_height_from_metres(double height_m)
{
    return fabs(height_m) < 9000 ? (int32_t)llround(height_m * 100) : OBCM_NO_HEIGHT;
}

#endif
