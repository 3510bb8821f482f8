#include "app/ride/places.h"

#include "obc/ground.h"

enum { NEAR_ROUTE_CM = 200000 };

void places_stop(places *list)
{
    list->finder = NULL;
    list->route = NULL;
    list->state = OBC_FIND_DONE;
    list->found_count = list->waypoint_count = list->next_waypoint = list->batch_count = 0;
}

void places_start(places *list, obcm_map *map, const obc_route *route, obc_find_request request)
{
    places_stop(list);
    request.results = list->found;
    request.capacity = PLACES_MOST;
    list->request = request;
    list->route = route;
    if (map) {
        list->finder = obc_finder_in(list->memory, sizeof list->memory);
        obc_find_start(list->finder, map, &request);
    }
}

/* Returns false for a waypoint that lies behind the rider, or far from the route. */
static bool measure(const places *list, obc_point at_udeg, uint32_t *distance_cm)
{
    const obc_find_request *request = &list->request;
    if (!request->route) {
        *distance_cm = obc_distance_cm(request->position_udeg, at_udeg);
        return true;
    }
    obc_follower follower;
    obc_follower_init(&follower, request->from_cm);
    const obc_status status = obc_follower_update(&follower, request->route, at_udeg);
    *distance_cm = follower.progress_cm;
    return status == OBC_OK && follower.off_route_cm <= NEAR_ROUTE_CM &&
           follower.progress_cm >= request->from_cm;
}

static void look_at_waypoint(places *list)
{
    const uint32_t index = list->next_waypoint % PLACES_BATCH;
    if (index == 0)
        obc_route_waypoints(list->route, list->next_waypoint, list->batch, PLACES_BATCH,
                            &list->batch_count);
    if (index >= list->batch_count) {
        list->route = NULL;
        return;
    }
    list->next_waypoint++;
    listed_waypoint found = {.place = list->batch[index]};
    if (found.place.kind == OBC_WAYPOINT_TURN ||
        !measure(list, found.place.at_udeg, &found.distance_cm))
        return;
    uint32_t at = list->waypoint_count;
    list->waypoint_count += at < PLACES_MOST;
    for (; at > 0 && list->waypoints[at - 1].distance_cm > found.distance_cm; at--) {
        if (at < PLACES_MOST)
            list->waypoints[at] = list->waypoints[at - 1];
    }
    if (at < PLACES_MOST)
        list->waypoints[at] = found;
}

void places_step(places *list)
{
    if (list->route) {
        look_at_waypoint(list);
        return;
    }
    list->state = obc_find_step(list->finder);
    if (list->state == OBC_FIND_WORKING)
        return;
    list->found_count = obc_find_count(list->finder);
    list->finder = NULL;
}
