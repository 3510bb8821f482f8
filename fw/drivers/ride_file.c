#include "drivers/ride_file.h"

#include "base/bytes.h"
#include "base/calendar.h"
#include "base/fit.h"
#include "base/phrase.h"

enum { FILE_ACTIVITY = 4, EVENT_ACTIVITY = 26, EVENT_STOP = 1, MOST_NAMESAKES = 99 };

/* These bound what the layouts below take. */
enum { MOST_SAMPLE_BYTES = 40, MOST_ENDING_BYTES = 100 };

enum { ENUM = OBC_FIT_ENUM, U16 = OBC_FIT_UINT16, S32 = OBC_FIT_SINT32, U32 = OBC_FIT_UINT32 };
enum { TIME = OBC_FIT_TIMESTAMP };

typedef enum { FILE_ID, EVENT, RECORD, LAP, SESSION, ACTIVITY, MESSAGE_COUNT } message;

static const obc_fit_layout LAYOUTS[MESSAGE_COUNT] = {
    /* type, manufacturer, product, time_created */
    [FILE_ID] = {OBC_FIT_FILE_ID, 4, {{0, ENUM}, {1, U16}, {2, U16}, {4, U32}}},
    /* timestamp, event, event_type */
    [EVENT] = {OBC_FIT_EVENT, 3, {{TIME, U32}, {0, ENUM}, {1, ENUM}}},
    /* timestamp, latitude, longitude, distance, altitude, speed */
    [RECORD] = {OBC_FIT_RECORD, 6, {{TIME, U32}, {0, S32}, {1, S32}, {5, U32}, {2, U16}, {6, U16}}},
    /* timestamp, start_time, elapsed and timer time, distance, ascent, top speed, sport */
    [LAP] =
        {OBC_FIT_LAP,
         8,
         {{TIME, U32}, {2, U32}, {7, U32}, {8, U32}, {9, U32}, {21, U16}, {14, U16}, {25, ENUM}}},
    /* the same, and then first_lap_index and num_laps */
    [SESSION] = {OBC_FIT_SESSION,
                 10,
                 {{TIME, U32},
                  {2, U32},
                  {7, U32},
                  {8, U32},
                  {9, U32},
                  {22, U16},
                  {15, U16},
                  {5, ENUM},
                  {25, U16},
                  {26, U16}}},
    /* timestamp, timer time, num_sessions, type, event, event_type, local_timestamp */
    [ACTIVITY] = {OBC_FIT_ACTIVITY,
                  7,
                  {{TIME, U32}, {0, U32}, {1, U16}, {2, ENUM}, {3, ENUM}, {4, ENUM}, {5, U32}}},
};

#define PUT(at, kind, ...)                                                                         \
    obc_fit_put_message(at, kind, &LAYOUTS[kind], (uint32_t[]){__VA_ARGS__}, NULL)

void ride_file_add(ride_file *ride, ride_sample sample)
{
    const uint32_t count = ride->waiting_count;
    const uint32_t spacing_s =
        count > RIDE_WAITING_SAMPLES / 2 ? count - RIDE_WAITING_SAMPLES / 2 : 0;
    if (count == RIDE_WAITING_SAMPLES ||
        (spacing_s > 0 && !sample.follows_pause &&
         sample.time_s - ride->waiting[count - 1].time_s < spacing_s))
        return;
    ride->waiting[ride->waiting_count++] = sample;
}

static uint32_t fit_time_s(const ride_sample *sample)
{
    return sample->time_s - OBC_FIT_EPOCH_S;
}

static uint8_t *put_start(uint8_t *at, ride_progress *progress, const ride_sample *first)
{
    *progress = (ride_progress){.first = *first, .last = *first};
    at = obc_fit_put_definition(at, FILE_ID, &LAYOUTS[FILE_ID]);
    at = PUT(at, FILE_ID, FILE_ACTIVITY, OBC_FIT_MAKER_DEVELOPMENT, 0, fit_time_s(first));
    for (message kind = EVENT; kind < MESSAGE_COUNT; kind++)
        at = obc_fit_put_definition(at, kind, &LAYOUTS[kind]);
    return PUT(at, EVENT, fit_time_s(first), OBC_FIT_EVENT_TIMER, OBC_FIT_TIMER_START);
}

static uint8_t *put_sample(uint8_t *at, ride_progress *progress, const ride_sample *sample)
{
    if (sample->follows_pause && sample->time_s > progress->first.time_s) {
        at = PUT(at, EVENT, fit_time_s(&progress->last), OBC_FIT_EVENT_TIMER,
                 OBC_FIT_TIMER_STOP_ALL);
        at = PUT(at, EVENT, fit_time_s(sample), OBC_FIT_EVENT_TIMER, OBC_FIT_TIMER_START);
    } else {
        progress->timer_s += sample->time_s - progress->last.time_s;
    }
    progress->last = *sample;
    if (sample->speed_mm_s > progress->top_speed_mm_s)
        progress->top_speed_mm_s = sample->speed_mm_s;
    return PUT(at, RECORD, fit_time_s(sample), obc_fit_semicircles(sample->position_udeg.y),
               obc_fit_semicircles(sample->position_udeg.x),
               sample->distance_cm - progress->first.distance_cm,
               obc_fit_altitude(sample->height_cm), sample->speed_mm_s);
}

