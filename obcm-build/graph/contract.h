/* Builds a profile's contraction hierarchy. The nodes are taken out one by one, and a shortcut
 * replaces each cheapest path that led through one.
 *
 * Most nodes go first, and form small *cells* that the planner searches on the streets themselves.
 * Only the nodes between the cells, the *core*, are stored with their arcs. */
#ifndef OBCM_BUILD_GRAPH_CONTRACT_H
#define OBCM_BUILD_GRAPH_CONTRACT_H

#include "graph/graph.h"

#define NO_RANK UINT32_MAX

/* A path is an exit's number or, above those, the graph's number of exits plus a shortcut's. */
typedef struct {
    uint32_t halves[2]; /* paths */
    uint32_t middle;
    uint32_t edge_count;
} shortcut;

/* An arc is forward from the node that lists it, and backward to it. */
typedef struct {
    uint32_t other;
    uint32_t costs[OBC_DIRECTION_COUNT]; /* or OBC_NO_COST */
    uint32_t paths[OBC_DIRECTION_COUNT];
} graph_arc;

typedef struct {
    graph_arc *items;
    uint32_t count;
    uint32_t capacity;
} arc_list;

typedef struct {
    const street_graph *graph;
    arc_list *arcs;  /* for each node of the core, those to nodes of higher rank */
    uint32_t *ranks; /* for each node: 0 is the highest, and a cell's node has NO_RANK */
    uint32_t core_count;
    VEC(shortcut) shortcuts;
} hierarchy;

hierarchy hierarchy_new(const street_graph *graph, const obc_weights *weights);
void hierarchy_clear(hierarchy *levels);

/* Returns NULL for a path that is one exit. */
static inline const shortcut *hierarchy_shortcut(const hierarchy *levels, uint32_t path)
{
    const size_t exit_count = levels->graph->exits.count;
    return path < exit_count ? NULL : &levels->shortcuts.items[path - exit_count];
}

#endif
