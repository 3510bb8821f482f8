/* Marks the edges of cycle routes, and finds the arcs that each turn restriction speaks of. */
#ifndef OBCM_BUILD_NETWORK_RELATIONS_H
#define OBCM_BUILD_NETWORK_RELATIONS_H

#include "feedback/repairs.h"
#include "network/road_nodes.h"

/* The edges of one way, in its own order. */
typedef struct {
    uint32_t first;
    uint32_t end;
} edge_range;

/* `ranges` has an entry for each of the data's roads. */
void relations_apply(road_draft *draft, const road_nodes *nodes, const edge_range *ranges,
                     repair_log *repairs);

#endif
