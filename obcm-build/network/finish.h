/* Takes a draft through the steps that make it the network. */
#ifndef OBCM_BUILD_NETWORK_FINISH_H
#define OBCM_BUILD_NETWORK_FINISH_H

#include "input/map_input.h"
#include "network/draft.h"
#include "terrain/height_store.h"

/* The input's bounds and corridor must be final. This empties the draft. The network stays empty,
 * even of names, if the draft has no edges. */
void network_finish(road_draft *draft, const map_input *input, height_store *ground,
                    road_network *network);

#endif
