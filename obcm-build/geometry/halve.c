#include "geometry/halve.h"

#include <math.h>

#define NO_CROSSING UINT32_MAX

typedef struct {
    double along; /* the line */
    uint32_t edge;
    bool is_traced[2];
} crossing;

/* An edge is numbered by the vertex that it starts from. */
typedef struct {
    uint32_t next;
    uint32_t previous;
    uint32_t crossing;
} vertex_links;

typedef struct {
    const area_vertex *vertices;
    vertex_links *links;
    VEC(crossing) crossings; /* sorted, so that the line is inside from each even one to the next */
    axis across;
    int32_t line;
} halver;

static size_t side_of(const halver *work, size_t vertex)
{
    return work->vertices[vertex].exact[work->across] > work->line;
}

static int compare_crossings(const void *first, const void *second)
{
    const crossing *a = first;
    const crossing *b = second;
    return a->along != b->along ? COMPARE(a->along, b->along) : COMPARE(a->edge, b->edge);
}

static void add_crossing(halver *work, uint32_t edge)
{
    const uint32_t next = work->links[edge].next;
    const double *low = work->vertices[side_of(work, edge) ? next : edge].exact;
    const double *high = work->vertices[side_of(work, edge) ? edge : next].exact;
    const axis across = work->across;
    const double share = (work->line - low[across]) / (high[across] - low[across]);
    vec_push(&work->crossings,
             (crossing){low[!across] + (high[!across] - low[!across]) * share, edge, {false}});
}

static area_vertex vertex_of_crossing(const halver *work, uint32_t index, uint8_t marks)
{
    const double along = work->crossings.items[index].along;
    const int32_t rounded = (int32_t)(index % 2 ? ceil(along - 1e-6) : floor(along + 1e-6));
    if (work->across == AXIS_X)
        return (area_vertex){{work->line, along}, {work->line, rounded}, marks};
    return (area_vertex){{along, work->line}, {rounded, work->line}, marks};
}

static uint8_t cut_mark(const halver *work, uint32_t edge)
{
    return work->vertices[edge].marks & OBC_MARK_CUT;
}

/* Follows the outline from a crossing into one side, and returns the crossing where it leaves.
 * Rings have no agreed direction, so this may go backwards. */
static uint32_t follow(halver *work, uint32_t entry, size_t side, area_piece *half)
{
    uint32_t edge = work->crossings.items[entry].edge;
    const bool is_forward = side_of(work, edge) != side;
    vec_push(half, vertex_of_crossing(work, entry, cut_mark(work, edge)));
    do {
        area_vertex vertex = work->vertices[is_forward ? work->links[edge].next : edge];
        edge = is_forward ? work->links[edge].next : work->links[edge].previous;
        vertex.marks = cut_mark(work, edge);
        vec_push(half, vertex);
    } while (work->links[edge].crossing == NO_CROSSING);

    const uint32_t leaving = work->links[edge].crossing;
    vec_push(half, vertex_of_crossing(work, leaving, OBC_MARK_CUT));
    work->crossings.items[entry].is_traced[side] = true;
    work->crossings.items[leaving].is_traced[side] = true;
    return leaving;
}

static void trace_side(halver *work, size_t side, area_piece *half)
{
    for (uint32_t first = 0; first < work->crossings.count; first++) {
        if (work->crossings.items[first].is_traced[side])
            continue;
        uint32_t entry = first;
        do {
            entry = follow(work, entry, side, half) ^ 1U;
        } while (entry != first);
        vec_last(half).marks |= OBC_MARK_RING_END;
    }
}

void halve_area(const area_piece *whole, axis across, int32_t line, area_piece halves[2])
{
    g_autofree vertex_links *links = g_new0(vertex_links, whole->count);
    halver work = {whole->items, links, {0}, across, line};
    size_t crossings_before_ring = 0;
    for (size_t i = 0, ring_start = 0; i < whole->count; i++) {
        const size_t next = area_piece_next(whole, i, &ring_start);
        links[i].next = (uint32_t)next;
        links[i].crossing = NO_CROSSING;
        links[next].previous = (uint32_t)i;
        if (side_of(&work, i) != side_of(&work, next))
            add_crossing(&work, (uint32_t)i);
        if (next > i)
            continue;
        if (work.crossings.count == crossings_before_ring)
            vec_append(&halves[side_of(&work, i)], whole->items + next, i + 1 - next);
        crossings_before_ring = work.crossings.count;
    }
    vec_sort(&work.crossings, compare_crossings);
    for (uint32_t i = 0; i < work.crossings.count; i++)
        links[work.crossings.items[i].edge].crossing = i;
    trace_side(&work, 0, &halves[0]);
    trace_side(&work, 1, &halves[1]);
    vec_free(&work.crossings);
}
