/* Points and boxes. On the ground x is longitude and y latitude, in microdegrees; on the screen
 * they are subpixels, with y pointing down. */
#ifndef OBC_BASE_GEOMETRY_H
#define OBC_BASE_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/intmath.h"
#include "obc/base.h"

/* A run of vertices, each with a byte of obc_mark bits. */
typedef struct {
    const obc_point *points;
    const uint8_t *marks;
    uint32_t count;
} obc_path;

static inline bool obc_point_equal(obc_point a, obc_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* Returns the point that is `part` / `whole` of the way from a to b, rounded towards a. */
static inline obc_point obc_point_between(obc_point a, obc_point b, int64_t part, int64_t whole)
{
    return (obc_point){(int32_t)(a.x + obc_divide64(((int64_t)b.x - a.x) * part, whole)),
                       (int32_t)(a.y + obc_divide64(((int64_t)b.y - a.y) * part, whole))};
}

/* Returns a box that holds nothing, and that grows to fit the first point added to it. */
static inline obc_box obc_box_empty(void)
{
    return (obc_box){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
}

static inline bool obc_box_is_empty(obc_box box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

static inline obc_box obc_box_union(obc_box a, obc_box b)
{
    return (obc_box){{obc_min(a.min.x, b.min.x), obc_min(a.min.y, b.min.y)},
                     {obc_max(a.max.x, b.max.x), obc_max(a.max.y, b.max.y)}};
}

static inline obc_box obc_box_intersection(obc_box a, obc_box b)
{
    return (obc_box){{obc_max(a.min.x, b.min.x), obc_max(a.min.y, b.min.y)},
                     {obc_min(a.max.x, b.max.x), obc_min(a.max.y, b.max.y)}};
}

static inline obc_box obc_box_add(obc_box box, obc_point point)
{
    return obc_box_union(box, (obc_box){point, point});
}

static inline obc_box obc_box_grow(obc_box box, int32_t margin)
{
    return (obc_box){{box.min.x - margin, box.min.y - margin},
                     {box.max.x + margin, box.max.y + margin}};
}

static inline bool obc_box_touches(obc_box a, obc_box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool obc_box_touches_any(obc_box box, const obc_box *others, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (obc_box_touches(box, others[i]))
            return true;
    }
    return false;
}

static inline bool obc_box_holds(obc_box box, obc_point point)
{
    return obc_box_touches(box, (obc_box){point, point});
}

static inline bool obc_box_covers(obc_box outer, obc_box inner)
{
    return obc_box_holds(outer, inner.min) && obc_box_holds(outer, inner.max);
}

static inline obc_point obc_box_centre(obc_box box)
{
    return (obc_point){(int32_t)(((int64_t)box.min.x + box.max.x) >> 1),
                       (int32_t)(((int64_t)box.min.y + box.max.y) >> 1)};
}

#endif