static uint8_t *put_ending(uint8_t *start, const ride_progress *progress, int32_t zone_s)
{
    const ride_sample *first = &progress->first;
    const ride_sample *last = &progress->last;
    const uint32_t totals[] = {fit_time_s(last),
                               fit_time_s(first),
                               1000 * (last->time_s - first->time_s),
                               1000 * progress->timer_s,
                               last->distance_cm - first->distance_cm,
                               (uint32_t)last->ascent_m - first->ascent_m,
                               progress->top_speed_mm_s,
                               OBC_FIT_SPORT_CYCLING,
                               0,
                               1};
    uint8_t *at = PUT(start, EVENT, fit_time_s(last), OBC_FIT_EVENT_TIMER, OBC_FIT_TIMER_STOP_ALL);
    at = obc_fit_put_message(at, LAP, &LAYOUTS[LAP], totals, NULL);
    at = obc_fit_put_message(at, SESSION, &LAYOUTS[SESSION], totals, NULL);
    at = PUT(at, ACTIVITY, fit_time_s(last), 1000 * progress->timer_s, 1, 0, EVENT_ACTIVITY,
             EVENT_STOP, fit_time_s(last) + (uint32_t)zone_s);
    obc_store_uint(at, obc_fit_crc(progress->crc, start, (size_t)(at - start)), OBC_FIT_CRC_BYTES);
    return at + OBC_FIT_CRC_BYTES;
}

/* Gives a name such as 2026-07-14-093005.fit, or with "-2" after the time for a second try. */
static void make_name(char name[CARD_NAME_BYTES], uint32_t local_time_s, uint32_t attempt)
{
    const obc_date date = obc_date_from_time(local_time_s);
    const uint32_t parts[] = {date.month, date.day, date.hour, date.minute, date.second};
    obc_phrase text = obc_phrase_in(name, CARD_NAME_BYTES);
    obc_phrase_add_number(&text, date.year);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        obc_phrase_add(&text, i < 3 ? "-" : "");
        obc_phrase_add_number(&text, parts[i] / 10);
        obc_phrase_add_number(&text, parts[i] % 10);
    }
    if (attempt > 1) {
        obc_phrase_add_char(&text, '-');
        obc_phrase_add_number(&text, attempt);
    }
    obc_phrase_add(&text, ".fit");
}

static card_status write_change(ride_file *ride, const card_driver *card, card_change *change,
                                uint32_t start_time_s)
{
    card_status status = CARD_NAME_TAKEN;
    for (uint32_t attempt = 1;
         status == CARD_NAME_TAKEN && attempt <= (change->is_new ? MOST_NAMESAKES : 1); attempt++) {
        if (change->is_new)
            make_name(ride->name, start_time_s, attempt);
        __builtin_memcpy(change->name, ride->name, sizeof change->name);
        status = card->write(card->context, change);
    }
    return status;
}

card_status ride_file_save(ride_file *ride, const card_driver *card, int32_t zone_s)
{
    uint8_t bytes[CARD_MOST_ADDED_BYTES];
    uint8_t *const messages = bytes + OBC_FIT_HEADER_BYTES;
    ride_progress progress = ride->saved;
    const uint32_t old_bytes = progress.message_bytes;
    if (ride->waiting_count == 0)
        return CARD_OK;
    uint8_t *at = old_bytes == 0 ? put_start(messages, &progress, ride->waiting) : messages;
    uint32_t count = 0;
    while (count < ride->waiting_count &&
           at + MOST_SAMPLE_BYTES + MOST_ENDING_BYTES <= bytes + sizeof bytes)
        at = put_sample(at, &progress, &ride->waiting[count++]);
    progress.crc = obc_fit_crc(progress.crc, messages, (size_t)(at - messages));
    progress.message_bytes += (uint32_t)(at - messages);
    const uint32_t size = (uint32_t)(put_ending(at, &progress, zone_s) - messages);
    obc_fit_put_header(bytes, old_bytes + size - OBC_FIT_CRC_BYTES);

    card_change change = {
        .folder = RIDE_FOLDER,
        .is_new = old_bytes == 0,
        .local_time_s = progress.last.time_s + (uint32_t)zone_s,
        .pieces = {{0, bytes, OBC_FIT_HEADER_BYTES},
                   {OBC_FIT_HEADER_BYTES + old_bytes, messages, size}},
    };
    const card_status status =
        write_change(ride, card, &change, progress.first.time_s + (uint32_t)zone_s);
    if (status == CARD_END || status == CARD_NAME_TAKEN) {
        ride->saved.message_bytes = 0;
        return change.is_new ? CARD_DAMAGED : CARD_OK;
    }
    if (status == CARD_OK) {
        ride->saved = progress;
        ride->waiting_count -= count;
        __builtin_memmove(ride->waiting, ride->waiting + count,
                          ride->waiting_count * sizeof *ride->waiting);
    }
    return status;
}
