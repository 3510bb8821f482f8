#include "geometry/polygons.h"

#include <math.h>

#include "geometry/sweep.h"

typedef struct {
    double area; /* signed */
    size_t ring;
} sized_ring;

static int compare_largest_first(const void *first, const void *second)
{
    const sized_ring *a = first;
    const sized_ring *b = second;
    const int order = COMPARE(fabs(b->area), fabs(a->area));
    return order != 0 ? order : COMPARE(a->ring, b->ring);
}

void polygons_add(polygon_list *list, segment_list *boundary)
{
    g_auto(path_list) rings = {0};
    segments_trace(boundary, DUPLICATES_CANCEL, &rings, NULL);
    VEC(sized_ring) sizes = {0};
    for (size_t i = 0; i < rings.ends.count; i++)
        vec_push(&sizes, (sized_ring){ring_area(paths_at(path_list_view(&rings), i)), i});
    vec_sort(&sizes, compare_largest_first);
    for (size_t i = 0; i < sizes.count; i++) {
        const path ring = paths_at(path_list_view(&rings), sizes.items[i].ring);
        const size_t start = list->rings.points.count;
        path_list_add(&list->rings, ring);
        if ((sizes.items[i].area > 0) != (i == 0))
            points_reverse(list->rings.points.items + start, ring.count);
    }
    vec_free(&sizes);
    vec_push(&list->ends, (uint32_t)list->rings.ends.count);
}

void polygons_copy(const polygon_list *list, size_t polygon, path_list *rings)
{
    for (size_t i = polygons_first_ring(list, polygon); i < list->ends.items[polygon]; i++)
        path_list_add(rings, polygons_ring(list, i));
}

double polygons_area(const polygon_list *list)
{
    double area = 0;
    for (size_t i = 0; i < list->rings.ends.count; i++)
        area += ring_area(polygons_ring(list, i));
    return area;
}

uint32_t *polygons_locate(const polygon_list *list, path points)
{
    uint32_t *found = g_new0(uint32_t, points.count);
    edge_list edges = {0};
    for (uint32_t i = 0; i < points.count; i++)
        vec_push(&edges, (sweep_edge){{points.points[i], points.points[i]}, i, 0});
    /* An edge's owner is the polygon above it, which an edge has only if its ring runs east. */
    for (uint32_t i = 0, polygon = 0; points.count > 0 && i < list->rings.ends.count; i++) {
        const path ring = polygons_ring(list, i);
        polygon += i == list->ends.items[polygon];
        for (size_t j = 0; j < ring.count; j++) {
            const obc_point from = ring.points[j];
            const obc_point to = path_after(ring, j);
            vec_push(&edges, (sweep_edge){segment_undirected(from, to),
                                          point_order(from, to) < 0 ? polygon : NO_POLYGON, 0});
        }
    }
    sweep_edges(&edges, NULL);
    for (size_t i = 0; i < edges.count; i++) {
        const sweep_edge edge = edges.items[i];
        if (obc_point_equal(edge.line.a, edge.line.b))
            found[edge.owner] = edge.below == 0 || edge.below == SWEEP_ON_EDGE
                                    ? NO_POLYGON
                                    : edges.items[edge.below - 1].owner;
    }
    vec_free(&edges);
    return found;
}

void polygons_clear(polygon_list *list)
{
    path_list_clear(&list->rings);
    vec_free(&list->ends);
}
