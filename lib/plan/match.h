/* Finds the edges that a given route runs along, although it may be a recording that strays from
 * them. Where the route is on none of the map's ways, it gives nothing.
 *
 * The route is taken a window at a time. Dijkstra's method looks for the chain of edges that gets
 * to the window's horizon while straying the least, and the first half of that chain is accepted.
 */
#ifndef OBC_PLAN_MATCH_H
#define OBC_PLAN_MATCH_H

#include "plan/nearby.h"
#include "plan/node_labels.h"
#include "scene/route.h"

enum { OBC_WINDOW_SAMPLES = 112 };

typedef enum { OBC_MATCH_LOAD, OBC_MATCH_SEED, OBC_MATCH_SEARCH, OBC_MATCH_GIVE } obc_match_stage;

typedef struct {
    obc_graph *graph;
    obc_node_labels *labels;
    const obc_route *route;
    uint32_t until_cm;
    obc_match_stage stage;

    /* The window has the route's position at even steps from `from_cm`, in the nearby's plane. */
    uint32_t from_cm;
    uint32_t from_node; /* where the last window's edges ended, or OBC_NO_NODE */
    uint32_t span_dm;
    uint32_t sample_count;
    int16_t samples_dm[OBC_WINDOW_SAMPLES][2];
    obc_nearby nearby;

    uint32_t best_label;
    int32_t best_score;
    uint32_t given_label; /* the end of the last hop that was given */
} obc_matcher;

void obc_match_start(obc_matcher *matcher, obc_graph *graph, obc_node_labels *labels,
                     const obc_route *route, uint32_t from_cm, uint32_t until_cm);

/* Gives the hops in the route's order, with their distances. No later hop starts before the
 * matcher's `from_cm`. A fault of the route's is recorded as one of the graph's. */
obc_step obc_match_next(obc_matcher *matcher, obc_hop *hop);

#endif
