/* Builds each barrier into the graph. */
#ifndef OBCM_BUILD_NETWORK_BARRIERS_H
#define OBCM_BUILD_NETWORK_BARRIERS_H

#include "network/draft.h"

/* A closed barrier parts its edges. One that must be walked through, or that only some may pass,
 * becomes a short edge that says so. */
void network_add_barriers(road_draft *draft);

#endif
