#include "levels/stitch.h"

#include <math.h>

/* At a node with more ends than this, they are paired in groups, which keeps the time linear. */
enum { MAX_ENDS_COMPARED = 16 };
#define NO_END UINT32_MAX

typedef struct {
    obc_point at;
    obc_point toward;
    uint32_t number; /* twice its line's, plus one for the head */
    int8_t bridge_level;
    uint8_t coarsest;
    bool is_directed;
} line_end;

typedef struct {
    shape *const *lines;
    VEC(line_end) ends;
    uint32_t *partners; /* by an end's number */
    bool *is_done;      /* by line */
} stitcher;

static path line_of(const stitcher *work, uint32_t end)
{
    return paths_points(shape_paths(work->lines[end / 2]));
}

static int compare_nodes(const line_end *a, const line_end *b)
{
    if (a->coarsest != b->coarsest)
        return COMPARE(a->coarsest, b->coarsest);
    if (a->bridge_level != b->bridge_level)
        return COMPARE(a->bridge_level, b->bridge_level);
    return a->is_directed != b->is_directed ? COMPARE(a->is_directed, b->is_directed)
                                            : point_order(a->at, b->at);
}

static int compare_ends(const void *first, const void *second)
{
    const line_end *a = first;
    const line_end *b = second;
    int order = compare_nodes(a, b);
    if (order == 0)
        order = point_order(a->toward, b->toward);
    return order != 0 ? order : COMPARE(a->number, b->number);
}

static obc_point point_from(path line, uint32_t end, size_t steps)
{
    return line.points[end % 2 ? line.count - 1 - steps : steps];
}

static bool are_duplicates(const stitcher *work, const line_end *a, const line_end *b)
{
    if (!obc_point_equal(a->toward, b->toward) || compare_nodes(a, b) != 0 ||
        a->number / 2 == b->number / 2 || (a->is_directed && a->number % 2 != b->number % 2))
        return false;
    const path first = line_of(work, a->number);
    const path second = line_of(work, b->number);
    if (first.count != second.count)
        return false;
    for (size_t i = 1; i < first.count; i++) {
        if (!obc_point_equal(point_from(first, a->number, i), point_from(second, b->number, i)))
            return false;
    }
    return true;
}

static double straightness(const line_end *a, const line_end *b)
{
    const double ax = (double)a->toward.x - a->at.x;
    const double ay = (double)a->toward.y - a->at.y;
    const double bx = (double)b->toward.x - b->at.x;
    const double by = (double)b->toward.y - b->at.y;
    return -(ax * bx + ay * by) / sqrt((ax * ax + ay * ay) * (bx * bx + by * by));
}

static bool is_free(const stitcher *work, const line_end *end)
{
    return !work->is_done[end->number / 2] && work->partners[end->number] == NO_END;
}

static bool join_straightest(stitcher *work, const line_end *ends, size_t count)
{
    const line_end *best[2] = {NULL, NULL};
    double most = -INFINITY;
    for (const line_end *a = ends; a < ends + count; a++) {
        for (const line_end *b = a + 1; is_free(work, a) && b < ends + count; b++) {
            if (!is_free(work, b) || (a->is_directed && a->number % 2 == b->number % 2) ||
                straightness(a, b) <= most)
                continue;
            most = straightness(a, b);
            best[0] = a;
            best[1] = b;
        }
    }
    if (!best[0])
        return false;
    work->partners[best[0]->number] = best[1]->number;
    work->partners[best[1]->number] = best[0]->number;
    return true;
}

static void pair_ends(stitcher *work)
{
    const line_end *ends = work->ends.items;
    for (size_t i = 1; i < work->ends.count; i++) {
        if (are_duplicates(work, &ends[i - 1], &ends[i]))
            work->is_done[MAX(ends[i - 1].number, ends[i].number) / 2] = true;
    }
    for (size_t first = 0, end = 0; first < work->ends.count; first = end) {
        while (end < MIN(work->ends.count, first + MAX_ENDS_COMPARED) &&
               compare_nodes(&ends[first], &ends[end]) == 0)
            end++;
        while (join_straightest(work, ends + first, end - first)) {
        }
    }
}

/* Appends the whole chain that this line belongs to, in this line's direction. */
static void add_chain(stitcher *work, uint32_t line, path_list *chain)
{
    uint32_t entry = 2 * line;
    while (work->partners[entry] != NO_END && work->partners[entry] / 2 != line)
        entry = work->partners[entry] ^ 1U;
    for (; entry != NO_END && !work->is_done[entry / 2]; entry = work->partners[entry ^ 1U]) {
        const path part = line_of(work, entry);
        for (size_t i = 0; i < part.count; i++)
            path_list_add_point(chain, point_from(part, entry, i));
        work->is_done[entry / 2] = true;
    }
    path_list_end_line(chain);
}

void stitch_lines(shape *const *lines, size_t count, stitch_rules rules, shape_list *out)
{
    g_autofree uint32_t *partners = g_new0(uint32_t, 2 * count);
    g_autofree bool *is_done = g_new0(bool, count);
    stitcher work = {lines, {0}, partners, is_done};
    vec_reserve(&work.ends, 2 * count);
    for (uint32_t end = 0; end < 2 * count; end++) {
        shapes_prefetch(lines, count, end / 2);
        const layer_choice *choice = lines[end / 2]->choice;
        const path line = line_of(&work, end);
        partners[end] = NO_END;
        vec_push(&work.ends, (line_end){point_from(line, end, 0), point_from(line, end, 1), end,
                                        stitch_level(rules, choice), choice->coarsest,
                                        rules.is_all_directed ||
                                            (rules.keeps_direction && choice->is_directed)});
    }
    vec_sort_by_key(&work.ends, point_key, compare_ends);
    pair_ends(&work);
    vec_free(&work.ends);

    g_auto(path_list) chain = {0};
    for (uint32_t line = 0; line < count; line++) {
        const size_t soon = MIN(line + SHAPE_LOOKAHEAD, count - 1);
        shape_prefetch(lines[soon]);
        for (size_t end = 2 * soon; end < 2 * soon + 2; end++)
            shape_prefetch(lines[MIN(partners[end] / 2, count - 1)]);
        if (is_done[line])
            continue;
        path_list_reset(&chain);
        add_chain(&work, line, &chain);
        shape_list_add(out, lines[line]->choice, path_list_view(&chain));
    }
}
