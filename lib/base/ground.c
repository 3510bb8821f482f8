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

obc_box obc_ground_box_grow(obc_box box_udeg, float margin_m)
{
    const float north = margin_m / OBC_METRES_PER_UDEG + 1;
    const int32_t north_udeg = north < OBC_POLE_UDEG ? (int32_t)north : OBC_POLE_UDEG;
    const int32_t poleward_udeg = obc_max(box_udeg.max.y, -box_udeg.min.y) + north_udeg;
    const int32_t east_udeg = (int32_t)obc_clamp64(
        (int64_t)north_udeg * OBC_ONE_Q30 / obc_ground_aspect_q30(poleward_udeg), 0, OBC_TURN_UDEG);
    return (obc_box){{box_udeg.min.x - east_udeg, box_udeg.min.y - north_udeg},
                     {box_udeg.max.x + east_udeg, box_udeg.max.y + north_udeg}};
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

static bool are_on_earth(obc_point a, obc_point b)
{
    return obc_is_on_earth(obc_box_add((obc_box){a, a}, b));
}

uint32_t obc_distance_cm(obc_point from_udeg, obc_point to_udeg)
{
    if (!are_on_earth(from_udeg, to_udeg))
        return 0;
    to_udeg.x = obc_longitude_near(to_udeg.x, from_udeg.x);
    return (uint32_t)((uint64_t)obc_ground_distance_udeg(from_udeg, to_udeg) *
                      OBC_CM_PER_1000_UDEG / 1000);
}

/* The library has no arctangent, so this bisects: it turns towards whichever side the goal is on.
 */
int32_t obc_bearing_mdeg(obc_point from_udeg, obc_point to_udeg)
{
    if (!are_on_earth(from_udeg, to_udeg))
        return 0;
    const int64_t east_udeg = obc_longitude_near(to_udeg.x, from_udeg.x) - from_udeg.x;
    const int64_t east_q4 = east_udeg * obc_ground_aspect_q30((from_udeg.y + to_udeg.y) / 2) >> 26;
    const int64_t north_q4 = (to_udeg.y - from_udeg.y) * INT64_C(16);
    obc_angle angle = east_q4 >= 0 ? OBC_QUARTER_TURN : 3 * OBC_QUARTER_TURN;
    for (obc_angle step = OBC_QUARTER_TURN / 2; step > OBC_QUARTER_TURN >> 20; step /= 2)
        angle += east_q4 * obc_cos_q30(angle) > north_q4 * obc_sin_q30(angle) ? step : -step;
    return (int32_t)((uint64_t)angle * 360000 >> 32);
}
