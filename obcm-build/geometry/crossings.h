/* Finds edges that cross, and splits them so that they no longer do. */
#ifndef OBCM_BUILD_GEOMETRY_CROSSINGS_H
#define OBCM_BUILD_GEOMETRY_CROSSINGS_H

#include "geometry/sweep.h"

/* Says whether two edges cross, rather than touch, and gives an end of one of them. */
bool rings_cross(paths rings, obc_point *place);

/* Splits the edges until they meet only at their ends. No edge moves by more than half a unit on
 * either axis. */
void edges_snap(edge_list *edges);

#endif
