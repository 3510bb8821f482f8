/* Adds up the ride's figures, and records it on the card. It starts and pauses by itself. */
#ifndef FW_APP_RIDE_RECORDING_H
#define FW_APP_RIDE_RECORDING_H

#include "drivers/ride_file.h"

#define RECORDING_LEAD_SAMPLES 24

/* Heights from two sources may differ by metres, which is no climb. */
typedef enum {
    HEIGHT_FROM_NOWHERE,
    HEIGHT_FROM_ROUTE,
    HEIGHT_FROM_MAP,
    HEIGHT_FROM_RECEIVER
} height_source;

typedef struct {
    uint32_t time_s;
    obc_point position_udeg;
    uint32_t speed_mm_s; /* 0 while the rider stands */
    int32_t height_cm;
    height_source source;
} ride_moment;

typedef struct {
    bool has_begun;
    obc_point start_udeg;
    uint32_t distance_cm;
    uint32_t moving_s;
    uint32_t ascent_cm;
    int32_t counted_height_cm; /* a climb counts once it has risen enough above this */
    ride_moment last;
    uint32_t moved_time_s;
} ride_totals;

/* Starts as all zero. */
typedef struct {
    ride_totals totals;
    bool is_running;
    /* Until it is sure that the rider has set off, the moments wait here. */
    uint32_t lead_count;
    ride_moment lead[RECORDING_LEAD_SAMPLES];

    ride_file file;
    card_status status; /* of the last save */
    uint64_t next_save_us;
    bool is_ended; /* a new ride begins once the samples of this one are saved */
} recording;

/* It takes the first moment of each second. */
void recording_take(recording *ride, ride_moment now);

/* Saves if that is due, which takes some milliseconds. `card` is NULL while there is none. */
void recording_save(recording *ride, const card_driver *card, int32_t zone_s, uint64_t now_us);

/* Clears the figures. The rider's next move begins a new file. */
void recording_end(recording *ride);

/* Gives 0 until the rider has moved. */
uint32_t recording_average_mm_s(const recording *ride);

#endif
