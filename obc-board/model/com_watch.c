#include "model/com_watch.h"

#include "host/os/message.h"
#include "model/cycles.h"

#define LEAST_HZ 54.0
#define MOST_HZ 66.0
#define MOST_DUTY 0.52

/* Sharp gives no figure for the gap at a reset; this is three periods. */
#define MOST_STILL_CYCLES (50 * CYCLES_PER_MS)
#define MOST_SKEW_CYCLES (100 * CYCLES_PER_US)

static void on_edge(com_watch *watch, uint64_t now, GError **error)
{
    const uint64_t half_cycles = now - watch->edge_at;
    const double period_cycles = (double)(half_cycles + watch->last_half_cycles);
    const double hz = CYCLES_PER_SECOND / period_cycles;
    const double duty = (double)MAX(half_cycles, watch->last_half_cycles) / period_cycles;
    if (++watch->edges > 2 && (hz < LEAST_HZ || hz > MOST_HZ))
        obc_fail(error, "the frequency of COM was %.1f Hz", hz);
    if (watch->edges > 2 && duty > MOST_DUTY)
        obc_fail(error, "the duty of COM was %.1f %%", 100 * duty);
    watch->edge_at = now;
    watch->last_half_cycles = half_cycles;
}

static bool is_matched(const com_watch *watch)
{
    const com_levels levels = watch->levels;
    return levels.vb == levels.vcom && (levels.va != levels.vcom || watch->edges == 0);
}

void com_watch_sense(com_watch *watch, com_levels levels, const panel_model *panel, uint64_t now,
                     GError **error)
{
    if (is_matched(watch))
        watch->matched_at = now;
    else if (now > watch->matched_at + MOST_SKEW_CYCLES)
        obc_fail(error, "COM: VB must follow VCOM, and VA must be its inverse");

    if (watch->edges == 0 && !panel->holds_picture && !watch->levels.va)
        watch->calm_at = now;
    if (watch->edges == 0
            ? now > watch->calm_at + MOST_STILL_CYCLES
            : (double)(now - watch->edge_at) > CYCLES_PER_SECOND / LEAST_HZ * MOST_DUTY)
        obc_fail(error, "COM stood still, which harms the panel");

    if (levels.vcom != watch->levels.vcom)
        on_edge(watch, now, error);
    watch->levels = levels;
}
