#include "app/journey.h"

#include "obc/ground.h"

enum {
    WALKING_MM_S = 800, /* below this a receiver's course is noise */
    JITTER_CM = 500,    /* smaller moves are ignored, so that a parked bicycle causes no frames */
    STOPPED_AFTER_US = 2500000,
    LOST_AFTER_US = 5000000,
};

void journey_init(journey *trip)
{
    trip->has_fix = false;
    trip->fixed_at_us = trip->moved_at_us = 0;
    trip->rider = (obc_rider){.state = OBC_RIDER_HIDDEN};
    journey_clear_trail(trip);
    journey_start_route(trip, NULL);
}

void journey_clear_trail(journey *trip)
{
    trip->trail = obc_trail_in(trip->trail_memory, OBC_TRAIL_BYTES);
}

static void follow(journey *trip, const obc_route *route)
{
    const obc_follower *follower = &trip->follower;
    if (!route || !journey_position(trip) ||
        obc_follower_update(&trip->follower, route, trip->rider.position_udeg) != OBC_OK)
        return;
    if (follower->off_route_cm < OBC_OFF_ROUTE_CM &&
        follower->progress_cm + OBC_OFF_ROUTE_CM >= trip->skip_to_cm)
        trip->skip_from_cm = trip->skip_to_cm = 0;
}

void journey_start_route(journey *trip, const obc_route *route)
{
    obc_follower_init(&trip->follower, 0);
    trip->skip_from_cm = trip->skip_to_cm = 0;
    follow(trip, route);
}

void journey_skip(journey *trip, uint32_t from_cm, uint32_t to_cm)
{
    trip->skip_from_cm = from_cm;
    trip->skip_to_cm = to_cm;
    if (to_cm > from_cm)
        obc_follower_init(&trip->follower, to_cm);
}

static bool lose_fix(journey *trip)
{
    if (!trip->has_fix)
        return false;
    trip->has_fix = false;
    trip->rider.state = OBC_RIDER_STATIONARY;
    obc_trail_break(trip->trail);
    return true;
}

bool journey_take_fix(journey *trip, const gps_fix *fix, const obc_route *route, uint64_t now_us)
{
    if (!fix->is_valid)
        return lose_fix(trip);
    obc_rider *rider = &trip->rider;
    const bool is_first = !trip->has_fix;
    const bool is_under_way = fix->speed_mm_s >= WALKING_MM_S;
    const bool has_strayed = obc_distance_cm(rider->position_udeg, fix->position_udeg) >= JITTER_CM;
    trip->has_fix = true;
    trip->fixed_at_us = now_us;
    if (!is_first && !has_strayed && !(is_under_way && fix->has_course))
        return false;

    if (is_under_way && fix->has_course)
        *rider = (obc_rider){OBC_RIDER_MOVING, fix->position_udeg, fix->course_mdeg};
    else if (!is_first && (is_under_way || fix->speed_mm_s == 0))
        *rider = (obc_rider){OBC_RIDER_MOVING, fix->position_udeg,
                             obc_bearing_mdeg(rider->position_udeg, fix->position_udeg)};
    else
        *rider = (obc_rider){OBC_RIDER_STATIONARY, fix->position_udeg, rider->course_mdeg};
    trip->moved_at_us = now_us;
    obc_trail_add(trip->trail, fix->position_udeg);
    follow(trip, route);
    return true;
}

bool journey_check_time(journey *trip, uint64_t now_us)
{
    if (now_us - trip->fixed_at_us > LOST_AFTER_US)
        return lose_fix(trip);
    if (trip->rider.state != OBC_RIDER_MOVING || now_us - trip->moved_at_us <= STOPPED_AFTER_US)
        return false;
    trip->rider.state = OBC_RIDER_STATIONARY;
    return true;
}
