#include "geometry/paths.h"

#include "base/ground.h"

paths box_ring(obc_box box, obc_point corners[4])
{
    static const uint32_t end = 4;
    corners[0] = box.min;
    corners[1] = (obc_point){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (obc_point){box.min.x, box.max.y};
    return (paths){corners, &end, 1};
}

static void end_path(path_list *list, size_t least_count)
{
    if (list->points.count - path_list_open_start(list) >= least_count)
        vec_push(&list->ends, (uint32_t)list->points.count);
    else
        list->points.count = path_list_open_start(list);
}

void path_list_end_line(path_list *list)
{
    end_path(list, 2);
}

void path_list_end_ring(path_list *list)
{
    const size_t start = path_list_open_start(list);
    if (list->points.count > start + 1 &&
        obc_point_equal(list->points.items[start], vec_last(&list->points)))
        list->points.count--;
    end_path(list, 3);
}

void path_list_add(path_list *list, path whole)
{
    vec_append(&list->points, whole.points, whole.count);
    end_path(list, 1);
}

void path_list_add_all(path_list *list, paths all)
{
    for (size_t i = 0; i < all.count; i++)
        path_list_add(list, paths_at(all, i));
}

void path_list_reset(path_list *list)
{
    list->points.count = list->ends.count = 0;
}

void path_list_clear(path_list *list)
{
    vec_free(&list->points);
    vec_free(&list->ends);
}

int point_compare(const void *a, const void *b)
{
    return point_order(*(const obc_point *)a, *(const obc_point *)b);
}

uint64_t point_key(const void *item)
{
    const obc_point *point = item;
    return sort_key(point->x, point->y);
}

void points_sort_unique(point_list *points)
{
    vec_sort_by_key(points, point_key, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        if (kept == 0 || !obc_point_equal(points->items[kept - 1], points->items[i]))
            points->items[kept++] = points->items[i];
    }
    points->count = kept;
}

obc_box path_box(path line)
{
    obc_box box = obc_box_empty();
    for (size_t i = 0; i < line.count; i++)
        box = obc_box_add(box, line.points[i]);
    return box;
}

double path_length_udeg(path line)
{
    double length = 0;
    for (size_t i = 1; i < line.count; i++)
        length += obc_ground_distance_udeg(line.points[i - 1], line.points[i]);
    return length;
}

void points_reverse(obc_point *points, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const obc_point kept = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = kept;
    }
}

double ring_area(path ring)
{
    double twice = 0;
    for (size_t i = 2; i < ring.count; i++)
        twice += (double)turn_of(ring.points[0], ring.points[i - 1], ring.points[i]);
    return twice / 2;
}
