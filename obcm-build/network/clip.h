/* Cuts the network to the ground that the map has. */
#ifndef OBCM_BUILD_NETWORK_CLIP_H
#define OBCM_BUILD_NETWORK_CLIP_H

#include "geometry/paths.h"
#include "network/draft.h"

/* Keeps the edges that touch the bounds, and the corridor if it has any rings. A bend or a junction
 * just outside thus stays, but a dead end outside is cut back to its first point there. */
void network_clip(road_network *roads, obc_box bounds_udeg, paths corridor);

#endif
