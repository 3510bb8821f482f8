/* The sweep visits points in point_order, so a vertical edge counts as leaning to the east. Two
 * edges that meet wrongly are neighbours at some time before they meet (Shamos and Hoey). */
#include "geometry/sweep.h"

#include "geometry/disjoint_sets.h"

typedef struct {
    obc_point at;
    uint32_t edge;
} edge_end;

typedef struct {
    edge_list *edges;
    VEC(edge_end) ends;     /* the eastern ones, sorted */
    size_t next_edge;       /* the first that has not started */
    size_t next_end;        /* the first that has not been passed */
    GSequence *active;      /* the edges that the sweep line crosses, from south to north */
    GSequenceIter **places; /* of each edge in `active` */
    uint32_t *faces;
} sweeper;

void edges_add_rings(edge_list *edges, paths rings, uint32_t owner)
{
    for (size_t i = 0; i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        for (size_t j = 0; j < ring.count; j++) {
            const obc_point next = path_after(ring, j);
            if (!obc_point_equal(ring.points[j], next))
                vec_push(edges, (sweep_edge){segment_undirected(ring.points[j], next), owner, 0});
        }
    }
}

static bool is_probe(const sweep_edge *edge)
{
    return obc_point_equal(edge->line.a, edge->line.b);
}

/* Orders by start. Edges with one start go from south to north, after any probes there. */
static int compare_edges(const void *first, const void *second)
{
    const sweep_edge *a = first;
    const sweep_edge *b = second;
    int order = point_order(a->line.a, b->line.a);
    if (order == 0)
        order = COMPARE(0, turn_of(a->line.a, a->line.b, b->line.b));
    if (order == 0)
        order = point_order(a->line.b, b->line.b);
    return order != 0 ? order : COMPARE(b->owner, a->owner);
}

static bool takes_part(const edge_list *edges, size_t index)
{
    const sweep_edge *edge = &edges->items[index];
    return !is_probe(edge) && (index == 0 || segment_compare(&edge[-1].line, &edge->line) != 0);
}

/* The search's own entry is NULL. An edge through the point counts as below it. */
static int compare_with_point(const void *first, const void *second, void *point)
{
    const sweep_edge *edge = first ? first : second;
    const bool is_below = turn_of(edge->line.a, edge->line.b, *(const obc_point *)point) >= 0;
    return is_below == (first != NULL) ? -1 : 1;
}

static const sweep_edge *edge_before(GSequenceIter *place)
{
    GSequenceIter *before = g_sequence_iter_prev(place);
    return before != place ? g_sequence_get(before) : NULL;
}

static const sweep_edge *edge_at(GSequenceIter *place)
{
    return g_sequence_iter_is_end(place) ? NULL : g_sequence_get(place);
}

static uint32_t face_above(const sweeper *work, const sweep_edge *edge)
{
    return edge ? (uint32_t)(edge - work->edges->items) + 1 : 0;
}

static bool meet_wrongly(const sweep_edge *a, const sweep_edge *b)
{
    return a && b && segments_meet_inside(a->line, b->line);
}

/* Removes the edges that end at the point, and returns the northernmost of them, or NULL. `place`
 * becomes the entry that follows the point. */
static const sweep_edge *end_edges(sweeper *work, obc_point at, GSequenceIter **place)
{
    const sweep_edge *top = NULL;
    for (; work->next_end < work->ends.count &&
           obc_point_equal(work->ends.items[work->next_end].at, at);
         work->next_end++) {
        const uint32_t index = work->ends.items[work->next_end].edge;
        const sweep_edge *edge = &work->edges->items[index];
        if (!top || turn_of(top->line.a, at, edge->line.a) > 0)
            top = edge;
        *place = g_sequence_iter_next(work->places[index]);
        g_sequence_remove(work->places[index]);
    }
    if (!top)
        *place = g_sequence_search(work->active, NULL, compare_with_point, &at);
    return top;
}

static bool pass_point(sweeper *work, obc_point at)
{
    GSequenceIter *place = NULL;
    const sweep_edge *ended = end_edges(work, at, &place);
    const sweep_edge *under = edge_before(place);
    const bool is_on_edge = ended || (under && turn_of(under->line.a, under->line.b, at) == 0);
    const uint32_t west_face = face_above(work, ended ? ended : under);
    const size_t first = work->next_edge;
    sweep_edge *edges = work->edges->items;
    size_t end = first;
    while (end < work->edges->count && obc_point_equal(edges[end].line.a, at))
        end++;
    for (size_t i = first; i < end; i++) {
        edges[i].below = face_above(work, under);
        if (is_probe(&edges[i]) && (is_on_edge || !is_probe(&edges[end - 1])))
            edges[i].below = SWEEP_ON_EDGE;
        if (!takes_part(work->edges, i))
            continue;
        if (meet_wrongly(under, &edges[i]))
            return false;
        work->places[i] = g_sequence_insert_before(place, &edges[i]);
        under = &edges[i];
    }
    work->next_edge = end;
    if (work->faces)
        sets_unite(work->faces, west_face, face_above(work, under));
    return !meet_wrongly(under, edge_at(place));
}

bool sweep_edges(edge_list *edges, uint32_t *faces)
{
    vec_sort_from_west(edges, compare_edges);
    g_autoptr(GSequence) active = g_sequence_new(NULL);
    g_autofree GSequenceIter **places = g_new0(GSequenceIter *, edges->count);
    sweeper work = {.edges = edges, .active = active, .places = places};
    work.faces = faces;
    for (uint32_t i = 0; i < edges->count; i++) {
        if (takes_part(edges, i))
            vec_push(&work.ends, (edge_end){edges->items[i].line.b, i});
    }
    vec_sort_from_west(&work.ends, point_compare);

    bool is_planar = true;
    while (is_planar && (work.next_edge < edges->count || work.next_end < work.ends.count)) {
        const bool is_start_next =
            work.next_end == work.ends.count ||
            (work.next_edge < edges->count && point_order(edges->items[work.next_edge].line.a,
                                                          work.ends.items[work.next_end].at) < 0);
        is_planar = pass_point(&work, is_start_next ? edges->items[work.next_edge].line.a
                                                    : work.ends.items[work.next_end].at);
    }
    vec_free(&work.ends);
    return is_planar;
}
