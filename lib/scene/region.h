/* The ground that a view covers: a rectangle at any heading. */
#ifndef OBC_SCENE_REGION_H
#define OBC_SCENE_REGION_H

#include "base/geometry.h"

/* The ground between two parallel lines: min <= per_lon * x + per_lat * y <= max. Neither factor
 * exceeds 2^30. */
typedef struct {
    int32_t per_lon;
    int32_t per_lat;
    int64_t min;
    int64_t max;
} obc_slab;

/* What lies in the box and, if it is turned, in both slabs. */
typedef struct {
    obc_box box;
    bool is_turned;
    obc_slab slabs[2];
} obc_region;

static inline obc_region obc_region_from_box(obc_box box)
{
    return (obc_region){.box = box};
}

static inline bool obc_slab_touches(const obc_slab *slab, obc_box box)
{
    const bool eastward = slab->per_lon >= 0;
    const bool northward = slab->per_lat >= 0;
    const int64_t least = (int64_t)slab->per_lon * (eastward ? box.min.x : box.max.x) +
                          (int64_t)slab->per_lat * (northward ? box.min.y : box.max.y);
    const int64_t most = (int64_t)slab->per_lon * (eastward ? box.max.x : box.min.x) +
                         (int64_t)slab->per_lat * (northward ? box.max.y : box.min.y);
    return least <= slab->max && most >= slab->min;
}

static inline bool obc_region_touches(const obc_region *region, obc_box box)
{
    return obc_box_touches(region->box, box) &&
           (!region->is_turned ||
            (obc_slab_touches(&region->slabs[0], box) && obc_slab_touches(&region->slabs[1], box)));
}

#endif
