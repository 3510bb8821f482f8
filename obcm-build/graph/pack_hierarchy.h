/* Lays out a hierarchy in sectors. Nodes of like rank lie together, and among those the ones that
 * are near on the ground, so a search reads only a few sectors in each band of ranks. */
#ifndef OBCM_BUILD_GRAPH_PACK_HIERARCHY_H
#define OBCM_BUILD_GRAPH_PACK_HIERARCHY_H

#include "graph/contract.h"
#include "graph/tables.h"

typedef struct {
    byte_list sectors;
    uint32_t sector_bits; /* of a sector's number */
    uint32_t *core_ids;   /* for each node of the graph, or OBC_NO_NODE */
} packed_hierarchy;

packed_hierarchy hierarchy_pack(const hierarchy *levels);

#endif
