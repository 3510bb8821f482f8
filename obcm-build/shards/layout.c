#include "shards/layout.h"

#include "geometry/extent.h"
#include "levels/merge.h"

/* Levels coarser than this have only a part of the nodes, and get larger shards of their own. Those
 * end on the cells within which areas merge, so that no wood is split or lost. */
#define FINE_MPP 12.0
enum { COARSE_SHARE = 4, FINE_GRID_SHIFT = 6 };

typedef struct {
    build_plan *plan;
    uint32_t first_lod;
    uint32_t end_lod;
    uint32_t grid_shift;
} divider;

static int compare_latitudes(const void *a, const void *b)
{
    return COMPARE(((const obc_point *)a)->y, ((const obc_point *)b)->y);
}

static void divide(const divider *work, obc_box box, obc_point *points, size_t count,
                   uint64_t shard_count)
{
    const obc_box data = path_box((path){points, count});
    if (shard_count > 1 && count > 1) {
        const bool by_x = obc_ground_distance_udeg(data.min, (obc_point){data.max.x, data.min.y}) >
                          obc_separation(data.min.y, data.max.y);
        qsort(points, count, sizeof *points, by_x ? point_compare : compare_latitudes);
        const obc_point middle = points[count * (shard_count / 2) / shard_count];
        const int32_t step = 1 << work->grid_shift;
        const int32_t cut = ((by_x ? middle.x : middle.y) + step / 2) & -step;
        size_t before = 0;
        while (before < count && (by_x ? points[before].x : points[before].y) < cut)
            before++;
        if (before > 0 && before < count) {
            const uint64_t share =
                CLAMP((shard_count * before + count / 2) / count, 1, shard_count - 1);
            divide(work, (obc_box){box.min, {by_x ? cut : box.max.x, by_x ? box.max.y : cut}},
                   points, before, share);
            divide(work, (obc_box){{by_x ? cut : box.min.x, by_x ? box.min.y : cut}, box.max},
                   points + before, count - before, shard_count - share);
            return;
        }
    }
    vec_push(&work->plan->shards, (plan_shard){box, work->first_lod, work->end_lod});
}

void layout_shards(build_plan *plan, const map_style *style, point_list *sample)
{
    extent all = extent_empty();
    for (size_t i = 0; i < sample->count; i++)
        extent_add_point(&all, sample->items[i]);
    const obc_box data = obc_box_is_empty(plan->bbox_udeg) ? extent_box(&all) : plan->bbox_udeg;
    plan->centre_udeg = obc_box_is_empty(data) ? (obc_point){0, 0} : obc_box_centre(data);
    const size_t sampled = sample->count;
    sample->count = 0;
    for (size_t i = 0; i < sampled; i++) {
        const obc_point at = {obc_longitude_near(sample->items[i].x, plan->centre_udeg.x),
                              sample->items[i].y};
        if (obc_box_holds(data, at))
            sample->items[sample->count++] = at;
    }
    const uint64_t count =
        (uint64_t)((double)plan->node_count * (double)sample->count / (double)MAX(sampled, 1)) /
            plan->shard_nodes +
        1;
    uint32_t first_fine = 0;
    while (first_fine + 1 < style->levels.count &&
           style->levels.items[first_fine].max_mpp > FINE_MPP)
        first_fine++;
    if (first_fine > 0)
        divide(&(divider){plan, 0, first_fine, MERGE_CELL_SHIFT}, PLAN_PLANE, sample->items,
               sample->count, (count + COARSE_SHARE - 1) / COARSE_SHARE);
    divide(&(divider){plan, first_fine, (uint32_t)style->levels.count, FINE_GRID_SHIFT}, PLAN_PLANE,
           sample->items, sample->count, count);
}
