/* The ground near one position, taken as flat and measured in decimetres east and north of it. */
#ifndef OBC_PLAN_PLANE_H
#define OBC_PLAN_PLANE_H

#include "base/geometry.h"

typedef struct {
    obc_point centre_udeg;
    int32_t aspect_q15;
} obc_plane;

obc_plane obc_plane_around(obc_point centre_udeg);

/* Positions beyond 100 km are drawn in to that distance. */
obc_point obc_plane_dm(const obc_plane *plane, obc_point at_udeg);

obc_box obc_plane_box_udeg(const obc_plane *plane, uint32_t radius_dm);

static inline uint32_t obc_span(obc_point a, obc_point b)
{
    return obc_hypot(obc_separation(a.x, b.x), obc_separation(a.y, b.y));
}

#define OBC_WHOLE_Q15 (1 << 15)

/* Returns how far from a to b the segment comes nearest to a point, from 0 to OBC_WHOLE_Q15. */
int32_t obc_nearest_share_q15(obc_point a, obc_point b, obc_point point);

static inline obc_point obc_point_at_share(obc_point a, obc_point b, int32_t share_q15)
{
    return (obc_point){a.x + (int32_t)((((int64_t)b.x - a.x) * share_q15 + (1 << 14)) >> 15),
                       a.y + (int32_t)((((int64_t)b.y - a.y) * share_q15 + (1 << 14)) >> 15)};
}

/* Returns the direction in degrees clockwise from north, to within one. */
int32_t obc_heading_deg(obc_point from_udeg, obc_point to_udeg);

/* Returns the turn from one heading to another, from -180 to 179. Right is positive. */
static inline int32_t obc_turn_deg(int32_t from_deg, int32_t to_deg)
{
    return (to_deg - from_deg + 900) % 360 - 180;
}

#endif
