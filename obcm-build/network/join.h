/* Joins the edges that need no node between them, and drops the points that no line needs. */
#ifndef OBCM_BUILD_NETWORK_JOIN_H
#define OBCM_BUILD_NETWORK_JOIN_H

#include "network/heights.h"

/* Moves the draft's nodes into `joined`, which must be empty, and gives it the new edges. The
 * draft's forbidden paths are then those of `joined`. `heights` may be NULL. */
void network_join(road_draft *draft, road_heights *heights, road_network *joined);

#endif
