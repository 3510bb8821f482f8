#include "levels/simplify.h"

#include "geometry/douglas_peucker.h"

/* Simplifies the collected arc into `out`, and keeps its last point as the start of the next. */
static void flush_arc(simplifier *tool, path_list *out)
{
    obc_point *points = tool->arc.items;
    const size_t last = tool->arc.count - 1;
    const obc_point end = points[last];
    int order = point_order(points[0], end);
    if (order == 0)
        order = point_order(points[1], points[last - 1]);
    if (order > 0)
        points_reverse(points, last + 1);

    vec_resize(&tool->is_kept, last + 1);
    douglas_peucker(points, last + 1, tool->tolerance_udeg, tool->is_kept.items);
    for (size_t i = 0; i <= last; i++) {
        const size_t at = order > 0 ? last - i : i;
        if (tool->is_kept.items[at])
            path_list_add_point(out, grid_round(points[at], tool->grid));
    }
    points[0] = end;
    tool->arc.count = 1;
}

/* A ring starts at a junction. If it has none, it starts at its least point, which an identical
 * ring would choose too. */
static size_t ring_start(const simplifier *tool, path ring)
{
    size_t least = 0;
    for (size_t i = 0; i < ring.count; i++) {
        if (junctions_has(tool->junctions, tool->point_number + i))
            return i;
        if (point_order(ring.points[i], ring.points[least]) < 0)
            least = i;
    }
    return least;
}

void simplify_path(simplifier *tool, path line, bool is_ring, path_list *out)
{
    const size_t start = is_ring ? ring_start(tool, line) : 0;
    const size_t steps = line.count - !is_ring;
    tool->arc.count = 0;
    vec_push(&tool->arc, line.points[start]);
    for (size_t i = 1; i <= steps; i++) {
        const size_t at = start + i - (start + i < line.count ? 0 : line.count);
        vec_push(&tool->arc, line.points[at]);
        if (i == steps || junctions_has(tool->junctions, tool->point_number + at))
            flush_arc(tool, out);
    }
    tool->point_number += line.count;
    (is_ring ? path_list_end_ring : path_list_end_line)(out);
}

void simplifier_clear(simplifier *tool)
{
    vec_free(&tool->arc);
    vec_free(&tool->is_kept);
}
