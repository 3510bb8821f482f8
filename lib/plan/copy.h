/* Copies a given route's points and waypoints into a writer, with heights from the map. */
#ifndef OBC_PLAN_COPY_H
#define OBC_PLAN_COPY_H

#include "obcm/route_writer.h"
#include "plan/hop.h"

typedef struct {
    obcm_map *map;
    const obc_route *route;
    obcr_writer *writer;
    obc_stretch_scratch stretch;
    uint32_t point_count;
    uint32_t next_point;
    bool has_ended;
    uint32_t end_cm;        /* of the stretch */
    uint32_t passed_at_end; /* how many stretches so far have ended at that distance */
} obc_route_copier;

/* It copies the waypoints at once. */
obc_status obc_copy_start(obc_route_copier *copier, obcm_map *map, const obc_route *route,
                          obcr_writer *writer);

/* Copies the next point, or else sets `is_there` because it lies beyond this distance or there is
 * none. A point on the hop, which may be NULL, takes the way's height. That is smoother than the
 * ground's, and right on a bridge. Where the map has no height, the route keeps its own. */
obc_status obc_copy_point(obc_route_copier *copier, uint32_t until_cm, const obc_hop *hop,
                          bool *is_there);

#endif
