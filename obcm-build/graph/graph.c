#include "graph/graph.h"

#include <glib.h>

#include "base/ground.h"

/* These are upper bounds on what a sector needs for one node, and for each of its parts. */
enum { ROOM_BITS = OBC_SECTOR_BITS - 560, EXIT_BITS = 190, POINT_BITS = 49, NAME_BITS = 9 };

enum { MAX_EDGE_CM = 10 * OBC_MAX_EDGE_DM, MAX_SEGMENT_CM = MAX_EDGE_CM - 500 };

typedef VEC(road_point) point_list;

static road_point rounded(road_point point)
{
    const int32_t mask = -OBC_GRAPH_STEP_UDEG;
    point.at = (obc_point){(point.at.x + OBC_GRAPH_STEP_UDEG / 2) & mask,
                           (point.at.y + OBC_GRAPH_STEP_UDEG / 2) & mask};
    return point;
}

/* Adds a point to a line, and others on the way to it if it is far. */
static void extend(point_list *line, road_point to)
{
    const road_point from = vec_last(line);
    const int64_t parts = obc_distance_cm(from.at, to.at) / (MAX_SEGMENT_CM * 9 / 10) + 1;
    const bool has_heights = from.height_m != ROAD_NO_HEIGHT && to.height_m != ROAD_NO_HEIGHT;
    for (int64_t i = 1; i < parts; i++) {
        const int64_t height_m = from.height_m + (to.height_m - from.height_m) * i / parts;
        const road_point between = {obc_point_between(from.at, to.at, i, parts),
                                    (int16_t)(has_heights ? height_m : ROAD_NO_HEIGHT)};
        vec_push(line, rounded(between));
    }
    vec_push(line, to);
}

static uint32_t add_node(street_graph *graph, road_point point)
{
    vec_push(&graph->nodes, point);
    return (uint32_t)graph->nodes.count - 1;
}

static void measure(const street_graph *graph, graph_edge *edge)
{
    road_point before = graph->nodes.items[edge->ends[0]];
    uint32_t length_cm = 0;
    edge->traits.ascent_m[OBC_FORWARD] = edge->traits.ascent_m[OBC_BACKWARD] = 0;
    for (uint32_t i = 0; i <= edge->point_count; i++) {
        const road_point point = i < edge->point_count ? graph->points.items[edge->first_point + i]
                                                       : graph->nodes.items[edge->ends[1]];
        length_cm += obc_distance_cm(before.at, point.at);
        obc_add_rise(&edge->traits, stored_height(before), stored_height(point));
        before = point;
    }
    edge->traits.length_dm = (uint16_t)((length_cm + 5) / 10);
}

/* Makes an inner point a node. Each direction's events stay where that direction starts. `rest` is
 * what remains of an edge that has more points than one can store. */
static graph_edge cut_off_start(street_graph *graph, graph_edge *rest, uint32_t point)
{
    graph_edge start = *rest;
    start.point_count = (uint16_t)point;
    start.ends[1] = rest->ends[0] = add_node(graph, graph->points.items[rest->first_point + point]);
    rest->first_point += point + 1;
    start.traits.events[OBC_BACKWARD] = rest->traits.events[OBC_FORWARD] = 0;
    measure(graph, &start);
    return start;
}

