#include "geometry/paths.h"

#include "base/ground.h"

static size_t open_start(const path_list *list)
{
    return list->ends.count > 0 ? vec_last(&list->ends) : 0;
}

paths box_ring(obc_box box, obc_point corners[4])
{
    static const uint32_t end = 4;
    corners[0] = box.min;
    corners[1] = (obc_point){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (obc_point){box.min.x, box.max.y};
    return (paths){corners, &end, 1};
}

void path_list_add_point(path_list *list, obc_point point)
{
    if (list->points.count == open_start(list) || !obc_point_equal(vec_last(&list->points), point))
        vec_push(&list->points, point);
}

static void end_path(path_list *list, size_t least_count)
{
    if (list->points.count - open_start(list) >= least_count)
        vec_push(&list->ends, (uint32_t)list->points.count);
    else
        list->points.count = open_start(list);
}

void path_list_end_line(path_list *list)
{
    end_path(list, 2);
}

void path_list_end_ring(path_list *list)
{
    const size_t start = open_start(list);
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

static int32_t x_of(const uint8_t *item)
{
    obc_point point;
    memcpy(&point, item, sizeof point);
    return point.x;
}

/* The items are distributed into narrow strips, and then each strip is sorted. */
void sort_from_west(void *items, size_t count, size_t item_bytes,
                    int (*compare)(const void *, const void *))
{
    enum { FEW_ITEMS = 256, STRIP_ITEMS = 8 };
    if (count < FEW_ITEMS) {
        if (count > 1)
            qsort(items, count, item_bytes, compare);
        return;
    }
    g_autofree uint8_t *copy = g_memdup2(items, count * item_bytes);
    int32_t west = INT32_MAX;
    int32_t east = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        west = MIN(west, x_of(copy + i * item_bytes));
        east = MAX(east, x_of(copy + i * item_bytes));
    }
    const uint32_t shift = g_bit_storage(obc_separation(west, east) / (count / STRIP_ITEMS));
    const size_t strip_count = (obc_separation(west, east) >> shift) + 1U;
    g_autofree size_t *ends = g_new0(size_t, strip_count + 1);
    for (size_t i = 0; i < count; i++)
        ends[(obc_separation(west, x_of(copy + i * item_bytes)) >> shift) + 1]++;
    for (size_t i = 1; i < strip_count; i++)
        ends[i] += ends[i - 1];
    for (const uint8_t *item = copy; item < copy + count * item_bytes; item += item_bytes)
        memcpy((uint8_t *)items + ends[obc_separation(west, x_of(item)) >> shift]++ * item_bytes,
               item, item_bytes);
    for (size_t i = 0, start = 0; i < strip_count; start = ends[i++])
        qsort((uint8_t *)items + start * item_bytes, ends[i] - start, item_bytes, compare);
}

static uint8_t key_byte(obc_point point, uint32_t shift)
{
    const uint32_t half = (uint32_t)(shift < 32 ? point.y : point.x) ^ 0x80000000U;
    return (uint8_t)(half >> shift % 32);
}

/* This is a radix sort. Its eight passes leave the points in the array where they began. */
void points_sort_unique(point_list *points)
{
    g_autofree obc_point *spare = g_new0(obc_point, points->count);
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        const obc_point *from = shift % 16 ? spare : points->items;
        obc_point *to = shift % 16 ? points->items : spare;
        size_t starts[257] = {0};
        for (size_t i = 0; i < points->count; i++)
            starts[key_byte(from[i], shift) + 1]++;
        for (size_t i = 1; i < 256; i++)
            starts[i] += starts[i - 1];
        for (size_t i = 0; i < points->count; i++)
            to[starts[key_byte(from[i], shift)]++] = from[i];
    }
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        if (kept == 0 || !obc_point_equal(points->items[kept - 1], points->items[i]))
            points->items[kept++] = points->items[i];
    }
    points->count = kept;
}

uint64_t point_hash(obc_point point)
{
    uint64_t hash = ((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 32;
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
