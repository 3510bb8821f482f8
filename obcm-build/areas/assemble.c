#include "areas/assemble.h"

#include <math.h>

#include "areas/border.h"
#include "base/ground.h"
#include "geometry/box_tree.h"
#include "geometry/crossings.h"
#include "geometry/geos.h"
#include "geometry/overlay.h"

enum {
    QUICK_CHECK_POINTS = 40,
    WOODLAND_OBJECTS = 10,    /* a wood may well hold fewer */
    SLIP_UDEG = 20,           /* a gap of two metres is a slip of the mouse */
    SHORT_SEGMENT_UDEG = 500, /* an absent node may be this far off, however fine the others are */
};

void area_parts_clear(area_parts *parts)
{
    path_list_clear(&parts->outer);
    path_list_clear(&parts->inner);
}

/* Records a repair, unless the area already has one. The report has room for only the first. */
static void note(finding *result, const char *cause, obc_point place)
{
    if (result->outcome == OUTCOME_SOUND)
        *result = (finding){OUTCOME_REPAIRED, cause, place};
}

/* Most areas are one small closed way that does not touch itself. This quick test lets them skip
 * the tracing. */
static bool is_plain_ring(path line)
{
    if (line.count < 4 || line.count > QUICK_CHECK_POINTS ||
        !obc_point_equal(line.points[0], path_last(line)))
        return false;
    const obc_point *p = line.points;
    for (size_t i = 0; i + 1 < line.count; i++) {
        for (size_t j = i + 2; j + 1 < line.count; j++) {
            if (obc_point_equal(p[i], p[j]) ||
                ((turn_of(p[i], p[i + 1], p[j]) > 0) != (turn_of(p[i], p[i + 1], p[j + 1]) > 0) &&
                 (turn_of(p[j], p[j + 1], p[i]) > 0) != (turn_of(p[j], p[j + 1], p[i + 1]) > 0) &&
                 (i > 0 || j + 2 < line.count)))
                return false;
        }
    }
    return true;
}

/* Leaves out a line that repeats an earlier one, from whatever start and in either direction. */
static void keep_distinct(paths lines, path_list *distinct, finding *result)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree uint64_t *hashes = g_new0(uint64_t, lines.count);
    for (size_t i = 0; i < lines.count; i++) {
        const path line = paths_at(lines, i);
        for (size_t j = 1; j < line.count; j++)
            hashes[i] += (point_hash(line.points[j - 1]) | 1U) * (point_hash(line.points[j]) | 1U);
        if (g_hash_table_add(seen, &hashes[i]))
            path_list_add(distinct, line);
        else
            note(result, "a member is given twice", line.points[0]);
    }
}

static void add_distinct(segment_list *list, paths lines, finding *result)
{
    g_auto(path_list) distinct = {0};
    keep_distinct(lines, &distinct, result);
    segments_add_lines(list, path_list_view(&distinct));
}

static void trace(segment_list *list, path_list *rings, path_list *chains, finding *result)
{
    segments_trace(list, DUPLICATES_CANCEL, rings, chains);
    if (chains->ends.count == 0 && rings->ends.count > 0)
        return;

    g_auto(path_list) merged = {0};
    g_auto(path_list) left_over = {0};
    segments_trace(list, DUPLICATES_MERGE, &merged, &left_over);
    if (left_over.ends.count == 0 && merged.ends.count > 0) {
        note(result, "members overlap", merged.points.items[0]);
        path_list_reset(rings);
        path_list_reset(chains);
        path_list_add_all(rings, path_list_view(&merged));
    }
}

static obc_point end_of(paths chains, size_t end)
{
    const path chain = paths_at(chains, end / 2);
    return end % 2 ? path_last(chain) : chain.points[0];
}

/* Returns the nearest other end within the limit, or else the same end. The search starts small and
 * doubles, so that a wide limit costs nothing where the gaps are narrow. */
