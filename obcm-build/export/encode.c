#include "export/encode.h"

#include <math.h>

#include "geometry/cut.h"
#include "upstream/format.h"

enum { LONGEST_STEP_UDEG = 30000 };

/* Appends the line, and splits long segments so that each step fits 16 bits. Returns false if there
 * are too many points. */
static bool add_steps(path line, path_list *out)
{
    vec_push(&out->points, line.points[0]);
    for (size_t i = 1; i < line.count; i++) {
        const obc_point from = line.points[i - 1];
        const uint32_t length = box_longer_side(obc_box_add((obc_box){from, from}, line.points[i]));
        const uint32_t parts = length > LONGEST_STEP_UDEG ? length / LONGEST_STEP_UDEG + 1 : 1;
        if (out->points.count + parts > UPSTREAM_MAX_POINTS)
            return false;
        for (uint32_t part = 1; part <= parts; part++)
            vec_push(&out->points, obc_point_between(from, line.points[i], part, parts));
    }
    vec_push(&out->ends, (uint32_t)out->points.count);
    return out->points.count <= UPSTREAM_MAX_POINTS && out->ends.count <= UPSTREAM_MAX_RINGS;
}

/* Each point is stored as a step from the one before. A hole's first step is from the feature's
 * first point. */
static obc_point step_to(paths all, path ring, size_t index)
{
    const obc_point from = index > 0 ? ring.points[index - 1] : all.points[0];
    return (obc_point){ring.points[index].x - from.x, ring.points[index].y - from.y};
}

static bool put_feature(paths all, bool is_area, uint8_t style_id, obc_point leaf_corner,
                        byte_list *out)
{
    uint32_t longest = 0;
    for (size_t ring = 0; ring < all.count; ring++) {
        for (size_t i = 0; i < paths_at(all, ring).count; i++) {
            const obc_point step = step_to(all, paths_at(all, ring), i);
            longest = MAX(longest, MAX(obc_magnitude(step.x), obc_magnitude(step.y)));
        }
    }
    const obc_point anchor = {all.points[0].x - leaf_corner.x, all.points[0].y - leaf_corner.y};
    const bool is_wide = all.ends[0] > UINT8_MAX || (uint32_t)(anchor.x | anchor.y) > UINT16_MAX;
    const size_t step_bytes = longest > INT8_MAX ? 2 : 1;
    put_uint(out, style_id, 1);
    put_uint(out,
             (step_bytes > 1 ? UPSTREAM_FEATURE_LONG_DELTAS : 0U) |
                 (is_area ? UPSTREAM_FEATURE_POLYGON : 0U) |
                 (all.count > 1 ? UPSTREAM_FEATURE_HAS_HOLES : 0U) |
                 (is_wide ? UPSTREAM_FEATURE_WIDE : 0U),
             1);
    put_uint(out, all.ends[0], is_wide ? 2 : 1);
    put_uint(out, (uint32_t)anchor.x, is_wide ? 4 : 2);
    put_uint(out, (uint32_t)anchor.y, is_wide ? 4 : 2);

    for (size_t ring = 0; ring < all.count; ring++) {
        const path line = paths_at(all, ring);
        put_uint(out, all.count - 1, ring == 1);
        put_uint(out, line.count, ring > 0 ? 2 : 0);
        for (size_t i = ring == 0; i < line.count; i++) {
            put_uint(out, (uint32_t)step_to(all, line, i).x, step_bytes);
            put_uint(out, (uint32_t)step_to(all, line, i).y, step_bytes);
        }
    }
    return longest <= INT16_MAX;
}

static bool ring_holds(path ring, obc_point point)
{
    bool is_inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        const obc_point a = ring.points[i];
        const obc_point b = path_after(ring, i);
        is_inside ^=
            (a.y > point.y) != (b.y > point.y) && (turn_of(a, b, point) > 0) == (b.y > a.y);
    }
    return is_inside;
}

/* The inner ring's points decide by a majority, since a hole may touch its shell. */
static bool ring_encloses(path outer, path inner)
{
    if (!obc_box_touches(path_box(outer), path_box(inner)))
        return false;
    size_t votes = 0;
    for (size_t i = 0; i < 5; i++) {
        const size_t at = i * inner.count / 5;
        votes +=
            ring_holds(outer, obc_point_between(inner.points[at], path_after(inner, at), 1, 2));
    }
    return votes >= 3;
}

/* Returns the smallest ring that surrounds this one, or the number of rings if none does. */
static size_t parent_of(paths rings, const double *areas, size_t index)
{
    size_t parent = rings.count;
    for (size_t i = 0; i < rings.count; i++) {
        if (areas[i] > areas[index] && (parent == rings.count || areas[i] < areas[parent]) &&
            ring_encloses(paths_at(rings, i), paths_at(rings, index)))
            parent = i;
    }
    return parent;
}

/* Returns a new array that gives the shell of each ring. A shell is its own. */
static size_t *find_shells(paths rings, bool is_area)
{
    g_autofree double *areas = g_new0(double, rings.count);
    g_autofree size_t *parents = g_new0(size_t, rings.count);
    size_t *shells = g_new0(size_t, rings.count);
    for (size_t i = 0; is_area && i < rings.count; i++)
        areas[i] = fabs(ring_area(paths_at(rings, i)));
    for (size_t i = 0; i < rings.count; i++)
        parents[i] = parent_of(rings, areas, i);
    for (size_t i = 0; i < rings.count; i++) {
        bool is_hole = false;
        for (size_t above = parents[i]; above < rings.count; above = parents[above])
            is_hole = !is_hole;
        shells[i] = is_hole ? parents[i] : i;
    }
    return shells;
}

int32_t upstream_encode(paths geometry, bool is_area, uint8_t style_id, obc_point leaf_corner,
                        byte_list *out)
{
    g_autofree size_t *shells = find_shells(geometry, is_area);
    g_auto(path_list) feature = {0};
    int32_t count = 0;
    for (size_t shell = 0; shell < geometry.count; shell++) {
        if (shells[shell] != shell)
            continue;
        path_list_reset(&feature);
        bool fits = add_steps(paths_at(geometry, shell), &feature);
        for (size_t i = 0; fits && i < geometry.count; i++)
            fits = i == shell || shells[i] != shell || add_steps(paths_at(geometry, i), &feature);
        if (!fits || !put_feature(path_list_view(&feature), is_area, style_id, leaf_corner, out))
            return -1;
        count++;
    }
    return count;
}
