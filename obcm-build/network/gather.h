/* Turns OSM's roads into edges from junction to junction. */
#ifndef OBCM_BUILD_NETWORK_GATHER_H
#define OBCM_BUILD_NETWORK_GATHER_H

#include "input/map_input.h"
#include "network/draft.h"

/* The input's OSM data must be sorted. The draft keeps nothing of it, so it can then be freed. */
void network_gather(road_draft *draft, const map_input *input);

#endif