static size_t nearest_end(box_tree *ends, paths chains, size_t end, double limit_udeg)
{
    const obc_point at = end_of(chains, end);
    size_t nearest = end;
    for (uint64_t reach = SLIP_UDEG; nearest == end && (double)reach < 2 * limit_udeg; reach *= 2) {
        double least = fmin((double)reach, limit_udeg);
        for (size_t i = box_tree_find_near(ends, at, least); i-- > 0;) {
            const size_t other = ends->found.items[i];
            const double distance = obc_ground_distance_udeg(at, end_of(chains, other));
            if (other != end &&
                (distance < least || (distance == least && (nearest == end || other > nearest)))) {
                least = distance;
                nearest = other;
            }
        }
    }
    return nearest;
}

/* Joins loose ends that are each other's nearest and no further apart than the limit. */
static void bridge_gaps(segment_list *list, paths chains, double limit_udeg, finding *result)
{
    const size_t count = 2 * chains.count;
    g_auto(box_tree) ends = {0};
    for (size_t i = 0; i < count; i++)
        box_tree_add(&ends, (obc_box){end_of(chains, i), end_of(chains, i)}, i);
    box_tree_build(&ends);
    for (size_t i = 0; i < count; i++) {
        const size_t nearest = nearest_end(&ends, chains, i, limit_udeg);
        if (nearest > i && nearest_end(&ends, chains, nearest, limit_udeg) == i) {
            segments_add(list, end_of(chains, i), end_of(chains, nearest));
            note(result, "a small gap was closed", end_of(chains, i));
        }
    }
}

static bool ends_at_border(paths chains, const extract_region *region)
{
    const obc_box box = region->box_udeg;
    double reach_udeg = 2;
    if (region->lacks_outside_nodes) {
        double longest = SHORT_SEGMENT_UDEG;
        for (size_t i = 0; i < chains.count; i++) {
            const path chain = paths_at(chains, i);
            for (size_t j = 1; j < chain.count; j++)
                longest = fmax(longest, path_length_udeg((path){chain.points + j - 1, 2}));
        }
        const double side =
            fmin(obc_separation(box.min.y, box.max.y),
                 obc_ground_distance_udeg(box.min, (obc_point){box.max.x, box.min.y}));
        reach_udeg = fmin(3 * longest, side / 5);
    }
    for (size_t i = 0; i < 2 * chains.count; i++) {
        const obc_point end = end_of(chains, i);
        if (obc_box_holds(box, end) &&
            obc_ground_distance_udeg(end, border_nearest(box, end)) > reach_udeg)
            return false;
    }
    return true;
}

/* Counts the points in the box that lie outside the area, and those that lie inside. */
static void count_sides(geos_index *area, obc_box box, path points, size_t counts[2])
{
    for (size_t i = 0; i < points.count; i++) {
        g_autoptr(GEOSGeometry) point =
            obc_box_holds(box, points.points[i]) ? geos_from_point(points.points[i]) : NULL;
        if (point)
            counts[GEOSPreparedIntersects_r(geos(), area, point) == 1]++;
    }
}

/* Chooses how to close a cut area. The shorter way round the border is usually right. It is wrong
 * if it leaves the holes outside, or if it puts the whole town in a lake or a wood. */
static border_way way_round(const area_parts *parts, const segment_list *known, paths open,
                            obc_box box)
{
    const path holes = paths_points(path_list_view(&parts->inner));
    if (holes.count == 0 && parts->cover == COVER_OTHER)
        return ROUND_SHORTER;
    g_auto(segment_list) list = {0};
    g_auto(path_list) rings = {0};
    vec_append(&list, known->items, known->count);
    border_close(&list, open, box, ROUND_SHORTER);
    segments_trace(&list, DUPLICATES_CANCEL, &rings, NULL);
    g_autoptr(GEOSGeometry) area = geos_from_area(path_list_view(&rings));
    g_autoptr(geos_index) index = area ? GEOSPrepare_r(geos(), area) : NULL;
    if (!index)
        return ROUND_SHORTER;

    size_t counts[2] = {0, 0};
    count_sides(index, box, holes, counts);
    if (counts[0] + counts[1] > 0)
        return counts[0] > 4 * counts[1] ? ROUND_LONGER : ROUND_SHORTER;
    if (parts->cover != COVER_OTHER)
        count_sides(index, box, parts->town, counts);
    const size_t least = parts->cover == COVER_WATER ? 1 : WOODLAND_OBJECTS;
    return counts[1] >= least && counts[1] > 4 * counts[0] ? ROUND_LONGER : ROUND_SHORTER;
}

