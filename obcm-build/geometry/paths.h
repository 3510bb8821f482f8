/* Lists of lines or rings, in microdegrees unless a function says otherwise. A ring does not repeat
 * its first point, and an area is whatever its rings enclose an odd number of times. */
#ifndef OBCM_BUILD_PATHS_H
#define OBCM_BUILD_PATHS_H

#include <glib.h>

#include "base/geometry.h"
#include "host/os/vec.h"
#include "memory/sort.h"

typedef struct {
    const obc_point *points;
    size_t count;
} path;

/* A view of several paths whose points lie one after another in one array. */
typedef struct {
    const obc_point *points;
    const uint32_t *ends;
    size_t count;
} paths;

typedef VEC(obc_point) point_list;

typedef struct {
    point_list points;
    VEC(uint32_t) ends;
} path_list;

static inline path paths_at(paths all, size_t index)
{
    const size_t start = index > 0 ? all.ends[index - 1] : 0;
    return (path){all.points + start, all.ends[index] - start};
}

/* Returns the points of all the paths as if they were one. */
static inline path paths_points(paths all)
{
    return (path){all.points, all.count > 0 ? all.ends[all.count - 1] : 0};
}

static inline obc_point path_last(path line)
{
    return line.points[line.count - 1];
}

/* Returns the next point of a ring, which after the last is the first. */
static inline obc_point path_after(path ring, size_t index)
{
    return ring.points[index + 1 < ring.count ? index + 1 : 0];
}

static inline paths path_list_view(const path_list *list)
{
    return (paths){list->points.items, list->ends.items, list->ends.count};
}

/* Makes a list of one path, which lasts until the end of the enclosing block. */
#define PATHS_OF(line) ((paths){(line).points, &(uint32_t){(uint32_t)(line).count}, 1})

/* Returns the box's outline as a ring, whose points are kept in `corners`. */
paths box_ring(obc_box box, obc_point corners[4]);

/* Returns the index at which the unfinished path's points begin. */
static inline size_t path_list_open_start(const path_list *list)
{
    return list->ends.count > 0 ? vec_last(&list->ends) : 0;
}

/* Adds to the unfinished path, unless the point repeats the one before. */
static inline void path_list_add_point(path_list *list, obc_point point)
{
    if (list->points.count <= path_list_open_start(list) ||
        !obc_point_equal(vec_last(&list->points), point))
        vec_push(&list->points, point);
}

/* These finish that path, and drop it if it has too few points for a line or a ring. */
void path_list_end_line(path_list *list);
void path_list_end_ring(path_list *list);

void path_list_add(path_list *list, path whole);
void path_list_add_all(path_list *list, paths all);

/* Empties the list, but keeps its memory for reuse. */
void path_list_reset(path_list *list);

void path_list_clear(path_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(path_list, path_list_clear)

static inline int point_order(obc_point a, obc_point b)
{
    return a.x != b.x ? COMPARE(a.x, b.x) : COMPARE(a.y, b.y);
}

/* This is point_order for qsort. It also sorts any struct that starts with a point. */
int point_compare(const void *a, const void *b);

/* The same order as a key, for sort_by_key. */
uint64_t point_key(const void *item);

/* Sorts by point_order in linear time, and removes the repeats. */
void points_sort_unique(point_list *points);

static inline uint64_t point_hash(obc_point point)
{
    uint64_t hash = ((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    return hash ^ hash >> 32;
}

/* The result is positive if c lies left of the line from a to b, and 0 if it lies on that line. */
static inline int64_t turn_of(obc_point a, obc_point b, obc_point c)
{
    return ((int64_t)b.x - a.x) * ((int64_t)c.y - a.y) -
           ((int64_t)b.y - a.y) * ((int64_t)c.x - a.x);
}

obc_box path_box(path line);
double path_length_udeg(path line);
void points_reverse(obc_point *points, size_t count);

/* The result is positive if the ring runs anticlockwise. */
double ring_area(path ring);

#endif
