/* Runs the planner on a map in memory, and finds the same costs the plain way. */
#ifndef TEST_PLANNING_H
#define TEST_PLANNING_H

#include "plan/graph.h"
#include "support/drawing.h"

typedef struct {
    obc_plan_state state;
    obc_plan_result result;
    uint32_t sectors;
    uint32_t most_reads_in_a_step;
    byte_list file; /* valid until the next plan */
} planned;

/* The request needs no output. */
planned plan_in(test_map *loaded, obc_plan_request request, size_t memory_bytes);
planned plan(test_map *loaded, obc_plan_request request);
planned plan_between(test_map *loaded, obc_point from, obc_point to, obc_profile profile);

/* The plan must have succeeded. */
test_route *route_planned(planned done);

/* Returns the cues as in "left Main 111, arrive 222": turn, any exit, name or travel, and metres.
 */
const char *cues_of(const test_route *route);

typedef VEC(obc_route_point) route_points;
route_points points_of(const test_route *route);

/* Takes a sketch's units. */
static inline obc_point sketched(double x, double y)
{
    return (obc_point){(int32_t)lrint(1000 * x), (int32_t)lrint(1000 * y)};
}

/* Every edge of a map, read once, for searches that share nothing else with the planner. */
typedef struct {
    obc_graph graph;
    VEC(obc_edge) edges;
    VEC(obc_edge_line) lines;
    size_t node_count; /* above every node's id */
    uint32_t *first_exits;
    uint32_t *next_exits;
    bool *is_blocked; /* for each edge */
} plain_graph;

plain_graph *plain_graph_of(test_map *loaded, obc_profile profile);

/* Returns the position of a node that can be ridden to and from, and that no other way passes. */
obc_point random_junction(const plain_graph *plain);

/* Runs Dijkstra's method from all nodes at a position, and returns each node's cost. */
uint32_t *plain_costs_from(const plain_graph *plain, obc_point from);

/* Returns the least cost among the nodes at a position. */
uint32_t plain_cost_at(const plain_graph *plain, const uint32_t *costs, obc_point at);

/* Builds the sketch and opens it. */
test_map *sketch_map(const char *options);

/* Sketches a town of streets at random, with one-ways, paths, steps and gaps. */
void sketch_town(int32_t side);

#endif
