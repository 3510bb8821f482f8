/* The streets of the road graph: its nodes, the edges between them, and their shapes and names. A
 * sector holds some nodes with all their edges, so an edge may be stored twice. */
#ifndef OBC_PLAN_GRAPH_H
#define OBC_PLAN_GRAPH_H

#include "obcm/map.h"
#include "plan/sectors.h"

typedef struct {
    obc_sectors sectors;
    obc_profile profile;
    obc_weights weights;
    int32_t centre_lon_udeg; /* positions lie in the same turn of the Earth as this */
    uint32_t first_street_sector;
    uint32_t street_sector_count;
    uint32_t index_root;
    uint8_t index_depth;
    uint8_t hierarchy_sector_bits;
    uint32_t first_hierarchy_sector;
} obc_graph;

/* Names one stored copy of an edge. */
typedef struct {
    uint32_t sector : OBC_MAX_SECTOR_BITS;
    uint32_t row : OBC_ROW_COUNT_BITS;
} obc_edge_id;

typedef struct {
    obc_edge_traits traits;
    uint16_t cut_off; /* see obc_cut_off_bit */
    uint32_t ends[2]; /* a direction starts at the end that has its number */
    obc_point ends_udeg[2];
} obc_edge;

typedef struct {
    obc_edge_id edge;
    obc_direction direction;
    uint32_t to_node;
} obc_exit;

typedef struct {
    obc_exit items[OBC_MAX_EXITS];
    uint32_t count;
} obc_exits;

typedef struct {
    obc_point points[OBC_MAX_INNER_POINTS + 2];
    int32_t heights_cm[OBC_MAX_INNER_POINTS + 2]; /* or OBCM_NO_HEIGHT */
    uint32_t count;                               /* at least 2 */
} obc_edge_line;

static inline obc_edge_id obc_edge_id_of(uint32_t sector, uint32_t row)
{
    return (obc_edge_id){sector & ((1U << OBC_MAX_SECTOR_BITS) - 1),
                         row & ((1U << OBC_ROW_COUNT_BITS) - 1)};
}

static inline obc_direction obc_reverse(obc_direction direction)
{
    return direction == OBC_FORWARD ? OBC_BACKWARD : OBC_FORWARD;
}

/* The cache takes the memory below `top`. Returns false if the map has no graph that this release
 * can read, or after a fault. */
bool obc_graph_open(obc_graph *graph, obcm_map *map, obc_profile profile, uint8_t *top);

/* Lists every edge at a node, open or not, always in the same order. */
void obc_graph_exits(obc_graph *graph, uint32_t node, obc_exits *exits);

obc_point obc_graph_position(obc_graph *graph, uint32_t node);

bool obc_graph_is_core(obc_graph *graph, uint32_t node);

/* Returns the node's id in the profile's hierarchy, or OBC_NO_NODE if it is not of the core. */
uint32_t obc_graph_core_id(obc_graph *graph, uint32_t node);

uint32_t obc_graph_node_count(obc_graph *graph, uint32_t sector);
uint32_t obc_graph_edge_count(obc_graph *graph, uint32_t sector);

/* Whether this is the copy of an edge that lies with its first node, and may come within the box.
 * It is much quicker than reading the edge. */
bool obc_graph_edge_may_touch(obc_graph *graph, obc_edge_id id, obc_box box_udeg,
                              int32_t aspect_q15);

void obc_graph_edge(obc_graph *graph, obc_edge_id id, obc_edge *edge);
void obc_graph_line(obc_graph *graph, obc_edge_id id, obc_direction direction, obc_edge_line *line);
void obc_graph_name(obc_graph *graph, obc_edge_id id, char name[OBC_MAX_WAY_NAME_BYTES + 1]);

/* Returns a hash that is the same for both copies of an edge. */
uint32_t obc_edge_hash(const obc_edge *edge);

#endif
