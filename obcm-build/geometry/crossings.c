/* This is snap rounding (Hobby). Each vertex and each crossing makes the unit square round it a
 * "hot pixel", and every edge that passes through a hot pixel is bent to its centre. */
#include "geometry/crossings.h"

#include <math.h>

#include "geometry/box_tree.h"

static void index_edges(const edge_list *edges, box_tree *tree)
{
    for (size_t i = 0; i < edges->count; i++)
        box_tree_add(tree, segment_box(edges->items[i].line), i);
    box_tree_build(tree);
}

bool rings_cross(paths rings, obc_point *place)
{
    edge_list edges = {0};
    g_auto(box_tree) tree = {0};
    edges_add_rings(&edges, rings, 0);
    if (!sweep_edges(&edges, NULL))
        index_edges(&edges, &tree);
    size_t crossed = edges.count;
    for (size_t i = 0; i < tree.entries.count && crossed == edges.count; i++) {
        for (size_t j = box_tree_find(&tree, segment_box(edges.items[i].line)); j-- > 0;) {
            const uint32_t other = tree.found.items[j];
            if (other < crossed && segments_cross(edges.items[i].line, edges.items[other].line))
                crossed = other;
        }
    }
    const bool is_found = crossed < edges.count;
    if (is_found)
        *place = edges.items[crossed].line.a;
    vec_free(&edges);
    return is_found;
}

/* The crossing is only known as a double, so one near a pixel's edge heats the pixels on both
 * sides. A hot pixel too many does no harm. */
static void add_crossing(segment p, segment q, point_list *hot)
{
    const int64_t from_start = turn_of(q.a, q.b, p.a);
    const double share = (double)from_start / (double)(from_start - turn_of(q.a, q.b, p.b));
    const double x = p.a.x + share * ((double)p.b.x - p.a.x);
    const double y = p.a.y + share * ((double)p.b.y - p.a.y);
    const obc_point low = {(int32_t)floor(x + 0.4999), (int32_t)floor(y + 0.4999)};
    const obc_point high = {(int32_t)floor(x + 0.5001), (int32_t)floor(y + 0.5001)};
    for (int32_t column = low.x; column <= high.x; column++) {
        for (int32_t row = low.y; row <= high.y; row++)
            vec_push(hot, (obc_point){column, row});
    }
}

/* Gives each hot pixel once, in point_order. */
static point_list find_hot_pixels(const edge_list *edges)
{
    point_list hot = {0};
    g_auto(box_tree) tree = {0};
    index_edges(edges, &tree);
    for (size_t i = 0; i < edges->count; i++) {
        const segment line = edges->items[i].line;
        vec_push(&hot, line.a);
        vec_push(&hot, line.b);
        for (size_t j = box_tree_find(&tree, segment_box(line)); j-- > 0;) {
            const segment other = edges->items[tree.found.items[j]].line;
            if (tree.found.items[j] > i && segments_cross(line, other))
                add_crossing(line, other, &hot);
        }
    }
    points_sort_unique(&hot);
    return hot;
}

/* The centre must be in the line's box. Of its four corners, a pixel owns only the
 * south-western one. */
static bool passes_pixel(segment line, obc_point centre)
{
    const int64_t east = (int64_t)line.b.x - line.a.x;
    const int64_t north = (int64_t)line.b.y - line.a.y;
    const int64_t offset = 2 * turn_of(line.a, line.b, centre);
    return llabs(offset) < east + llabs(north) || offset == east - north;
}

void edges_snap(edge_list *edges)
{
    point_list hot = find_hot_pixels(edges);
    g_auto(box_tree) tree = {0};
    for (size_t i = 0; i < hot.count; i++)
        box_tree_add(&tree, (obc_box){hot.items[i], hot.items[i]}, i);
    box_tree_build(&tree);

    edge_list pieces = {0};
    point_list stops = {0};
    for (const sweep_edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        /* A falling edge is mirrored while its stops are sorted, which puts them in its order. */
        const int32_t rise = edge->line.b.y < edge->line.a.y ? -1 : 1;
        stops.count = 0;
        for (size_t j = box_tree_find(&tree, segment_box(edge->line)); j-- > 0;) {
            const obc_point centre = hot.items[tree.found.items[j]];
            if (passes_pixel(edge->line, centre))
                vec_push(&stops, (obc_point){centre.x, centre.y * rise});
        }
        vec_sort(&stops, point_compare);
        for (size_t j = 1; j < stops.count; j++) {
            const obc_point from = {stops.items[j - 1].x, stops.items[j - 1].y * rise};
            const obc_point to = {stops.items[j].x, stops.items[j].y * rise};
            vec_push(&pieces, (sweep_edge){segment_undirected(from, to), edge->owner, 0});
        }
    }
    vec_free(&stops);
    vec_free(&hot);
    vec_free(edges);
    *edges = pieces;
}
