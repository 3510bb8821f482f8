#include "app/ride/recording.h"

#include "app/base/clamp.h"
#include "obc/ground.h"

enum {
    SET_OFF_CM = 1500, /* a receiver's noise can fake a speed, but not this much ground */
    PAUSE_AFTER_S = 60,
    NEW_RIDE_AFTER_S = 6 * 3600,
    SAVE_EVERY_US = 5000000,
    NOISE_CM = 400,
    RECEIVER_NOISE_CM = 1200,
};

/* Distances come in steps of 11 cm, which would add up to a percent. So a short step is measured as
 * if it were longer. */
static uint32_t step_cm(obc_point from, obc_point to)
{
    enum { STRETCH = 32, SHORT_UDEG = 1000 };
    const obc_point step = {to.x - from.x, to.y - from.y};
    if (step.x != clamp(step.x, -SHORT_UDEG, SHORT_UDEG) ||
        step.y != clamp(step.y, -SHORT_UDEG, SHORT_UDEG))
        return obc_distance_cm(from, to);
    const obc_point far = {from.x + STRETCH * step.x, from.y + STRETCH * step.y};
    return (obc_distance_cm(from, far) + STRETCH / 2) / STRETCH;
}

static void count_climb(ride_totals *totals, ride_moment now)
{
    if (now.source == HEIGHT_FROM_NOWHERE)
        return;
    if (now.source != totals->last.source)
        totals->counted_height_cm = now.height_cm;
    const int32_t noise_cm = now.source == HEIGHT_FROM_RECEIVER ? RECEIVER_NOISE_CM : NOISE_CM;
    const int32_t rise_cm = now.height_cm - totals->counted_height_cm;
    if (rise_cm >= noise_cm)
        totals->ascent_cm += (uint32_t)rise_cm;
    if (rise_cm >= noise_cm || rise_cm <= -noise_cm)
        totals->counted_height_cm = now.height_cm;
}

static void add(recording *ride, ride_moment now, bool follows_pause)
{
    ride_totals *totals = &ride->totals;
    if (!totals->has_begun)
        *totals = (ride_totals){.has_begun = true, .start_udeg = now.position_udeg};
    if (follows_pause) {
        totals->last.source = HEIGHT_FROM_NOWHERE;
    } else if (now.speed_mm_s > 0) {
        totals->distance_cm += step_cm(totals->last.position_udeg, now.position_udeg);
        totals->moving_s += now.time_s - totals->last.time_s;
    }
    if (now.speed_mm_s > 0 || follows_pause) {
        count_climb(totals, now);
        totals->moved_time_s = now.time_s;
        totals->last.source = now.source;
    }
    const height_source counted_source = totals->last.source;
    totals->last = now;
    totals->last.source = counted_source;
    ride_file_add(&ride->file,
                  (ride_sample){now.time_s, now.position_udeg, now.height_cm, totals->distance_cm,
                                (uint16_t)clamp(now.speed_mm_s, 0, UINT16_MAX - 1),
                                (uint16_t)clamp(totals->ascent_cm / 100, 0, UINT16_MAX - 1),
                                follows_pause});
}

/* The lead starts with the last moment at which the rider stood. */
static void wait_to_set_off(recording *ride, ride_moment now)
{
    const ride_moment *newest = &ride->lead[ride->lead_count - (ride->lead_count > 0)];
    if (now.speed_mm_s == 0 || now.time_s - newest->time_s > PAUSE_AFTER_S)
        ride->lead_count = 0;
    else if (now.time_s == newest->time_s)
        return;
    if (ride->lead_count == RECORDING_LEAD_SAMPLES)
        __builtin_memmove(ride->lead + 1, ride->lead + 2,
                          (--ride->lead_count - 1) * sizeof *ride->lead);
    ride->lead[ride->lead_count++] = now;
    if (obc_distance_cm(ride->lead[0].position_udeg, now.position_udeg) < SET_OFF_CM ||
        ride->is_ended)
        return;
    for (uint32_t i = 0; i < ride->lead_count; i++)
        add(ride, ride->lead[i], i == 0);
    ride->lead_count = 0;
    ride->is_running = true;
}

void recording_take(recording *ride, ride_moment now)
{
    const ride_totals *totals = &ride->totals;
    /* A receiver corrects its clock by some seconds once it has heard of the leap seconds. */
    if (now.time_s == 0 || (totals->has_begun && totals->last.time_s - now.time_s < PAUSE_AFTER_S))
        return;
    if (totals->has_begun && now.time_s - totals->moved_time_s > NEW_RIDE_AFTER_S)
        recording_end(ride);
    /* A rider who comes out of a tunnel has not paused. */
    const uint32_t gap_s = now.time_s - totals->last.time_s;
    const bool has_kept_going =
        gap_s > 1 && now.speed_mm_s > 0 &&
        obc_distance_cm(totals->last.position_udeg, now.position_udeg) > 100 * gap_s;
    ride->is_running &= now.time_s - totals->moved_time_s <= PAUSE_AFTER_S || has_kept_going;
    if (ride->is_running)
        add(ride, now, false);
    else
        wait_to_set_off(ride, now);
}

void recording_end(recording *ride)
{
    ride->is_ended = ride->totals.has_begun || ride->is_ended;
    ride->totals = (ride_totals){.has_begun = false};
    ride->is_running = false;
    ride->next_save_us = 0;
}

void recording_save(recording *ride, const card_driver *card, int32_t zone_s, uint64_t now_us)
{
    if (now_us < ride->next_save_us)
        return;
    if (ride->file.waiting_count > 0) {
        ride->status = card ? ride_file_save(&ride->file, card, zone_s) : CARD_ABSENT;
        if (ride->status == CARD_OK && ride->file.waiting_count > 0)
            return;
        ride->next_save_us = now_us + SAVE_EVERY_US;
    }
    if (ride->is_ended) {
        ride->file.saved.message_bytes = ride->file.waiting_count = 0;
        ride->is_ended = false;
    }
}

uint32_t recording_average_mm_s(const recording *ride)
{
    const ride_totals *totals = &ride->totals;
    return totals->moving_s > 0 ? (uint32_t)(totals->distance_cm * UINT64_C(10) / totals->moving_s)
                                : 0;
}
