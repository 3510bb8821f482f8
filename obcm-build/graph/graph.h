/* The road network as it will be stored: rounded to the graph's steps, with its nodes in spatial
 * order, and cut so that any node fits a sector together with its edges. */
#ifndef OBCM_BUILD_GRAPH_GRAPH_H
#define OBCM_BUILD_GRAPH_GRAPH_H

#include "network/network.h"
#include "plan/graph_format.h"

typedef struct {
    uint32_t ends[2]; /* never the same node */
    uint32_t first_point;
    uint32_t name;
    uint16_t point_count;
    uint16_t cut_off;
    obc_edge_traits traits;
} graph_edge;

/* An exit is twice an edge's number, plus the direction in which it leaves a node. */
typedef uint32_t graph_exit;

typedef struct {
    VEC(road_point) nodes;
    VEC(graph_edge) edges;
    VEC(road_point) points;
    const char *names;
    VEC(uint32_t) first_exits; /* for each node, and one more */
    VEC(graph_exit) exits;     /* those of one node are in the order of their edges */
} street_graph;

/* The graph borrows the network's names. */
street_graph street_graph_new(const road_network *network);
void street_graph_clear(street_graph *graph);

static inline uint32_t exit_target(const street_graph *graph, graph_exit exit)
{
    return graph->edges.items[exit / 2].ends[1 - exit % 2];
}

static inline uint32_t exit_cost(const street_graph *graph, const obc_weights *weights,
                                 graph_exit exit)
{
    return obc_edge_cost(weights, &graph->edges.items[exit / 2].traits, (obc_direction)(exit % 2));
}

#define FOR_EACH_EXIT(exit, graph, node)                                                           \
    for (const graph_exit *(exit) = (graph)->exits.items + (graph)->first_exits.items[node];       \
         (exit) < (graph)->exits.items + (graph)->first_exits.items[(node) + 1]; (exit)++)

static inline uint16_t stored_height(road_point point)
{
    return (uint16_t)(point.height_m + OBC_HEIGHT_BIAS_M);
}

#endif
