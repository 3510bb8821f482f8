/* Finds the cheapest path from any start to any goal. */
#ifndef OBC_PLAN_SEARCH_H
#define OBC_PLAN_SEARCH_H

#include "plan/node_labels.h"
#include "plan/snap.h"

typedef enum {
    /* Dijkstra's method from both ends, on the streets as far as the core and then only upwards. */
    OBC_SEARCH_HIERARCHY,
    /* From both ends on the streets alone. A hierarchy hides the edges that a detour must avoid,
     * and the shortest profile has none. */
    OBC_SEARCH_A_STAR,
    /* From the start, with too high an estimate. It needs fewer labels, but is not exact. */
    OBC_SEARCH_BOLD,
    OBC_SEARCH_BOLDEST,
} obc_search_method;

typedef struct {
    obc_graph *graph;
    obc_node_labels *labels;
    obc_anchors ends[OBC_END_COUNT];
    uint32_t blocked_count; /* the first labels, which name the edges to avoid */

    obc_search_method method;
    uint32_t cost_per_udeg_q16;
    int32_t aspect_q15;

    uint32_t best_cost;              /* or OBC_NO_COST */
    uint32_t meeting[OBC_END_COUNT]; /* a label from each end, or none if `direct` is the path */
    uint8_t direct[OBC_END_COUNT];   /* two anchors on one edge */
    obc_direction direct_direction;
} obc_search;

/* The fields up to `blocked_count` must be set. */
void obc_search_start(obc_search *search, obc_search_method method);

/* Settles one label. If it ends without a path, the labels tell whether they overflowed. */
obc_step obc_search_step(obc_search *search);

/* Returns the least that the profile charges for a metre. */
uint32_t obc_least_weight_pct(const obc_weights *weights);

static inline uint32_t obc_blocked_key(const obc_edge *edge)
{
    return OBC_KEY_BLOCKED | (obc_edge_hash(edge) & OBC_KEY_NODE);
}

/* Returns OBC_NO_COST for an edge that is blocked, too. */
uint32_t obc_search_edge_cost(const obc_search *search, const obc_edge *edge,
                              obc_direction direction);

/* Returns the cost of going in this direction from a start to the end of its edge, or from the
 * start of its edge to a goal. It includes the anchor's own. */
uint32_t obc_anchor_cost(const obc_search *search, obc_route_end end, const obc_anchor *anchor,
                         const obc_edge *edge, obc_direction direction);

#endif
