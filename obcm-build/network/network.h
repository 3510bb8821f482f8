/* The ways that a bicycle can use, as a directed graph with no rules left over: a path through it
 * is legal if each of its edges is open in that direction. A junction with a turn restriction is
 * several nodes at one place, and a locked gate is two nodes that no edge joins. */
#ifndef OBCM_BUILD_NETWORK_NETWORK_H
#define OBCM_BUILD_NETWORK_NETWORK_H

#include "host/os/vec.h"
#include "plan/way.h"

#define ROAD_NO_HEIGHT INT16_MIN

typedef struct {
    obc_point at; /* in the same turn of the Earth as the map's bounds */
    int16_t height_m;
} road_point;

typedef struct {
    uint32_t ends[2];     /* the nodes where it starts and ends, going forward; they may be one */
    uint32_t first_point; /* its points between the ends; copies of an edge share them */
    uint32_t point_count;
    uint32_t name; /* an offset into the names; 0 is the empty name */
    obc_way way;
    uint8_t events[OBC_DIRECTION_COUNT];
    uint16_t ferry_minutes;
} road_edge;

typedef struct {
    VEC(road_point) nodes;
    VEC(road_edge) edges;
    VEC(road_point) points;
    VEC(char) names; /* each once, ended by a NUL, and of at most OBC_MAX_WAY_NAME_BYTES */
} road_network;

static inline void road_network_clear(road_network *network)
{
    vec_free(&network->nodes);
    vec_free(&network->edges);
    vec_free(&network->points);
    vec_free(&network->names);
}

#endif
