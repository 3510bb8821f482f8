/* The breadcrumb: where the rider has been, in fixed memory for a ride of any length. */
#ifndef OBC_RENDER_TRAIL_H
#define OBC_RENDER_TRAIL_H

#include "scene/route.h"

#define OBC_TRAIL_RECENT_POINTS 256
#define OBC_TRAIL_SPINE_POINTS 1024
#define OBC_TRAIL_POINTS (OBC_TRAIL_SPINE_POINTS + OBC_TRAIL_RECENT_POINTS)

/* The points are oldest first. The recent ones are kept as they came, at least 4 m apart. When
 * there is no more room, each new point displaces the old one that adds least to the shape. */
struct obc_trail {
    obc_point points[OBC_TRAIL_POINTS];
    bool follows_gap[OBC_TRAIL_POINTS];
    uint32_t count;
    obc_point latest; /* it is not among the points if it was too near the last */
    bool is_broken;
};

_Static_assert(sizeof(obc_trail) + 8 <= OBC_TRAIL_BYTES, "a trail outgrew its memory");

void obc_trail_init(obc_trail *trail);

#endif