/* Traces the rings of one role, and closes open ones where that is safe. Returns false if loose
 * ends remain. */
static bool close_role(const area_parts *parts, paths lines, path_list *rings, finding *result,
                       obc_point *loose_end)
{
    g_auto(segment_list) list = {0};
    g_auto(path_list) chains = {0};
    add_distinct(&list, lines, result);
    trace(&list, rings, &chains, result);
    if (chains.ends.count == 0)
        return true;

    const paths open = path_list_view(&chains);
    double length_udeg = 0;
    for (size_t i = 0; i < open.count; i++)
        length_udeg += path_length_udeg(paths_at(open, i));
    if (parts->region && (parts->is_incomplete || parts->region->fills_box) &&
        ends_at_border(open, parts->region)) {
        const obc_box box = obc_box_grow(parts->region->box_udeg, BORDER_MARGIN_UDEG);
        const bool is_outer = lines.points == parts->outer.points.items;
        border_close(&list, open, box,
                     is_outer ? way_round(parts, &list, open, box) : ROUND_SHORTER);
        note(result, "cut by the extract, and closed outside the bounds", open.points[0]);
    } else {
        bridge_gaps(&list, open, fmax(SLIP_UDEG, parts->is_incomplete ? 0 : length_udeg / 100),
                    result);
    }
    path_list_reset(rings);
    path_list_reset(&chains);
    segments_trace(&list, DUPLICATES_CANCEL, rings, &chains);
    if (chains.ends.count > 0)
        *loose_end = chains.points.items[0];
    return chains.ends.count == 0;
}

/* Adds only the holes that lie inside the rings. A hole whose outer ring is missing would be drawn
 * as the area itself. */
static void add_holes_inside(path_list *rings, paths holes, const extract_region *region)
{
    g_autoptr(GEOSGeometry) outer = holes.count > 0 ? geos_from_area(path_list_view(rings)) : NULL;
    g_autoptr(geos_index) index = outer ? GEOSPrepare_r(geos(), outer) : NULL;
    for (size_t i = 0; index && i < holes.count; i++) {
        const path hole = paths_at(holes, i);
        size_t counts[2] = {0, 0};
        count_sides(index, region ? region->box_udeg : path_box(hole), hole, counts);
        if (counts[1] > counts[0])
            path_list_add(rings, hole);
    }
}

typedef struct {
    double size;
    size_t number;
} overlay_step;

static int compare_largest_first(const void *first, const void *second)
{
    const overlay_step *a = first;
    const overlay_step *b = second;
    return a->size != b->size ? COMPARE(b->size, a->size) : COMPARE(a->number, b->number);
}

/* A member that is closed is taken as a ring of its own. Tracing would mix up two such rings where
 * they share a point. */
static bool rings_of_role(const path_list *members, path_list *rings)
{
    g_auto(path_list) distinct = {0};
    keep_distinct(path_list_view(members), &distinct, &(finding){0});
    const paths lines = path_list_view(&distinct);
    g_auto(segment_list) open = {0};
    g_auto(path_list) chains = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const path line = paths_at(lines, i);
        if (obc_point_equal(line.points[0], path_last(line)))
            path_list_add(rings, (path){line.points, line.count - 1});
        else
            segments_add_line(&open, line);
    }
    segments_trace(&open, DUPLICATES_MERGE, rings, &chains);
    return chains.ends.count == 0;
}

