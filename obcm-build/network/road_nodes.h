/* Numbers the OSM nodes that roads use, whether a file lists them or a way carries their positions,
 * and finds those at which an edge must end. It takes a few bits for each node. */
#ifndef OBCM_BUILD_NETWORK_ROAD_NODES_H
#define OBCM_BUILD_NETWORK_ROAD_NODES_H

#include "network/draft.h"
#include "osm/osm_data.h"

typedef struct {
    uint64_t is_used;
    uint64_t is_junction;
    uint64_t is_obstacle;
    uint32_t junctions_before;
} node_marks;

typedef struct {
    size_t index;
    obstacle_meaning meaning;
} node_obstacle;

/* A node's index is its place in the data's positions, or else after them its place in `carried`.
 */
typedef struct {
    const osm_data *data;
    obc_box bounds_udeg;
    node_store carried;
    node_marks *marks; /* one for 64 nodes */
    VEC(node_obstacle) obstacles;
} road_nodes;

typedef VEC(size_t) node_indexes;

/* Also adds the junctions to the draft as its nodes, and lists its barriers. */
road_nodes road_nodes_new(const osm_data *data, obc_box bounds_udeg, road_draft *draft);
void road_nodes_clear(road_nodes *nodes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(road_nodes, road_nodes_clear)

/* Lists the nodes of a way that is a road, with NO_NODE_INDEX for each absent one. The list is
 * empty if the way lies wholly outside the bounds. */
void road_nodes_of_way(const road_nodes *nodes, const osm_object *way, node_indexes *indexes);

obc_point road_nodes_position(const road_nodes *nodes, size_t index);

/* These return the draft's node, or NO_NODE for one that is no junction. */
uint32_t road_nodes_junction(const road_nodes *nodes, size_t index);
uint32_t road_nodes_junction_by_id(const road_nodes *nodes, int64_t id);

/* The result is all zero for a node that is no obstacle. */
obstacle_meaning road_nodes_obstacle(const road_nodes *nodes, size_t index);

#endif
