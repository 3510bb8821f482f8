#include "areas/coast.h"

#include <math.h>

#include "areas/border.h"
#include "base/ground.h"
#include "geometry/box_tree.h"
#include "host/files/map_file.h"
#include "raster/clip.h"

enum { QUIET_GUESS_UDEG = 4500 /* 500 m */, FIRST_REACH_UDEG = 16, MAX_WARNINGS = 3 };

void coast_warn(obc_point place_udeg, const char *problem)
{
    obc_warn("at %.5f, %.5f %s; for a sure sea, add OpenStreetMap's water polygons shapefile as a "
             "further input",
             place_udeg.y / 1e6, obc_longitude_degrees(place_udeg.x), problem);
}

static bool has_segment(const segment_list *sorted, obc_point a, obc_point b)
{
    return sorted->count > 0 && bsearch(&(segment){a, b}, sorted->items, sorted->count,
                                        sizeof(segment), segment_compare);
}

direction_votes coast_votes(const segment_list *sorted, path line, bool is_ring)
{
    direction_votes votes = {0};
    for (size_t i = 0; i + !is_ring < line.count; i++) {
        const obc_point from = line.points[i];
        const obc_point to = path_after(line, i);
        if (has_segment(sorted, from, to))
            votes.with_udeg += obc_ground_distance_udeg(from, to);
        else if (has_segment(sorted, to, from))
            votes.against_udeg += obc_ground_distance_udeg(from, to);
    }
    return votes;
}

typedef struct {
    mended_coast *coast;
    obc_box box;
    obc_box core;
    bool is_cut_at_box;
    repair_log *repairs;
    size_t warnings;
} mender;

static void report(mender *work, obc_point place, const char *cause, bool is_doubtful)
{
    repair_log_add(work->repairs, "coastline", 0, (finding){OUTCOME_REPAIRED, cause, place});
    if (is_doubtful && work->warnings++ < MAX_WARNINGS)
        coast_warn(place, cause);
}

/* Gives each path the direction in which most of its length was drawn. */
static void orient(mender *work, path_list *list, const segment_list *drawn, bool is_ring)
{
    for (size_t i = 0; i < list->ends.count; i++) {
        const path line = paths_at(path_list_view(list), i);
        const direction_votes votes = coast_votes(drawn, line, is_ring);
        if (votes.against_udeg > votes.with_udeg)
            points_reverse(list->points.items + list->ends.items[i] - line.count, line.count);
        const double minority = fmin(votes.with_udeg, votes.against_udeg);
        if (minority == 0 || !obc_box_touches(work->box, path_box(line)))
            continue;
        size_t at = 0;
        while (at + 1 < line.count && !has_segment(drawn, path_after(line, at), line.points[at]))
            at++;
        work->coast->had_reversed_pieces = true;
        report(work, line.points[at], "a piece of the coastline runs the wrong way",
               3 * minority > votes.with_udeg + votes.against_udeg);
    }
}

typedef struct {
    obc_point at;
    obc_point foot;   /* where it would meet the border */
    double exit_udeg; /* how far that is; 0 once it needs no guess */
    double span_udeg; /* the diagonal of its chain's box */
} loose_end;

static bool enters_core(const mender *work, obc_point from, obc_point to)
{
    return !obc_box_is_empty(work->core) && !obc_box_holds(work->core, from) &&
           obc_clip_segment(work->core, &from, &to);
}

/* Chooses the side of the box to which a loose end would be continued, and prefers one that the
 * coast was heading for. `before` is a point some way back along the coast. */
