#include "network/join.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/douglas_peucker.h"

#define SIDEWAYS_TOLERANCE_M 0.7
#define HEIGHT_TOLERANCE_M 1.5

typedef struct {
    road_draft *draft;
    road_heights *heights;
    road_network *joined;
    arc_index index;
    bool *is_needed;    /* by node */
    uint32_t *new_arcs; /* by edge: what its forward arc became, or NO_ARC so far */
    GHashTable *new_names;

    /* These describe the edge that is being made. */
    profile_points line;
    point_list positions;
    VEC(double) along_m;
    VEC(bool) is_kept;
} joiner;

/* Gives the arc's way as if the arc went forward. */
static obc_way way_along(const road_network *roads, uint32_t arc)
{
    obc_way way = arc_edge(roads, arc)->way;
    way.passage[OBC_FORWARD] = (uint8_t)arc_passage(roads, arc);
    way.passage[OBC_BACKWARD] = (uint8_t)arc_passage(roads, arc_reversed(arc));
    return way;
}

/* A limit must change at a node, because a route that starts within an edge pays for no event. */
static bool continues(const road_draft *draft, uint32_t in, uint32_t out)
{
    const road_network *roads = &draft->roads;
    const obc_way a = way_along(roads, in);
    const obc_way b = way_along(roads, out);
    const uint8_t *a_limits = draft->notes.items[in / 2].limits;
    const uint8_t *b_limits = draft->notes.items[out / 2].limits;
    return in != out && memcmp(&a, &b, sizeof a) == 0 &&
           arc_edge(roads, in)->name == arc_edge(roads, out)->name &&
           a_limits[in % 2] == b_limits[out % 2] && a_limits[1 - in % 2] == b_limits[1 - out % 2];
}

static void find_needed_nodes(joiner *work)
{
    const road_draft *draft = work->draft;
    for (uint32_t node = 0; node < draft->roads.nodes.count; node++) {
        const arc_path arcs = arcs_from(&work->index, node);
        work->is_needed[node] =
            arcs.count != 2 || !continues(draft, arc_reversed(arcs.arcs[0]), arcs.arcs[1]);
    }
    /* Turning round needs no forbidding at a node that is gone, but any other turn does. */
    for (size_t i = 0; i < draft->forbidden.ends.count; i++) {
        const arc_path turn = arc_paths_at(&draft->forbidden, i);
        const uint32_t last = turn.arcs[turn.count - 1];
        work->is_needed[arc_start(&draft->roads, last)] |=
            last != arc_reversed(turn.arcs[turn.count - 2]);
    }
}

/* Between two kept points, keeps those without which the line's height would be too far out. */
static void keep_heights(joiner *work, size_t first, size_t last)
{
    const profile_point *line = work->line.items;
    const double *along_m = work->along_m.items;
    while (last > first + 1) {
        const double slope = (line[last].height_m - line[first].height_m) /
                             fmax(along_m[last] - along_m[first], 0.01);
        double most_m = HEIGHT_TOLERANCE_M;
        size_t split = 0;
        for (size_t i = first + 1; i < last; i++) {
            const double off_m = fabs(line[i].height_m - line[first].height_m -
                                      slope * (along_m[i] - along_m[first]));
            split = off_m > most_m ? i : split;
            most_m = off_m > most_m ? off_m : most_m;
        }
        if (split == 0)
            return;
        work->is_kept.items[split] = true;
        /* Only the shorter half is a call, so that the stack stays shallow. */
        const bool is_first_shorter = split - first < last - split;
        keep_heights(work, is_first_shorter ? first : split, is_first_shorter ? split : last);
        *(is_first_shorter ? &first : &last) = split;
    }
}

static void choose_points(joiner *work)
{
    const profile_point *line = work->line.items;
    const size_t count = work->line.count;
    vec_resize(&work->positions, count);
    vec_resize(&work->is_kept, count);
    bool *is_kept = work->is_kept.items;
    for (size_t i = 0; i < count; i++)
        work->positions.items[i] = line[i].at;
    douglas_peucker(work->positions.items, count,
                    SIDEWAYS_TOLERANCE_M / (double)OBC_METRES_PER_UDEG, is_kept);
    if (!work->heights)
        return;
    vec_resize(&work->along_m, count);
    work->along_m.items[0] = 0;
    for (size_t i = 1; i < count; i++) {
        work->along_m.items[i] =
            work->along_m.items[i - 1] + distance_m(line[i - 1].at, line[i].at);
        if (!isnan(line[i].height_m) != !isnan(line[i - 1].height_m))
            is_kept[i - 1] = is_kept[i] = true;
    }
    for (size_t first = 0, last = 1; last < count; last++) {
        if (is_kept[last]) {
            keep_heights(work, first, last);
            first = last;
        }
    }
}

/* Only the names of edges that are left go into the network. */
static uint32_t keep_name(joiner *work, uint32_t old_offset)
{
    void *offset = g_hash_table_lookup(work->new_names, GUINT_TO_POINTER(old_offset));
    if (!offset && old_offset > 0) {
        const char *name = work->draft->roads.names.items + old_offset;
        offset = GSIZE_TO_POINTER(work->joined->names.count);
        vec_append(&work->joined->names, name, strlen(name) + 1);
        g_hash_table_insert(work->new_names, GUINT_TO_POINTER(old_offset), offset);
    }
    return GPOINTER_TO_UINT(offset);
}

