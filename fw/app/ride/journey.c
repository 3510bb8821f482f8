#include "app/ride/journey.h"

#include "app/base/clamp.h"
#include "obc/ground.h"

enum {
    JITTER_CM = 500, /* smaller moves are ignored, so that a parked bicycle causes no frames */
    STOPPED_AFTER_US = 2500000,
    LOST_AFTER_US = 5000000,
};

void journey_clear_trail(journey *trip)
{
    trip->trail = obc_trail_in(trip->trail_memory, OBC_TRAIL_BYTES);
}

static void stop(journey *trip)
{
    trip->rider.state = OBC_RIDER_STATIONARY;
    trip->speed_mm_s = 0;
}

static bool lose_fix(journey *trip)
{
    if (!trip->has_fix)
        return false;
    trip->has_fix = false;
    stop(trip);
    obc_trail_break(trip->trail);
    return true;
}

/* A receiver that sends no RMC gives no speed. */
static uint32_t speed_of(const journey *trip, const gps_fix *fix, uint32_t moved_cm)
{
    if (fix->has_speed || !trip->has_fix)
        return fix->speed_mm_s;
    if (moved_cm < JITTER_CM || fix->time_s <= trip->moved_time_s)
        return trip->speed_mm_s;
    return (uint32_t)clamp(moved_cm / (fix->time_s - trip->moved_time_s) * INT64_C(10), 0,
                           INT32_MAX);
}

bool journey_take_fix(journey *trip, const gps_fix *fix, uint64_t now_us)
{
    if (!fix->is_valid)
        return lose_fix(trip);
    obc_rider *rider = &trip->rider;
    const uint32_t moved_cm = obc_distance_cm(rider->position_udeg, fix->position_udeg);
    const uint32_t speed_mm_s = speed_of(trip, fix, moved_cm);
    const bool is_first = !trip->has_fix;
    const bool is_under_way = speed_mm_s >= JOURNEY_WALKING_MM_S;
    const bool has_stopped = !is_under_way && trip->speed_mm_s > 0;
    trip->has_fix = true;
    trip->fixed_at_us = now_us;
    trip->time_s = fix->time_s;
    trip->speed_mm_s = is_under_way ? speed_mm_s : 0;
    if (!is_first && moved_cm < JITTER_CM && !(is_under_way && fix->has_course))
        return has_stopped;

    if (is_under_way && fix->has_course)
        *rider = (obc_rider){OBC_RIDER_MOVING, fix->position_udeg, fix->course_mdeg};
    else if (!is_first && (is_under_way || fix->speed_mm_s == 0))
        *rider = (obc_rider){OBC_RIDER_MOVING, fix->position_udeg,
                             obc_bearing_mdeg(rider->position_udeg, fix->position_udeg)};
    else
        *rider = (obc_rider){OBC_RIDER_STATIONARY, fix->position_udeg, rider->course_mdeg};
    trip->moved_at_us = now_us;
    trip->moved_time_s = fix->time_s;
    obc_trail_add(trip->trail, fix->position_udeg);
    return true;
}

bool journey_check_time(journey *trip, uint64_t now_us)
{
    if (now_us - trip->fixed_at_us > LOST_AFTER_US)
        return lose_fix(trip);
    if (trip->rider.state != OBC_RIDER_MOVING || now_us - trip->moved_at_us <= STOPPED_AFTER_US)
        return false;
    stop(trip);
    return true;
}

uint32_t journey_time_s(const journey *trip, uint64_t now_us)
{
    return trip->time_s == 0 ? 0
                             : trip->time_s + (uint32_t)((now_us - trip->fixed_at_us) / 1000000);
}
