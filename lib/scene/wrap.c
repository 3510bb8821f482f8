#include "scene/wrap.h"

#include "base/ground.h"

static int32_t moved_udeg(int32_t lon_udeg, int32_t turn)
{
    return (int32_t)obc_clamp64(lon_udeg + (int64_t)turn * OBC_TURN_UDEG, -INT32_MAX, INT32_MAX);
}

obc_turns obc_scene_turns(const obc_scene *scene, obc_box box_udeg)
{
    obc_turns turns = {0, 0};
    while (turns.first > -OBC_MOST_TURNS &&
           moved_udeg(scene->bounds.max.x, turns.first - 1) > box_udeg.min.x)
        turns.first--;
    while (turns.last < OBC_MOST_TURNS &&
           moved_udeg(scene->bounds.min.x, turns.last + 1) < box_udeg.max.x)
        turns.last++;
    return turns;
}

obc_region obc_region_in_copy(const obc_region *region, int32_t turn)
{
    if (turn == 0)
        return *region;
    obc_box box = region->box;
    box.min.x = moved_udeg(box.min.x, -turn);
    box.max.x = moved_udeg(box.max.x, -turn);
    return obc_region_from_box(box);
}

void obc_move_to_copy(obc_point *points, uint32_t count, int32_t turn)
{
    for (uint32_t i = 0; turn != 0 && i < count; i++)
        points[i].x = moved_udeg(points[i].x, turn);
}

typedef struct {
    const obc_label_query *query;
    int32_t turn;
} label_copier;

static void copy_label(void *context, const obc_label *label)
{
    const label_copier *copier = context;
    obc_label *moved = copier->query->scratch;
    if (label != moved)
        *moved = *label;
    const uint32_t count = moved->point_count <= OBC_MAX_LABEL_POINTS ? moved->point_count : 0;
    obc_move_to_copy(moved->points, count, copier->turn);
    copier->query->found(copier->query->context, moved);
}

void obc_scene_visit_labels(const obc_scene *scene, const obc_label_query *query,
                            obc_faults *faults)
{
    const obc_turns turns = obc_scene_turns(scene, query->region.box);
    for (label_copier copier = {query, turns.first};
         scene->visit_labels && copier.turn <= turns.last; copier.turn++) {
        obc_label_query own = *query;
        own.region = obc_region_in_copy(&query->region, copier.turn);
        if (copier.turn != 0) {
            own.found = copy_label;
            own.context = &copier;
        }
        scene->visit_labels(scene->source, &own, faults);
    }
}

static void add_ring(obc_geometry *area, obc_box box)
{
    for (uint32_t i = 0; i < 4 && !obc_box_is_empty(box); i++) {
        area->points[area->count] =
            (obc_point){(i + 1) & 2U ? box.max.x : box.min.x, i & 2U ? box.max.y : box.min.y};
        area->marks[area->count++] = i == 3 ? OBC_MARK_RING_END : 0;
    }
}

void obc_scene_outside(const obc_scene *scene, obc_box box_udeg, obc_geometry *area)
{
    const obc_turns turns = obc_scene_turns(scene, box_udeg);
    const obc_box own = scene->bounds;
    const int32_t east_udeg = obc_min(own.max.x, moved_udeg(own.min.x, 1));
    area->count = 0;
    add_ring(area, obc_box_grow(box_udeg, 1));
    for (int32_t turn = turns.first; turn <= turns.last; turn++)
        add_ring(area, obc_box_intersection(box_udeg,
                                            (obc_box){{moved_udeg(own.min.x, turn), own.min.y},
                                                      {moved_udeg(east_udeg, turn), own.max.y}}));
}