static void add_pieces(street_graph *graph, const road_edge *road, const point_list *line)
{
    graph_edge rest = {
        .ends = {road->ends[0], road->ends[1]},
        .first_point = (uint32_t)graph->points.count,
        .name = road->name,
        .traits = {.way = road->way, .events = {road->events[0], road->events[1]}},
    };
    vec_append(&graph->points, line->items + 1, line->count - 2);
    const size_t first_edge = graph->edges.count;
    uint32_t length_cm = 0;
    size_t start = 0;
    for (size_t i = 1; i < line->count; i++) {
        const uint32_t step_cm = obc_distance_cm(line->items[i - 1].at, line->items[i].at);
        const bool closes_loop = i + 1 == line->count && rest.ends[0] == rest.ends[1];
        if (length_cm + step_cm > MAX_EDGE_CM || i - start > OBC_MAX_INNER_POINTS + 1 ||
            closes_loop) {
            const graph_edge piece = cut_off_start(graph, &rest, (uint32_t)(i - start - 2));
            vec_push(&graph->edges, piece);
            start = i - 1;
            length_cm = 0;
        }
        length_cm += step_cm;
    }
    rest.point_count = (uint16_t)(line->count - start - 2);
    measure(graph, &rest);
    vec_push(&graph->edges, rest);

    const size_t count = graph->edges.count - first_edge;
    for (size_t i = 0; i < count; i++)
        graph->edges.items[first_edge + i].traits.ferry_minutes =
            (uint16_t)(road->ferry_minutes * (i + 1) / count - road->ferry_minutes * i / count);
}

static void add_roads(street_graph *graph, const road_network *network)
{
    vec_reserve(&graph->nodes, network->nodes.count);
    vec_reserve(&graph->edges, network->edges.count);
    for (size_t i = 0; i < network->nodes.count; i++)
        add_node(graph, rounded(network->nodes.items[i]));
    point_list line = {0};
    for (size_t i = 0; i < network->edges.count; i++) {
        const road_edge *road = &network->edges.items[i];
        if (road->ends[0] == road->ends[1] && road->point_count == 0)
            continue;
        line.count = 0;
        vec_push(&line, graph->nodes.items[road->ends[0]]);
        for (uint32_t j = 0; j < road->point_count; j++)
            extend(&line, rounded(network->points.items[road->first_point + j]));
        extend(&line, graph->nodes.items[road->ends[1]]);
        add_pieces(graph, road, &line);
    }
    vec_free(&line);
}

static void list_exits(street_graph *graph)
{
    vec_resize(&graph->first_exits, graph->nodes.count + 1);
    vec_resize(&graph->exits, 2 * graph->edges.count);
    uint32_t *firsts = graph->first_exits.items;
    memset(firsts, 0, graph->first_exits.count * sizeof *firsts);
    for (size_t exit = 0; exit < graph->exits.count; exit++)
        firsts[graph->edges.items[exit / 2].ends[exit % 2]]++;
    for (size_t i = 0; i < graph->nodes.count; i++)
        firsts[i + 1] += firsts[i];
    for (graph_exit exit = (graph_exit)graph->exits.count; exit-- > 0;)
        graph->exits.items[--firsts[graph->edges.items[exit / 2].ends[exit % 2]]] = exit;
}

static bool fits_a_sector(const street_graph *graph, uint32_t node)
{
    const graph_exit *first = graph->exits.items + graph->first_exits.items[node];
    size_t bits = 0;
    FOR_EACH_EXIT (exit, graph, node) {
        if (exit - first == OBC_MAX_EXITS)
            return false;
        const graph_edge *edge = &graph->edges.items[*exit / 2];
        const graph_exit *namesake = first;
        while (graph->edges.items[*namesake / 2].name != edge->name)
            namesake++;
        bits += EXIT_BITS + (size_t)POINT_BITS * edge->point_count +
                (namesake == exit ? NAME_BITS + 8 * strlen(graph->names + edge->name) : 0);
    }
    return bits <= ROOM_BITS;
}

/* Moves every other exit to a second node at the same place. */
static void split_node(street_graph *graph, uint32_t node)
{
    const uint32_t twin = add_node(graph, graph->nodes.items[node]);
    for (uint32_t i = graph->first_exits.items[node]; i < graph->first_exits.items[node + 1];
         i += 2)
        graph->edges.items[graph->exits.items[i] / 2].ends[graph->exits.items[i] % 2] = twin;
    const obc_way link = {.passage = {OBC_PASSAGE_RIDDEN, OBC_PASSAGE_RIDDEN},
                          .way_class = OBC_WAY_RESIDENTIAL};
    vec_push(&graph->edges, (graph_edge){.ends = {node, twin}, .traits = {.way = link}});
}

