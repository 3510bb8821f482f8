/* Lists the edges near a position, through the graph's index of sectors. */
#ifndef OBC_PLAN_NEARBY_H
#define OBC_PLAN_NEARBY_H

#include "plan/hop.h"

typedef struct {
    obc_plane plane;
    uint32_t radius_dm; /* the caller may lower it on the way */
    uint32_t depth;
    struct {
        uint32_t sector;
        uint32_t next_row;
    } path[OBC_MAX_INDEX_DEPTH + 1];
    uint32_t sectors_left; /* this runs out only if damage makes the index share sectors */

    /* These tell of the edge that was found last. */
    obc_spot spot;
    uint32_t distance_dm;
} obc_nearby;

void obc_nearby_start(obc_nearby *nearby, const obc_graph *graph, obc_point at_udeg,
                      uint32_t radius_dm);

/* Reads at most one sector. A found edge comes as a whole forward hop, and is never a ferry's. */
obc_step obc_nearby_next(obc_nearby *nearby, obc_graph *graph, obc_hop *found);

#endif