static void extend_edge(joiner *work, road_edge *edge, uint32_t arc)
{
    const road_network *roads = &work->draft->roads;
    const road_edge *part = arc_edge(roads, arc);
    work->new_arcs[arc / 2] = arc_of(work->joined->edges.count, arc % 2);
    edge->ends[1] = arc_end(roads, arc);
    edge->ferry_minutes = (uint16_t)MIN(edge->ferry_minutes + part->ferry_minutes, UINT16_MAX);
    for (uint32_t i = 0; i < OBC_DIRECTION_COUNT; i++)
        edge->events[i] |= edge->way.passage[i] ? part->events[(arc + i) % 2] : 0;
    work->line.count -= work->line.count > 0;
    if (work->heights)
        road_heights_along(work->heights, arc, &work->line);
    for (size_t i = 0; !work->heights && i <= (size_t)part->point_count + 1; i++)
        vec_push(&work->line, (profile_point){arc_point(roads, arc, i), NAN});
}

/* Returns the arc that goes on from the end of this one, where no node is needed. */
static uint32_t arc_after(const joiner *work, uint32_t arc)
{
    const uint32_t *arcs = arcs_from(&work->index, arc_end(&work->draft->roads, arc)).arcs;
    return arcs[arcs[0] == arc_reversed(arc)];
}

/* Makes the edge of which this arc is a part. */
static void add_edge(joiner *work, uint32_t part)
{
    const road_network *roads = &work->draft->roads;
    uint32_t arc = part;
    while (!work->is_needed[arc_start(roads, arc)]) {
        arc = arc_reversed(arc_after(work, arc_reversed(arc)));
        /* A ring that meets nothing still needs one node. */
        work->is_needed[arc_start(roads, arc)] |= arc == part;
    }
    road_edge edge = {.ends = {arc_start(roads, arc)},
                      .first_point = (uint32_t)work->joined->points.count,
                      .name = keep_name(work, arc_edge(roads, arc)->name),
                      .way = way_along(roads, arc)};
    work->line.count = 0;
    extend_edge(work, &edge, arc);
    while (!work->is_needed[edge.ends[1]])
        extend_edge(work, &edge, arc = arc_after(work, arc));

    choose_points(work);
    for (size_t i = 1; i + 1 < work->line.count; i++) {
        const profile_point point = work->line.items[i];
        if (work->is_kept.items[i])
            vec_push(&work->joined->points,
                     (road_point){point.at, road_height_rounded(point.height_m)});
    }
    edge.point_count = (uint32_t)work->joined->points.count - edge.first_point;
    if (edge.ends[0] == edge.ends[1] && edge.point_count == 0)
        edge_close(&edge);
    vec_push(&work->joined->edges, edge);
}

static void renumber_forbidden(const joiner *work)
{
    road_draft *draft = work->draft;
    arc_paths renumbered = {0};
    arc_list turn = {0};
    for (size_t i = 0; i < draft->forbidden.ends.count; i++) {
        const arc_path old = arc_paths_at(&draft->forbidden, i);
        bool is_possible = true;
        turn.count = 0;
        for (size_t j = 0; j < old.count; j++) {
            if (j == 0 || work->is_needed[arc_start(&draft->roads, old.arcs[j])])
                vec_push(&turn, work->new_arcs[old.arcs[j] / 2] ^ old.arcs[j] % 2);
            else
                is_possible &= old.arcs[j] != arc_reversed(old.arcs[j - 1]);
        }
        if (is_possible)
            arc_paths_add(&renumbered, (arc_path){turn.items, turn.count});
    }
    vec_free(&turn);
    arc_paths_clear(&draft->forbidden);
    draft->forbidden = renumbered;
}

void network_join(road_draft *draft, road_heights *heights, road_network *joined)
{
    road_network *roads = &draft->roads;
    g_auto(arc_index) index = arc_index_new(roads);
    g_autofree bool *is_needed = g_new0(bool, roads->nodes.count);
    g_autofree uint32_t *new_arcs = g_new(uint32_t, roads->edges.count);
    g_autoptr(GHashTable) new_names = g_hash_table_new(NULL, NULL);
    joiner work = {.draft = draft,
                   .heights = heights,
                   .joined = joined,
                   .index = index,
                   .is_needed = is_needed,
                   .new_arcs = new_arcs,
                   .new_names = new_names};
    for (size_t i = 0; i < roads->edges.count; i++)
        new_arcs[i] = NO_ARC;
    find_needed_nodes(&work);
    vec_push(&joined->names, '\0');
    for (size_t i = 0; i < roads->edges.count; i++) {
        if (new_arcs[i] == NO_ARC && edge_is_open(&roads->edges.items[i]))
            add_edge(&work, arc_of(i, OBC_FORWARD));
    }
    renumber_forbidden(&work);
    joined->nodes = roads->nodes;
    memset(&roads->nodes, 0, sizeof roads->nodes);
    vec_free(&work.line);
    vec_free(&work.positions);
    vec_free(&work.along_m);
    vec_free(&work.is_kept);
}
