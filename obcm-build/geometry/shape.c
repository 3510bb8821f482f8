#include "geometry/shape.h"

#include "base/ground.h"

static shape *shape_new(const shape_list *list, const layer_choice *choice, const caption *captions,
                        paths geometry, int32_t east_udeg)
{
    const path all = paths_points(geometry);
    const size_t bytes =
        offsetof(shape, ends) + geometry.count * sizeof(uint32_t) + all.count * sizeof *all.points;
    spill_pool *pool = choice->is_detail ? vec_spill_pool(list) : NULL;
    shape *item = pool ? spill_take(pool, bytes) : g_malloc(bytes);
    item->is_spilled = pool != NULL;
    item->choice = choice;
    item->captions = captions;
    item->source = 0;
    item->path_count = geometry.count & INT32_MAX;
    memcpy(item->ends, geometry.ends, geometry.count * sizeof *item->ends);
    obc_point *points = (obc_point *)(item->ends + geometry.count);
    for (size_t i = 0; i < all.count; i++)
        points[i] = (obc_point){all.points[i].x + east_udeg, all.points[i].y};
    item->box = path_box((path){points, all.count});
    return item;
}

void shape_free(shape *item)
{
    if (!item->is_spilled)
        g_free(item);
}

void shape_list_add(shape_list *list, const layer_choice *choice, paths geometry)
{
    shape_list_add_named(list, choice, NULL, geometry);
}

void shape_list_add_point(shape_list *list, const layer_choice *choice, const caption *captions,
                          obc_point at, uint64_t source)
{
    if (!choice->is_anywhere)
        return;
    vec_push(list, shape_new(list, choice, captions, (paths){&at, &(uint32_t){1}, 1}, 0));
    vec_last(list)->source = source;
}

void shape_list_add_named(shape_list *list, const layer_choice *choice, const caption *captions,
                          paths geometry)
{
    if (!choice->is_anywhere || geometry.count == 0)
        return;
    if (choice->kind == OBC_AREA) {
        vec_push(list, shape_new(list, choice, captions, geometry, 0));
        return;
    }
    for (size_t i = 0; i < geometry.count; i++) {
        const path line = paths_at(geometry, i);
        const uint32_t end = (uint32_t)line.count;
        vec_push(list, shape_new(list, choice, captions, (paths){line.points, &end, 1}, 0));
    }
}

void shape_list_add_outlines(shape_list *list, const layer_choice *choice, const caption *captions,
                             paths rings)
{
    g_auto(path_list) lines = {0};
    for (size_t i = 0; choice->is_anywhere && i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        vec_append(&lines.points, ring.points, ring.count);
        path_list_add_point(&lines, ring.points[0]);
        path_list_end_line(&lines);
    }
    shape_list_add_named(list, choice, captions, path_list_view(&lines));
}

void shape_list_take(shape_list *list, shape_list *from)
{
    vec_append(list, from->items, from->count);
    vec_free(from);
}

void shape_list_place(shape_list *list, obc_box bounds_udeg)
{
    shape_list placed = {0};
    vec_spill(&placed, vec_spill_pool(list));
    for (size_t i = 0; i < list->count; i++) {
        shape *item = list->items[i];
        for (int32_t east = -OBC_TURN_UDEG; east <= OBC_TURN_UDEG; east += 2 * OBC_TURN_UDEG) {
            const obc_box moved = {{item->box.min.x + east, item->box.min.y},
                                   {item->box.max.x + east, item->box.max.y}};
            /* Merely touching, as the two edges of a world map do, is not enough. */
            if (obc_box_touches(obc_box_grow(bounds_udeg, -1), moved)) {
                vec_push(&placed,
                         shape_new(list, item->choice, item->captions, shape_paths(item), east));
                vec_last(&placed)->source = item->source;
            }
        }
        if (obc_box_touches(bounds_udeg, item->box))
            vec_push(&placed, item);
        else
            shape_free(item);
    }
    vec_free(list);
    *list = placed;
}

void shape_list_clear(shape_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        shape_free(list->items[i]);
    vec_free(list);
}
