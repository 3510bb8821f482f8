#include "plan/plane.h"

#include "base/ground.h"

enum { DM_PER_UDEG_Q15 = (OBC_CM_PER_1000_UDEG << 15) / 10000, FARTHEST_DM = 1000000 };

obc_plane obc_plane_around(obc_point centre_udeg)
{
    return (obc_plane){centre_udeg, obc_ground_aspect_q30(centre_udeg.y) >> 15};
}

obc_point obc_plane_dm(const obc_plane *plane, obc_point at_udeg)
{
    const int64_t east = ((int64_t)at_udeg.x - plane->centre_udeg.x) * plane->aspect_q15;
    const int64_t north = (int64_t)at_udeg.y - plane->centre_udeg.y;
    return (obc_point){
        (int32_t)obc_clamp64((east * DM_PER_UDEG_Q15 + (1 << 29)) >> 30, -FARTHEST_DM, FARTHEST_DM),
        (int32_t)obc_clamp64((north * DM_PER_UDEG_Q15 + (1 << 14)) >> 15, -FARTHEST_DM,
                             FARTHEST_DM)};
}

/* A decimetre is less than a microdegree, which leaves a margin for rounding. */
obc_box obc_plane_box_udeg(const obc_plane *plane, uint32_t radius_dm)
{
    const int32_t north = (int32_t)radius_dm + 1;
    const int32_t east = (north << 15) / plane->aspect_q15;
    const obc_point centre = plane->centre_udeg;
    return (obc_box){{centre.x - east, centre.y - north}, {centre.x + east, centre.y + north}};
}

int32_t obc_nearest_share_q15(obc_point a, obc_point b, obc_point point)
{
    const int64_t east = b.x - a.x;
    const int64_t north = b.y - a.y;
    int64_t part = east * (point.x - a.x) + north * (point.y - a.y);
    int64_t whole = east * east + north * north;
    if (part <= 0 || part >= whole)
        return part <= 0 ? 0 : OBC_WHOLE_Q15;
    /* The device divides only 32 bits quickly. */
    while (whole >= 1 << 16) {
        part >>= 2;
        whole >>= 2;
    }
    return (int32_t)(((uint32_t)part << 15) / (uint32_t)whole);
}

/* Within an octant, the arctangent of r is close to 45 r + 15.6 r (1 - r) degrees. */
int32_t obc_heading_deg(obc_point from_udeg, obc_point to_udeg)
{
    const obc_plane plane = obc_plane_around(from_udeg);
    const obc_point to = obc_plane_dm(&plane, to_udeg);
    const uint32_t east = obc_magnitude(to.x);
    const uint32_t north = obc_magnitude(to.y);
    if (east == 0 && north == 0)
        return 0;
    const int32_t ratio_q10 = (int32_t)(east < north ? (east << 10) / north : (north << 10) / east);
    const int32_t in_octant =
        (450 * ratio_q10 + (156 * ratio_q10 * (1024 - ratio_q10) >> 10) + 5120) / 10240;
    const int32_t in_quadrant = east < north ? in_octant : 90 - in_octant;
    const int32_t in_half = to.y >= 0 ? in_quadrant : 180 - in_quadrant;
    return to.x >= 0 ? in_half : 360 - in_half;
}
