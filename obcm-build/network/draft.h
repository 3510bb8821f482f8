/* The network while it is being made. An arc is an edge in one direction. An edge that is closed in
 * both directions counts as absent, so the steps remove one by closing it. */
#ifndef OBCM_BUILD_NETWORK_DRAFT_H
#define OBCM_BUILD_NETWORK_DRAFT_H

#include <glib.h>

#include "host/tags/routing.h"
#include "network/network.h"

#define NO_ARC UINT32_MAX
#define NO_NODE UINT32_MAX

typedef VEC(uint32_t) arc_list;

/* Sequences of arcs, each of which starts where the one before it ends. */
typedef struct {
    arc_list arcs;
    VEC(uint32_t) ends;
} arc_paths;

typedef struct {
    const uint32_t *arcs;
    size_t count;
} arc_path;

/* What the steps need to know of an edge, beyond what the network keeps. */
typedef struct {
    uint8_t limits[OBC_DIRECTION_COUNT]; /* road_limit */
    bool is_off_ground;
} edge_note;

typedef struct {
    uint32_t node;
    obstacle_meaning meaning;
} road_barrier;

typedef struct {
    road_network roads;
    VEC(edge_note) notes; /* one for each edge */
    VEC(road_barrier) barriers;
    arc_paths forbidden; /* no route may ride all of one of these */
    arc_paths required;  /* a route that rides the first arc of one, and on, must keep to it */
} road_draft;

void road_draft_clear(road_draft *draft);

static inline uint32_t arc_of(size_t edge, obc_direction direction)
{
    return (uint32_t)(2 * edge + direction);
}

static inline uint32_t arc_reversed(uint32_t arc)
{
    return arc ^ 1U;
}

static inline road_edge *arc_edge(const road_network *roads, uint32_t arc)
{
    return &roads->edges.items[arc / 2];
}

static inline uint32_t arc_start(const road_network *roads, uint32_t arc)
{
    return arc_edge(roads, arc)->ends[arc % 2];
}

static inline uint32_t arc_end(const road_network *roads, uint32_t arc)
{
    return arc_start(roads, arc_reversed(arc));
}

static inline obc_passage arc_passage(const road_network *roads, uint32_t arc)
{
    return arc_edge(roads, arc)->way.passage[arc % 2];
}

static inline bool arc_is_ridden(const road_network *roads, uint32_t arc)
{
    return arc_passage(roads, arc) == OBC_PASSAGE_RIDDEN;
}

static inline void arc_add_event(road_network *roads, uint32_t arc, obc_event event)
{
    arc_edge(roads, arc)->events[arc % 2] |= (uint8_t)(1U << event);
}

static inline bool edge_is_open(const road_edge *edge)
{
    return edge->way.passage[OBC_FORWARD] || edge->way.passage[OBC_BACKWARD];
}

static inline void edge_close(road_edge *edge)
{
    edge->way.passage[OBC_FORWARD] = edge->way.passage[OBC_BACKWARD] = OBC_PASSAGE_CLOSED;
}

/* Point 0 is the arc's start, and point `point_count + 1` its end. */
obc_point arc_point(const road_network *roads, uint32_t arc, size_t index);

/* A step on the ground, in metres to the east and north. */
typedef struct {
    double east_m;
    double north_m;
} ground_step;

ground_step step_between(obc_point from, obc_point to);
double distance_m(obc_point from, obc_point to);
obc_point point_between(obc_point from, obc_point to, double share);
double edge_length_m(const road_network *roads, size_t edge);

/* Returns the number of a new node. */
uint32_t roads_add_node(road_network *roads, road_point point);

/* Gives the arc a start of its own, which no other edge has, and returns that node. */
uint32_t arc_detach(road_network *roads, uint32_t arc);

/* Drops the closed edges, and the nodes that no edge has. This numbers both anew. */
void roads_compact(road_network *roads);

static inline arc_path arc_paths_at(const arc_paths *all, size_t index)
{
    const size_t start = index > 0 ? all->ends.items[index - 1] : 0;
    return (arc_path){all->arcs.items + start, all->ends.items[index] - start};
}

void arc_paths_add(arc_paths *all, arc_path path);
void arc_paths_clear(arc_paths *all);

/* Whether the arcs join up, and each may be ridden. */
bool arc_path_is_ridden(const road_network *roads, arc_path path);

/* For each node, the arcs of open edges that start there, even if that direction is closed. */
typedef struct {
    uint32_t *firsts;
    uint32_t *arcs;
} arc_index;

arc_index arc_index_new(const road_network *roads);
void arc_index_clear(arc_index *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(arc_index, arc_index_clear)

static inline arc_path arcs_from(const arc_index *index, uint32_t node)
{
    return (arc_path){index->arcs + index->firsts[node],
                      index->firsts[node + 1] - index->firsts[node]};
}

#endif
