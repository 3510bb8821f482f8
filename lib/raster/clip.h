/* Cutting segments at the sides of a box. */
#ifndef OBC_RASTER_CLIP_H
#define OBC_RASTER_CLIP_H

#include "base/geometry.h"

/* These give the point where the segment meets a column or a row, which it must cross. */
obc_point obc_cut_at_x(obc_point a, obc_point b, int32_t x);
obc_point obc_cut_at_y(obc_point a, obc_point b, int32_t y);

/* Shortens the segment to its part inside `box`, and returns false if there is none. */
bool obc_clip_segment(obc_box box, obc_point *a, obc_point *b);

/* Returns one bit for each side of `box` that the point lies beyond. A segment whose ends share a
 * bit misses the box. */
static inline uint32_t obc_outcode(obc_box box, obc_point point)
{
    return (uint32_t)(point.x < box.min.x) | (uint32_t)(point.x > box.max.x) << 1 |
           (uint32_t)(point.y < box.min.y) << 2 | (uint32_t)(point.y > box.max.y) << 3;
}

#endif
