/* Writes a ride to the card as a FIT activity.
 *
 * The file is whole after every save: it ends with the ride's summary and its checksum. The next
 * save writes the new samples over that ending, and a new ending after them. So a ride never has to
 * be stopped, and the card may be pulled at any time. */
#ifndef FW_DRIVERS_RIDE_FILE_H
#define FW_DRIVERS_RIDE_FILE_H

#include "drivers/card.h"

#define RIDE_FOLDER "rides"
#define RIDE_WAITING_SAMPLES 96

/* The totals count from the start of the ride. */
typedef struct {
    uint32_t time_s; /* since 1970, in UTC */
    obc_point position_udeg;
    int32_t height_cm; /* or OBCM_NO_HEIGHT */
    uint32_t distance_cm;
    uint16_t speed_mm_s;
    uint16_t ascent_m;
    bool follows_pause;
} ride_sample;

/* What is on the card. */
typedef struct {
    uint32_t message_bytes; /* before the ending; 0 until the file has been made */
    uint16_t crc;           /* of those */
    ride_sample first;
    ride_sample last;
    uint32_t timer_s; /* without the pauses */
    uint32_t top_speed_mm_s;
} ride_progress;

/* All zero is a ride that has not begun. */
typedef struct {
    char name[CARD_NAME_BYTES];
    ride_progress saved;
    uint32_t waiting_count;
    ride_sample waiting[RIDE_WAITING_SAMPLES];
} ride_file;

/* Times must rise. While the card takes no samples, they are kept ever more sparsely. */
void ride_file_add(ride_file *ride, ride_sample sample);

/* Saves some of the waiting samples. If the card no longer has the file, a new one is begun.
 * `zone_s` is what local time is ahead of UTC. */
card_status ride_file_save(ride_file *ride, const card_driver *card, int32_t zone_s);

#endif
