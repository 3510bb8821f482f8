#include "geometry/simplify.h"

#include "base/ground.h"

/* Deeper than this, a stretch is halved instead: a zigzag would otherwise take quadratic time. */
enum { MAX_UNEVEN_DEPTH = 32 };

/* The point of the stretch that is furthest from its chord, or 0 if all are within the tolerance.
 */
static size_t furthest_point(const simplifier *tool, size_t first, size_t last)
{
    const obc_point *points = tool->arc.items;
    const obc_point a = points[first];
    const obc_point b = points[last];
    const double aspect = (double)obc_ground_aspect_q30(a.y / 2 + b.y / 2) / OBC_ONE_Q30;
    const double chord_x = ((double)b.x - a.x) * aspect;
    const double chord_y = (double)b.y - a.y;
    const double chord_squared = chord_x * chord_x + chord_y * chord_y;
    const double inverse = chord_squared > 0 ? 1 / chord_squared : 0;

    double most = tool->tolerance_udeg * tool->tolerance_udeg;
    size_t furthest = 0;
    for (size_t i = first + 1; i < last; i++) {
        const double x = ((double)points[i].x - a.x) * aspect;
        const double y = (double)points[i].y - a.y;
        const double along = CLAMP((x * chord_x + y * chord_y) * inverse, 0, 1);
        const double off_x = x - along * chord_x;
        const double off_y = y - along * chord_y;
        if (off_x * off_x + off_y * off_y > most) {
            most = off_x * off_x + off_y * off_y;
            furthest = i;
        }
    }
    return furthest;
}

static void mark_kept(simplifier *tool, size_t first, size_t last, uint32_t depth)
{
    size_t split = last > first + 1 ? furthest_point(tool, first, last) : 0;
    if (split == 0)
        return;
    if (depth > MAX_UNEVEN_DEPTH)
        split = (first + last) / 2;
    tool->is_kept.items[split] = true;
    mark_kept(tool, first, split, depth + 1);
    mark_kept(tool, split, last, depth + 1);
}

static int32_t to_steps(int32_t udeg, uint32_t shift)
{
    return (udeg + (1 << shift >> 1)) >> shift;
}

/* Leaves the arc's last point in place, as the start of the next. */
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
    memset(tool->is_kept.items, 0, last + 1);
    tool->is_kept.items[0] = tool->is_kept.items[last] = true;
    mark_kept(tool, 0, last, 0);
    for (size_t i = 0; i <= last; i++) {
        const size_t at = order > 0 ? last - i : i;
        if (tool->is_kept.items[at])
            path_list_add_point(out, (obc_point){to_steps(points[at].x, tool->grid.x_shift),
                                                 to_steps(points[at].y, tool->grid.y_shift)});
    }
    points[0] = end;
    tool->arc.count = 1;
}

/* A junction or, failing that, a point that an identical ring would choose too. */
static size_t ring_start(const junction_set *junctions, path ring)
{
    size_t least = 0;
    for (size_t i = 0; i < ring.count; i++) {
        if (junctions_has(junctions, ring.points[i]))
            return i;
        if (point_order(ring.points[i], ring.points[least]) < 0)
            least = i;
    }
    return least;
}

void simplify_path(simplifier *tool, const junction_set *junctions, path line, bool is_ring,
                   path_list *out)
{
    const size_t start = is_ring ? ring_start(junctions, line) : 0;
    const size_t steps = line.count - !is_ring;
    tool->arc.count = 0;
    vec_push(&tool->arc, line.points[start]);
    for (size_t i = 1; i <= steps; i++) {
        const obc_point point = line.points[start + i - (start + i < line.count ? 0 : line.count)];
        vec_push(&tool->arc, point);
        if (i == steps || junctions_has(junctions, point))
            flush_arc(tool, out);
    }
    (is_ring ? path_list_end_ring : path_list_end_line)(out);
}

void simplifier_clear(simplifier *tool)
{
    vec_free(&tool->arc);
    vec_free(&tool->is_kept);
}