static loose_end find_exit(const mender *work, obc_point at, obc_point before)
{
    const obc_box box = work->box;
    static const obc_point outward[SIDE_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    loose_end end = {at, at, 0, 0};
    const double east = ((double)at.x - before.x) * obc_ground_aspect_q30(at.y) / OBC_ONE_Q30;
    const double north = (double)at.y - before.y;
    double least = INFINITY;
    for (border_side side = SIDE_SOUTH; side < SIDE_COUNT && obc_box_holds(box, at); side++) {
        const obc_point foot = border_foot(box, at, side);
        const double distance = obc_ground_distance_udeg(at, foot);
        const double ahead = (east * outward[side].x + north * outward[side].y) /
                             fmax(sqrt(east * east + north * north), 1);
        const double cost = distance / (0.25 + fmax(ahead, 0));
        if (cost < least && !enters_core(work, at, foot)) {
            least = cost;
            end = (loose_end){at, foot, obc_point_equal(at, foot) ? 0 : fmax(distance, 1), 0};
        }
    }
    return end;
}

typedef struct {
    double length_udeg;
    size_t head;
    size_t tail;
} gap;

static int compare_gaps(const void *first, const void *second)
{
    const gap *a = first;
    const gap *b = second;
    if (a->length_udeg != b->length_udeg)
        return COMPARE(a->length_udeg, b->length_udeg);
    return a->head != b->head ? COMPARE(a->head, b->head) : COMPARE(a->tail, b->tail);
}

typedef VEC(gap) gap_list;

/* A gap is bridged if that is a shorter guess than taking both its ends to the border. */
static bool may_bridge(const mender *work, const loose_end *ends, gap between)
{
    const loose_end *head = &ends[between.head];
    const loose_end *tail = &ends[between.tail];
    if (work->is_cut_at_box && fmax(head->exit_udeg, tail->exit_udeg) < QUIET_GUESS_UDEG)
        return false; /* The coast merely left the box and came back. */
    if (enters_core(work, head->at, tail->at) && enters_core(work, tail->at, head->at))
        return false;
    /* A chain is closed on itself only if it is most of an island already. */
    return between.length_udeg < head->exit_udeg + tail->exit_udeg &&
           (between.tail + 1 != between.head || 2 * between.length_udeg < head->span_udeg);
}

/* Lists the gaps of at most this length that may be bridged. Such a gap is shorter than twice the
 * way to the border from one of its ends, so no end needs to look further than that. Returns
 * whether any end could look further. */
static bool find_gaps(const mender *work, const loose_end *ends, size_t count, double reach_udeg,
                      gap_list *gaps)
{
    g_auto(box_tree) loose = {0};
    for (size_t i = 0; i < count; i++) {
        if (ends[i].exit_udeg > 0)
            box_tree_add(&loose, (obc_box){ends[i].at, ends[i].at}, i);
    }
    box_tree_build(&loose);
    bool has_more = false;
    for (size_t i = 0; i < loose.entries.count; i++) {
        const size_t end = loose.entries.items[i].item;
        const double limit_udeg = 2 * ends[end].exit_udeg;
        has_more |= limit_udeg > reach_udeg;
        for (size_t j = box_tree_find_near(&loose, ends[end].at, fmin(reach_udeg, limit_udeg));
             j-- > 0;) {
            const size_t other = loose.found.items[j];
            const gap between = {obc_ground_distance_udeg(ends[end].at, ends[other].at),
                                 end % 2 ? end : other, end % 2 ? other : end};
            if (end % 2 != other % 2 && between.length_udeg <= reach_udeg &&
                may_bridge(work, ends, between))
                vec_push(gaps, between);
        }
    }
    return has_more;
}

/* `ends` has each chain's tail, then its head. The shortest gaps are bridged first. Each round
 * looks twice as far as the last, among the ends that are still loose. */
static void bridge_gaps(mender *work, loose_end *ends, size_t count)
{
    gap_list gaps = {0};
    bool has_more = true;
    for (uint64_t reach_udeg = FIRST_REACH_UDEG; has_more; reach_udeg *= 2) {
        gaps.count = 0;
        has_more = find_gaps(work, ends, count, (double)reach_udeg, &gaps);
        vec_sort(&gaps, compare_gaps);
        for (size_t i = 0; i < gaps.count; i++) {
            loose_end *head = &ends[gaps.items[i].head];
            loose_end *tail = &ends[gaps.items[i].tail];
            if (head->exit_udeg == 0 || tail->exit_udeg == 0)
                continue;
            segments_add(&work->coast->guesses, head->at, tail->at);
            report(work, head->at, "the coastline has a gap, which was bridged in a straight line",
                   gaps.items[i].length_udeg > QUIET_GUESS_UDEG);
            head->exit_udeg = tail->exit_udeg = 0;
        }
    }
    vec_free(&gaps);
}

static void connect_loose_ends(mender *work, paths chains)
{
    g_autofree loose_end *ends = g_new0(loose_end, 2 * chains.count);
    for (size_t i = 0; i < chains.count; i++) {
        const path chain = paths_at(chains, i);
        const size_t back = MAX(chain.count / 3, 1);
        ends[2 * i] = find_exit(work, chain.points[0], chain.points[back]);
        ends[2 * i + 1] = find_exit(work, path_last(chain), chain.points[chain.count - 1 - back]);
        const obc_box box = path_box(chain);
        ends[2 * i + 1].span_udeg = obc_ground_distance_udeg(box.min, box.max);
    }
    bridge_gaps(work, ends, 2 * chains.count);
    for (size_t i = 0; i < 2 * chains.count; i++) {
        if (ends[i].exit_udeg == 0)
            continue;
        segments_add(&work->coast->guesses, ends[i].at, ends[i].foot);
        report(work, ends[i].at, "the coastline ends, and was continued straight to the bounds",
               ends[i].exit_udeg > QUIET_GUESS_UDEG);
    }
}

void coast_mend(mended_coast *coast, paths coastlines, extract_region region, obc_box core_udeg,
                repair_log *repairs)
{
    *coast = (mended_coast){0};
    mender work = {coast, region.box_udeg, core_udeg, region.fills_box, repairs, 0};
    g_auto(segment_list) all = {0};
    g_auto(segment_list) drawn = {0};
    g_auto(path_list) rings = {0};
    g_auto(path_list) chains = {0};
    segments_add_lines(&all, coastlines);
    segments_add_lines(&drawn, coastlines);
    vec_sort_by_key(&drawn, point_key, segment_compare);
    segments_trace(&all, DUPLICATES_MERGE, &rings, &chains);
    orient(&work, &rings, &drawn, true);
    orient(&work, &chains, &drawn, false);
    connect_loose_ends(&work, path_list_view(&chains));

    all.count = 0;
    segments_add_rings(&all, path_list_view(&rings));
    segments_add_lines(&all, path_list_view(&chains));
    for (size_t i = 0; i < all.count; i++) {
        segment piece = all.items[i];
        if (obc_clip_segment(work.box, &piece.a, &piece.b))
            segments_add(&coast->shore, piece.a, piece.b);
    }
    vec_sort_by_key(&coast->shore, point_key, segment_compare);
}

void coast_clear(mended_coast *coast)
{
    vec_free(&coast->shore);
    vec_free(&coast->guesses);
}
