/* Where the rider is and has been, from the receiver's fixes. */
#ifndef FW_APP_RIDE_JOURNEY_H
#define FW_APP_RIDE_JOURNEY_H

#include "drivers/nmea.h"
#include "obc/ride.h"

/* Below this the rider seems to stand, and a receiver's course is noise. */
#define JOURNEY_WALKING_MM_S 800

typedef struct {
    bool has_fix;
    uint64_t fixed_at_us;
    uint64_t moved_at_us;
    obc_rider rider;     /* hidden until the first fix; stays put when the fix is lost */
    uint32_t speed_mm_s; /* 0 while the rider stands */
    uint32_t time_s;     /* of the last fix, in UTC; 0 if none has had a time */
    uint32_t moved_time_s;
    obc_trail *trail;
    uint8_t trail_memory[OBC_TRAIL_BYTES];
} journey;

/* `trip` must be all zero, or may be in use if only its trail is to be cleared. */
void journey_clear_trail(journey *trip);

/* These two return whether there is something new to show. */
bool journey_take_fix(journey *trip, const gps_fix *fix, uint64_t now_us);
bool journey_check_time(journey *trip, uint64_t now_us);

/* The time goes on while there is no fix. It is 0 if it is not known. */
uint32_t journey_time_s(const journey *trip, uint64_t now_us);

/* Gives NULL until the first fix. */
static inline const obc_point *journey_position(const journey *trip)
{
    return trip->rider.state == OBC_RIDER_HIDDEN ? NULL : &trip->rider.position_udeg;
}

#endif
