/* The events that follow from which ways meet at a node. */
#ifndef OBCM_BUILD_NETWORK_JUNCTIONS_H
#define OBCM_BUILD_NETWORK_JUNCTIONS_H

#include "network/draft.h"

/* Marks where a rider dismounts, boards a ferry, or gives way to a main road. */
void network_mark_junctions(road_network *roads);

#endif
