/* Lists of places, which are made a step at a time: those that a search of the map finds, and the
 * route's own waypoints. */
#ifndef FW_APP_RIDE_PLACES_H
#define FW_APP_RIDE_PLACES_H

#include "obc/find.h"

#define PLACES_MOST 6
#define PLACES_BATCH 8

typedef struct {
    obc_route_waypoint place;
    /* From the rider as the crow flies or, in a search along a route, from that route's start. */
    uint32_t distance_cm;
} listed_waypoint;

/* It starts as all zero, and cannot be moved. */
typedef struct {
    obc_find_state state;
    obc_find_request request;
    obc_finder *finder; /* NULL if the map is not being searched */
    uint32_t found_count;
    obc_found found[PLACES_MOST];
    uint8_t memory[OBC_FINDER_BYTES];

    const obc_route *route; /* NULL once its waypoints have all been looked at */
    uint32_t next_waypoint;
    uint32_t batch_count;
    obc_route_waypoint batch[PLACES_BATCH];
    uint32_t waypoint_count;
    listed_waypoint waypoints[PLACES_MOST]; /* nearest first */
} places;

/* Searches the map unless that is NULL, and lists the route's waypoints unless that is. They are
 * measured as the request says, which needs no results. */
void places_start(places *list, obcm_map *map, const obc_route *route, obc_find_request request);

void places_stop(places *list);
void places_step(places *list);

static inline bool places_is_working(const places *list)
{
    return list->finder || list->route;
}

#endif
