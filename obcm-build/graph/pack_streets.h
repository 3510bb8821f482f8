/* Lays out the graph's nodes and edges in sectors, and an index of where those lie. */
#ifndef OBCM_BUILD_GRAPH_PACK_STREETS_H
#define OBCM_BUILD_GRAPH_PACK_STREETS_H

#include "graph/pack_hierarchy.h"

typedef VEC(obc_box) sector_box_list;

/* Appends the sectors, and gives for each the box around the edges that start at its nodes. */
sector_box_list streets_pack(const street_graph *graph, const packed_hierarchy *hierarchies,
                             byte_list *section);

/* Appends the index, whose root comes last, and returns its depth. It uses up the boxes. */
uint32_t street_index_pack(sector_box_list *boxes, byte_list *section);

#endif
