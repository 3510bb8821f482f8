/* Follows a rider along a route, from positions that may be tens of metres out. */
#ifndef OBC_SCENE_FOLLOW_H
#define OBC_SCENE_FOLLOW_H

#include "scene/route.h"

typedef struct {
    uint32_t progress_cm;
    uint32_t off_route_cm; /* to the nearest part of the route, whichever leg that is */
    uint32_t mark_cm;      /* how far the rider had recently come */
} obc_follower;

/* The rider is expected near `progress_cm`, which for a new ride is 0. */
void obc_follower_init(obc_follower *follower, uint32_t progress_cm);

/* After a fault the follower is as it was, since the right leg may be what could not be read. */
obc_status obc_follower_update(obc_follower *follower, const obc_route *route,
                               obc_point position_udeg);

#endif
