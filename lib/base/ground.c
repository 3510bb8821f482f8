#include "base/ground.h"

enum {
    ASPECT_LIMIT_UDEG = 85000000,
    ANGLE_PER_UDEG_Q24 = 200159983, /* 2^32 / 360,000,000 */
};

int32_t obc_ground_aspect_q30(int32_t lat_udeg)
{
    const uint64_t from_equator =
        obc_magnitude(obc_clamp(lat_udeg, -ASPECT_LIMIT_UDEG, ASPECT_LIMIT_UDEG));
    return obc_cos_q30((obc_angle)(from_equator * ANGLE_PER_UDEG_Q24 >> 24));
}

uint32_t obc_ground_distance_udeg(obc_point a, obc_point b)
{
    const uint64_t aspect_q30 = (uint32_t)obc_ground_aspect_q30((a.y >> 1) + (b.y >> 1));
    const uint32_t east = (uint32_t)((obc_separation(a.x, b.x) * aspect_q30 + (1U << 29)) >> 30);
    const uint32_t north = obc_separation(a.y, b.y);
    if ((east | north) == 0)
        return 0;

    const int32_t shift = obc_max(obc_bit_length(east | north) - 15, 0);
    return obc_hypot15(east >> shift, north >> shift) << shift;
}