/* Where rings overlap, the even-odd rule would cut out the overlap. The mapper meant outer rings to
 * add and inner ones to take away, so they are applied in that way from the largest down. */
static void overlay_rings(const area_parts *parts, path_list *rings)
{
    g_auto(path_list) all = {0};
    const bool is_outer_closed = rings_of_role(&parts->outer, &all);
    const size_t outer_count = all.ends.count;
    if (!is_outer_closed || !rings_of_role(&parts->inner, &all) || all.ends.count < 2)
        return;

    VEC(overlay_step) steps = {0};
    for (size_t i = 0; i < all.ends.count; i++) {
        const path ring = paths_at(path_list_view(&all), i);
        vec_push(&steps, (overlay_step){area_of_rings(PATHS_OF(ring)), i});
    }
    vec_sort(&steps, compare_largest_first);

    overlay stack = {0};
    for (size_t i = 0; i < steps.count; i++) {
        const path ring = paths_at(path_list_view(&all), steps.items[i].number);
        /* The largest ring is an outer one whatever its role, unless a larger may be absent. */
        const bool is_inner =
            steps.items[i].number >= outer_count && (i > 0 || parts->is_incomplete);
        overlay_push(&stack, PATHS_OF(ring), is_inner ? OVERLAY_SUBTRACT : OVERLAY_ADD_UNLESS_HOLE);
    }
    vec_free(&steps);
    g_auto(polygon_list) sum = overlay_finish(&stack);
    if (sum.ends.count > 0) {
        path_list_reset(rings);
        path_list_add_all(rings, path_list_view(&sum.rings));
    }
}

static finding assemble_by_role(const area_parts *parts, path_list *rings, obc_point place)
{
    finding result = {OUTCOME_SOUND, NULL, place};
    g_auto(path_list) holes = {0};
    obc_point loose_end = place;
    const bool is_outer_closed =
        close_role(parts, path_list_view(&parts->outer), rings, &result, &loose_end);
    if (rings->ends.count == 0) {
        const char *cause = is_outer_closed ? "it encloses no area" : "its ring is not closed";
        return (finding){OUTCOME_OMITTED,
                         parts->is_incomplete ? "nodes or members are absent" : cause, loose_end};
    }
    if (!close_role(parts, path_list_view(&parts->inner), &holes, &result, &loose_end) ||
        !is_outer_closed)
        result = (finding){OUTCOME_REPAIRED, "an open ring was left out", loose_end};
    add_holes_inside(rings, path_list_view(&holes), parts->region);
    if (rings_cross(path_list_view(rings), &(obc_point){0}))
        overlay_rings(parts, rings);
    note(&result, "absent members were left out", place);
    return result;
}

finding assemble_area(const area_parts *parts, path_list *rings)
{
    const paths outer = path_list_view(&parts->outer);
    const paths inner = path_list_view(&parts->inner);
    const path first = paths_at(outer.count > 0 ? outer : inner, 0);
    finding result = {OUTCOME_SOUND, NULL, first.points[0]};
    if (parts->is_incomplete)
        return assemble_by_role(parts, rings, first.points[0]);
    if (outer.count + inner.count == 1 && is_plain_ring(first)) {
        path_list_add(rings, (path){first.points, first.count - 1});
        return result;
    }

    g_auto(segment_list) list = {0};
    g_auto(path_list) chains = {0};
    add_distinct(&list, outer, &result);
    add_distinct(&list, inner, &result);
    trace(&list, rings, &chains, &result);
    if (chains.ends.count > 0 || rings->ends.count == 0) {
        path_list_reset(rings);
        return assemble_by_role(parts, rings, first.points[0]);
    }
    obc_point place;
    if (rings_cross(path_list_view(rings), &place)) {
        note(&result, "its outline crosses itself", place);
        overlay_rings(parts, rings);
    }
    return result;
}
