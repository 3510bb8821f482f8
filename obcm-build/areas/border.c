#include "areas/border.h"

#include "base/ground.h"

obc_point border_foot(obc_box box, obc_point inside, border_side side)
{
    if (side == SIDE_SOUTH || side == SIDE_NORTH)
        return (obc_point){inside.x, side == SIDE_SOUTH ? box.min.y : box.max.y};
    return (obc_point){side == SIDE_WEST ? box.min.x : box.max.x, inside.y};
}

obc_point border_nearest(obc_box box, obc_point point)
{
    point = (obc_point){obc_clamp(point.x, box.min.x, box.max.x),
                        obc_clamp(point.y, box.min.y, box.max.y)};
    obc_point nearest = border_foot(box, point, SIDE_SOUTH);
    for (border_side side = SIDE_EAST; side < SIDE_COUNT; side++) {
        const obc_point foot = border_foot(box, point, side);
        if (obc_point_equal(foot, point) ||
            obc_ground_distance_udeg(point, foot) < obc_ground_distance_udeg(point, nearest))
            nearest = foot;
    }
    return nearest;
}

/* A place on the border, which belongs to a loose end or is a corner of the box. */
typedef struct {
    int64_t around; /* anticlockwise from the south-west corner */
    obc_point foot;
    obc_point end;
    bool is_corner;
} border_point;

static border_point border_point_at(obc_box box, obc_point end, bool is_corner)
{
    const obc_point foot = border_nearest(box, end);
    const int64_t out = (int64_t)foot.x - box.min.x + foot.y - box.min.y;
    const int64_t half = (int64_t)box.max.x - box.min.x + box.max.y - box.min.y;
    const bool is_outbound = foot.y == box.min.y || foot.x == box.max.x;
    return (border_point){is_outbound ? out : 2 * half - out, foot, end, is_corner};
}

static int compare_border_points(const void *first, const void *second)
{
    const border_point *a = first;
    const border_point *b = second;
    return a->around != b->around ? COMPARE(a->around, b->around) : point_order(a->end, b->end);
}

void border_close(segment_list *list, paths chains, obc_box box, border_way way)
{
    VEC(border_point) points = {0};
    obc_point corners[4];
    box_ring(box, corners);
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        vec_push(&points, border_point_at(box, corners[i], true));
    for (size_t i = 0; i < chains.count; i++) {
        vec_push(&points, border_point_at(box, paths_at(chains, i).points[0], false));
        vec_push(&points, border_point_at(box, path_last(paths_at(chains, i)), false));
    }
    vec_sort(&points, compare_border_points);

    /* Going round the border, the stretches between loose ends belong to the two ways in turn. */
    segment_list ways[2] = {{0}};
    double lengths[2] = {0};
    size_t current = 0;
    for (size_t i = 0; i < points.count; i++) {
        const border_point *here = &points.items[i];
        const obc_point next = points.items[(i + 1) % points.count].foot;
        current ^= !here->is_corner;
        segments_add(list, here->end, here->foot);
        segments_add(&ways[current], here->foot, next);
        lengths[current] += obc_ground_distance_udeg(here->foot, next);
    }
    const segment_list *chosen = &ways[(lengths[1] <= lengths[0]) == (way == ROUND_SHORTER)];
    vec_append(list, chosen->items, chosen->count);
    vec_free(&ways[0]);
    vec_free(&ways[1]);
    vec_free(&points);
}
