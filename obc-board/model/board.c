/* Takes the two processors and the peripherals through time. */
#include "model/board.h"

#include <string.h>

#include "model/machine.h"

#define SLICE_CYCLES CYCLES_PER_MS

enum { UNTOUCHED = 0xA5 }; /* RAM does not come on as zeros */

static void (*const ALARM_HANDLERS[ALARM_COUNT])(board *, alarm_id) = {
    [ALARM_TIMER_20] = timer_on_alarm,    [ALARM_TIMER_21] = timer_on_alarm,
    [ALARM_CONSOLE_RX] = uarte_on_byte,   [ALARM_GPS_RX] = uarte_on_byte,
    [ALARM_CONSOLE_TX] = uarte_on_sent,   [ALARM_SPIM] = spim_on_done,
    [ALARM_WATCHDOG] = watchdog_on_alarm,
};

void set_alarm(board *kit, alarm_id alarm, uint64_t at)
{
    kit->alarms[alarm] = at;
    /* The firmware polls for these two, and skip_to_alarm then rings them. The M33 need not be
     * stopped for them. */
    if (alarm != ALARM_SPIM && alarm != ALARM_CONSOLE_TX)
        kit->stop_at = MIN(kit->stop_at, at);
}

/* A handler sees the time at which it was due. */
static void ring_if_due(board *kit, alarm_id alarm)
{
    const uint64_t now = kit->now;
    while (kit->alarms[alarm] <= now) {
        kit->now = kit->alarms[alarm];
        kit->alarms[alarm] = NEVER;
        ALARM_HANDLERS[alarm](kit, alarm);
    }
    kit->now = now;
}

void skip_to_alarm(board *kit, alarm_id alarm)
{
    kit->now = MAX(kit->now, MIN(kit->alarms[alarm], kit->stop_at));
    ring_if_due(kit, alarm);
}

static void reset(board *kit)
{
    /* The FLPR runs on through the kind of reset that a debugger or the firmware asks for. */
    if (kit->reset_request == SOFT_RESET)
        panel_abandon_scan(&kit->panel);
    else
        flpr_stop(kit->coprocessor);
    kit->reset_reasons |= kit->reset_request;
    kit->reset_request = 0;
    kit->faults &= ~(uint32_t)BOARD_M33_HANGS;
    for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++) {
        if (ALARM_HANDLERS[alarm] != uarte_on_byte)
            kit->alarms[alarm] = NEVER;
    }
    bus_reset(kit);
    kit->com = (com_watch){.calm_at = kit->now};
    pins_update(kit);
    m33_reset(kit->cpu);
}

board *board_new(const char *firmware_path, GError **error)
{
    g_autoptr(board) kit = g_new0(board, 1);
    kit->ram = memset(g_malloc(RAM_BYTES), UNTOUCHED, RAM_BYTES);
    kit->system_words = g_hash_table_new(NULL, NULL);
    kit->console_in.bytes = g_string_new(NULL);
    kit->gps_in.bytes = g_string_new(NULL);
    kit->console_out = g_string_new(NULL);
    if (!image_load(&kit->image, firmware_path, error))
        return NULL;
    kit->cpu = m33_new(kit);
    kit->coprocessor = flpr_new(kit);
    kit->alarms[ALARM_CONSOLE_RX] = kit->alarms[ALARM_GPS_RX] = NEVER;
    panel_power_on(&kit->panel);
    reset(kit);
    return g_steal_pointer(&kit);
}

void board_free(board *kit)
{
    g_clear_pointer(&kit->cpu, m33_free);
    g_clear_pointer(&kit->coprocessor, flpr_free);
    sd_card_insert(&kit->card, NULL);
    g_string_free(kit->console_in.bytes, true);
    g_string_free(kit->gps_in.bytes, true);
    g_string_free(kit->console_out, true);
    g_hash_table_unref(kit->system_words);
    g_clear_error(&kit->violation);
    image_clear(&kit->image);
    g_free(kit->ram);
    g_free(kit);
}

bool board_run(board *kit, uint64_t duration_us, GError **error)
{
    const uint64_t end = kit->now + duration_us * CYCLES_PER_US;
    while (kit->now < end && !kit->violation) {
        kit->stop_at = MIN(end, kit->now + SLICE_CYCLES * (flpr_is_busy(kit->coprocessor) ? 1 : 4));
        for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++)
            kit->stop_at = MIN(kit->stop_at, kit->alarms[alarm]);
        m33_run(kit->cpu);
        flpr_catch_up(kit->coprocessor);
        for (alarm_id alarm = 0; alarm < ALARM_COUNT; alarm++)
            ring_if_due(kit, alarm);
        pins_watch_com(kit);
        if (kit->reset_request) {
            kit->resets++;
            reset(kit);
        }
    }
    return !kit->violation || obc_fail(error, "the board model stopped after %.3f ms: %s",
                                       cycles_to_ns(kit->now) / 1e6, kit->violation->message);
}

sd_card_model *board_card(board *kit)
{
    return &kit->card;
}

panel_model *board_panel(board *kit)
{
    return &kit->panel;
}

GString *board_console_output(board *kit)
{
    return kit->console_out;
}

static void send(board *kit, serial_line *line, alarm_id alarm, const char *text, size_t size)
{
    g_string_erase(line->bytes, 0, (gssize)line->sent);
    g_string_append_len(line->bytes, text, (gssize)size);
    line->sent = 0;
    if (kit->alarms[alarm] == NEVER && size > 0)
        set_alarm(kit, alarm, kit->now + 10 * CYCLES_PER_SECOND / line->baud);
}

void board_type(board *kit, const char *text, size_t size)
{
    kit->console_in.baud = 115200;
    send(kit, &kit->console_in, ALARM_CONSOLE_RX, text, size);
}

void board_send_gps(board *kit, const char *text, size_t size, uint32_t baud)
{
    kit->gps_in.baud = baud;
    send(kit, &kit->gps_in, ALARM_GPS_RX, text, size);
}

void board_set_button(board *kit, uint32_t button, bool is_down)
{
    kit->buttons_down = (kit->buttons_down & ~(1U << button)) | (uint32_t)is_down << button;
}

void board_set_faults(board *kit, uint32_t faults)
{
    kit->faults = faults;
}

static uint32_t stack_high_water_bytes(const board *kit)
{
    const uint32_t top = image_symbol(&kit->image, "stack_top") - RAM_BASE;
    uint32_t at = image_symbol(&kit->image, "stack_bottom") - RAM_BASE;
    if (top > RAM_BYTES || at > top)
        return 0;
    while (at < top && kit->ram[at] == UNTOUCHED)
        at++;
    return top - at;
}

board_meters board_read_meters(const board *kit)
{
    board_meters meters = {
        .now_us = kit->now / CYCLES_PER_US,
        .asleep_us = kit->asleep_cycles / CYCLES_PER_US,
        .stack_bytes = stack_high_water_bytes(kit),
        .resets = kit->resets,
        .com_edges = kit->com.edges,
    };
    m33_read_meters(kit->cpu, &meters);
    return meters;
}
