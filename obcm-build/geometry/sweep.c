/* The sweep visits points in point_order, so a vertical edge counts as leaning to the east. Two
 * edges that meet wrongly are neighbours at some time before they meet (Shamos and Hoey). */
#include "geometry/sweep.h"

#include "geometry/disjoint_sets.h"
#include "geometry/skip_list.h"

typedef struct {
    obc_point at;
    uint32_t edge;
} edge_end;

typedef struct {
    edge_list *edges;
    VEC(edge_end) ends; /* the eastern ones, sorted */
    size_t next_edge;   /* the first that has not started */
    size_t next_end;    /* the first that has not been passed */
    obc_point at;
    /* The edges that the sweep line crosses, from south to north, each as the face above it. */
    skip_list active;
    uint32_t *faces;
} sweeper;

void edges_add_rings(edge_list *edges, paths rings, uint32_t owner)
{
    vec_reserve(edges, paths_points(rings).count);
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
    return !is_probe(edge) && (index == 0 || !segments_are_equal(edge[-1].line, edge->line));
}

static segment line_under(const sweeper *work, uint32_t face)
{
    return work->edges->items[face - 1].line;
}

/* An edge through the point counts as below it. */
static bool is_below_point(const void *context, uint32_t face)
{
    const sweeper *work = context;
    const segment line = line_under(work, face);
    return turn_of(line.a, line.b, work->at) >= 0;
}

static bool meet_wrongly(const sweeper *work, uint32_t face, uint32_t other)
{
    return face != 0 && other != 0 &&
           segments_meet_inside(line_under(work, face), line_under(work, other));
}

/* Removes the edges that end at the point, and returns the face above the northernmost of them, or
 * 0. `under` becomes the face above the edge that is then next below the point. */
static uint32_t end_edges(sweeper *work, uint32_t *under)
{
    uint32_t top = 0;
    for (; work->next_end < work->ends.count &&
           obc_point_equal(work->ends.items[work->next_end].at, work->at);
         work->next_end++) {
        const uint32_t face = work->ends.items[work->next_end].edge + 1;
        if (top == 0 || turn_of(line_under(work, top).a, work->at, line_under(work, face).a) > 0)
            top = face;
        *under = skip_list_remove(&work->active, face);
    }
    if (top == 0)
        *under = skip_list_search(&work->active, is_below_point, work);
    return top;
}

static bool pass_point(sweeper *work)
{
    uint32_t under = 0;
    const uint32_t ended = end_edges(work, &under);
    const bool is_on_edge =
        ended != 0 || (under != 0 && turn_of(line_under(work, under).a, line_under(work, under).b,
                                             work->at) == 0);
    const uint32_t west_face = ended != 0 ? ended : under;
    const uint32_t first = (uint32_t)work->next_edge;
    sweep_edge *edges = work->edges->items;
    uint32_t end = first;
    while (end < work->edges->count && obc_point_equal(edges[end].line.a, work->at))
        end++;
    for (uint32_t i = first; i < end; i++) {
        edges[i].below = under;
        if (is_probe(&edges[i]) && (is_on_edge || !is_probe(&edges[end - 1])))
            edges[i].below = SWEEP_ON_EDGE;
        if (!takes_part(work->edges, i))
            continue;
        if (meet_wrongly(work, under, i + 1))
            return false;
        skip_list_insert(&work->active, under, i + 1);
        under = i + 1;
    }
    work->next_edge = end;
    if (work->faces)
        sets_unite(work->faces, west_face, under);
    return !meet_wrongly(work, under, skip_list_next(&work->active, under));
}

bool sweep_edges(edge_list *edges, uint32_t *faces)
{
    vec_sort_by_key(edges, point_key, compare_edges);
    sweeper work = {.edges = edges, .active = skip_list_new(edges->count)};
    work.faces = faces;
    vec_reserve(&work.ends, edges->count);
    for (uint32_t i = 0; i < edges->count; i++) {
        if (takes_part(edges, i))
            vec_push(&work.ends, (edge_end){edges->items[i].line.b, i});
    }
    vec_sort_by_key(&work.ends, point_key, NULL);

    bool is_planar = true;
    while (is_planar && (work.next_edge < edges->count || work.next_end < work.ends.count)) {
        const bool is_start_next =
            work.next_end == work.ends.count ||
            (work.next_edge < edges->count && point_order(edges->items[work.next_edge].line.a,
                                                          work.ends.items[work.next_end].at) < 0);
        work.at =
            is_start_next ? edges->items[work.next_edge].line.a : work.ends.items[work.next_end].at;
        is_planar = pass_point(&work);
    }
    vec_free(&work.ends);
    skip_list_clear(&work.active);
    return is_planar;
}
