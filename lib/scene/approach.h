/* Measures how near a route's segments come to a position. An offset is in microdegrees of latitude
 * from that position, with the same scale to the east and to the north. */
#ifndef OBC_SCENE_APPROACH_H
#define OBC_SCENE_APPROACH_H

#include "base/geometry.h"

static inline obc_point obc_offset_from(obc_point position, int32_t aspect_q30, obc_point point)
{
    return (obc_point){(int32_t)(((int64_t)point.x - position.x) * aspect_q30 >> 30),
                       point.y - position.y};
}

static inline uint32_t obc_offset_length(obc_point offset)
{
    return obc_hypot(obc_magnitude(offset.x), obc_magnitude(offset.y));
}

/* The nearest point is `part` of `whole` along the segment. Both are scaled down so that
 * multiplying by them cannot overflow. */
typedef struct {
    int64_t part;
    int64_t whole;
    uint32_t distance_udeg;
} obc_approach;

/* Takes the offsets of the segment's ends. */
static inline obc_approach obc_approach_of(obc_point a, obc_point b)
{
    const obc_point step = {b.x - a.x, b.y - a.y};
    const int64_t squared = (int64_t)step.x * step.x + (int64_t)step.y * step.y;
    const int64_t dot = -(int64_t)a.x * step.x - (int64_t)a.y * step.y;
    const int32_t shift = obc_bit_length((uint32_t)(squared >> 30));
    const int64_t whole = obc_clamp64(squared >> shift, 1, INT32_MAX);
    const int64_t part = obc_clamp64(dot >> shift, 0, whole);
    return (obc_approach){part, whole, obc_offset_length(obc_point_between(a, b, part, whole))};
}

#endif
