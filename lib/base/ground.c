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
    return obc_hypot(east, obc_separation(a.y, b.y));
}

int32_t obc_longitude_near(int32_t lon_udeg, int32_t near_udeg)
{
    while (obc_separation(lon_udeg, near_udeg) > OBC_HALF_TURN_UDEG)
        lon_udeg += lon_udeg < near_udeg ? OBC_TURN_UDEG : -OBC_TURN_UDEG;
    return lon_udeg;
}

obc_box obc_box_near(obc_box box_udeg, obc_box near_udeg)
{
    const int32_t centre = obc_box_centre(box_udeg).x;
    const int32_t east = obc_longitude_near(centre, obc_box_centre(near_udeg).x) - centre;
    return (obc_box){{box_udeg.min.x + east, box_udeg.min.y},
                     {box_udeg.max.x + east, box_udeg.max.y}};
}