/* The edge keeps its number for the half at its start, so the exits of its end become stale. */
static void halve_edge(street_graph *graph, uint32_t number)
{
    graph_edge rest = graph->edges.items[number];
    const uint32_t middle = rest.point_count / 2U;
    graph->edges.items[number] = cut_off_start(graph, &rest, middle);
    rest.point_count = (uint16_t)(rest.point_count - middle - 1);
    rest.traits.ferry_minutes = 0;
    measure(graph, &rest);
    vec_push(&graph->edges, rest);
}

/* Lightens each node that is too large, and returns whether there was one. */
static bool lighten_nodes(street_graph *graph)
{
    const size_t node_count = graph->nodes.count;
    for (uint32_t node = 0; node < node_count; node++) {
        if (fits_a_sector(graph, node))
            continue;
        bool is_stale = false;
        uint32_t longest = graph->exits.items[graph->first_exits.items[node]] / 2;
        FOR_EACH_EXIT (exit, graph, node) {
            const graph_edge *edge = &graph->edges.items[*exit / 2];
            is_stale |= edge->ends[*exit % 2] != node;
            if (edge->point_count > graph->edges.items[longest].point_count)
                longest = *exit / 2;
        }
        const uint32_t exit_count =
            graph->first_exits.items[node + 1] - graph->first_exits.items[node];
        if (is_stale)
            continue;
        if (graph->edges.items[longest].point_count > 0 && exit_count <= OBC_MAX_EXITS)
            halve_edge(graph, longest);
        else
            split_node(graph, node);
    }
    return graph->nodes.count > node_count;
}

/* Returns the place of a position on a Hilbert curve, along which neighbours stay together. */
static uint64_t hilbert_order(obc_point at_udeg)
{
    uint32_t x = (uint32_t)(at_udeg.x + OBC_HALF_TURN_UDEG);
    uint32_t y = (uint32_t)(at_udeg.y + OBC_POLE_UDEG);
    uint64_t order = 0;
    for (uint32_t bit = 30; bit-- > 6;) {
        const uint32_t east = x >> bit & 1U;
        const uint32_t north = y >> bit & 1U;
        order = order << 2 | ((3 * east) ^ north);
        if (!north) {
            const uint32_t old_x = x;
            x = east ? ~y : y;
            y = east ? ~old_x : old_x;
        }
    }
    return order;
}

typedef struct {
    uint64_t order;
    uint32_t node;
} node_place;

static int compare_places(const void *first, const void *second)
{
    const node_place *a = first;
    const node_place *b = second;
    return a->order != b->order ? COMPARE(a->order, b->order) : COMPARE(a->node, b->node);
}

/* It also drops the nodes that have no edge. */
static void sort_nodes(street_graph *graph)
{
    VEC(node_place) places = {0};
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        if (graph->first_exits.items[node + 1] > graph->first_exits.items[node])
            vec_push(&places, (node_place){hilbert_order(graph->nodes.items[node].at), node});
    }
    vec_sort(&places, compare_places);
    g_autofree road_point *old = g_memdup2(graph->nodes.items, graph->nodes.count * sizeof *old);
    graph->nodes.count = places.count;
    for (uint32_t i = 0; i < places.count; i++) {
        graph->nodes.items[i] = old[places.items[i].node];
        FOR_EACH_EXIT (exit, graph, places.items[i].node)
            graph->edges.items[*exit / 2].ends[*exit % 2] = i;
    }
    vec_free(&places);
    list_exits(graph);
}

street_graph street_graph_new(const road_network *network)
{
    street_graph graph = {.names = network->names.items};
    add_roads(&graph, network);
    do
        list_exits(&graph);
    while (lighten_nodes(&graph));
    sort_nodes(&graph);
    return graph;
}

void street_graph_clear(street_graph *graph)
{
    vec_free(&graph->nodes);
    vec_free(&graph->edges);
    vec_free(&graph->points);
    vec_free(&graph->first_exits);
    vec_free(&graph->exits);
}
