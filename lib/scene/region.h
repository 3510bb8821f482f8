/* The ground that a view covers: a rectangle at any heading. */
#ifndef OBC_SCENE_REGION_H
#define OBC_SCENE_REGION_H

#include "base/geometry.h"
#include "obc/scene.h"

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
