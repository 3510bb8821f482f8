/* Finds the ways that are cut off from any large network, so that no route starts or ends there. */
#ifndef OBCM_BUILD_GRAPH_FRAGMENTS_H
#define OBCM_BUILD_GRAPH_FRAGMENTS_H

#include "graph/graph.h"

/* Sets the profile's bits in each edge's `cut_off`. */
void mark_fragments(street_graph *graph, const obc_weights *weights, obc_profile profile);

#endif
