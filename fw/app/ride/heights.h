/* The heights along a leg, and the climb that the rider is on or is coming to. Each step reads one
 * height. Where the route has no height, the map's is taken. */
#ifndef FW_APP_RIDE_HEIGHTS_H
#define FW_APP_RIDE_HEIGHTS_H

#include "obc/ride.h"

#define PROFILE_SAMPLES 58

/* Its samples are evenly spaced, with one at each end. */
typedef struct {
    uint32_t from_cm;
    uint32_t to_cm;
    uint32_t count; /* of those that have been read */
    int32_t heights_cm[PROFILE_SAMPLES];
} height_profile;

typedef struct {
    uint32_t along_cm;
    int32_t height_cm;
} route_height;

typedef struct {
    route_height foot;
    route_height top;
} climb;

/* All zero is one that knows nothing yet. */
typedef struct {
    height_profile overview;
    height_profile of_climb;
    bool has_climb; /* whose top is still ahead */
    climb next;     /* or else the best that the search has so far */
    bool has_begun;
    uint32_t known_from_cm; /* no climb ends between here and the next */
    uint32_t searched_cm;
} heights;

/* Gives OBCM_NO_HEIGHT if neither has one. */
int32_t heights_at(const obc_route *route, obcm_map *map, uint32_t along_cm);

/* Does a little of what it takes to show this part of the route, and the climb for a rider at
 * `progress_cm`. Returns false if nothing was left to do. */
bool heights_step(heights *known, const obc_route *route, obcm_map *map, uint32_t progress_cm,
                  uint32_t from_cm, uint32_t to_cm);

#endif
