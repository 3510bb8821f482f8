/* Where the rider is and has been, from the receiver's fixes. */
#ifndef FW_APP_JOURNEY_H
#define FW_APP_JOURNEY_H

#include "drivers/nmea.h"
#include "obc/ride.h"

typedef struct {
    bool has_fix;
    uint64_t fixed_at_us;
    uint64_t moved_at_us;
    obc_rider rider; /* hidden until the first fix; stays put when the fix is lost */
    obc_follower follower;
    /* The part of the route that the rider has chosen to leave out, until the rider is back on it.
     */
    uint32_t skip_from_cm;
    uint32_t skip_to_cm;
    obc_trail *trail;
    uint8_t trail_memory[OBC_TRAIL_BYTES];
} journey;

void journey_init(journey *trip);
void journey_clear_trail(journey *trip);

/* These two return whether there is something new to show. `route` may be NULL. */
bool journey_take_fix(journey *trip, const gps_fix *fix, const obc_route *route, uint64_t now_us);
bool journey_check_time(journey *trip, uint64_t now_us);

void journey_start_route(journey *trip, const obc_route *route);
void journey_skip(journey *trip, uint32_t from_cm, uint32_t to_cm);

/* Gives NULL until the first fix. */
static inline const obc_point *journey_position(const journey *trip)
{
    return trip->rider.state == OBC_RIDER_HIDDEN ? NULL : &trip->rider.position_udeg;
}

#endif
