/* The timers, with their first channel, and the watchdog. */
#include "model/machine.h"

enum {
    START = 0x000,
    CAPTURE = 0x040,
    COMPARE = 0x140,
    PUBLISH = 0x1C0,
    SHORTS = 0x200,
    MODE = 0x504,
    BITMODE = 0x508,
    PRESCALER = 0x510,
    CC = 0x540,

    WDT_CRV = 0x504,
    WDT_RREN = 0x508,
    WDT_CONFIG = 0x50C,
    WDT_RR = 0x600,
    WATCHDOG_RESET = 1 << 2,
};

/* The timers' base clock is 16 MHz. */
static uint64_t count_cycles(const peripheral *timer)
{
    return UINT64_C(8) << (REG(timer, PRESCALER) & 0xFU);
}

static void await_compare(board *kit, const peripheral *timer)
{
    if (REG(timer, CC) > 0)
        set_alarm(kit, timer->id == TIMER_20 ? ALARM_TIMER_20 : ALARM_TIMER_21,
                  timer->started_at + REG(timer, CC) * count_cycles(timer));
}

static void write_timer(board *kit, peripheral *timer, uint32_t offset, uint32_t value)
{
    (void)value;
    if (offset == START && !timer->is_running) {
        system_check_start_up(kit);
        if (REG(timer, MODE) != 0 || REG(timer, BITMODE) != 3)
            violation(kit, "%s is modelled only as a timer of 32 bits", peripheral_name(timer));
        timer->is_running = true;
        timer->started_at = kit->now;
        await_compare(kit, timer);
    } else if (offset == CAPTURE && timer->is_running) {
        REG(timer, CC) = (uint32_t)((kit->now - timer->started_at) / count_cycles(timer));
    } else if (offset >= MODE && timer->is_running) {
        violation(kit, "%s was set up while it ran", peripheral_name(timer));
    }
}

void timer_on_alarm(board *kit, alarm_id alarm)
{
    peripheral *timer = &kit->blocks[alarm == ALARM_TIMER_20 ? TIMER_20 : TIMER_21];
    raise_event(kit, timer, COMPARE);
    pins_publish(kit, REG(timer, PUBLISH));
    if (REG(timer, SHORTS) & 1U) {
        timer->started_at = kit->now;
        await_compare(kit, timer);
    }
}

static void write_watchdog(board *kit, peripheral *watchdog, uint32_t offset, uint32_t value)
{
    if (offset == START && !(REG(watchdog, WDT_CONFIG) & 1U))
        violation(kit, "the watchdog is modelled only as running in sleep");
    watchdog->is_running |= offset == START;
    const bool is_fed = offset == WDT_RR && value == 0x6E524635 && REG(watchdog, WDT_RREN) == 1;
    if (watchdog->is_running && (is_fed || offset == START))
        set_alarm(kit, ALARM_WATCHDOG,
                  kit->now + (REG(watchdog, WDT_CRV) + UINT64_C(1)) * CYCLES_PER_SECOND / 32768);
}

void watchdog_on_alarm(board *kit, alarm_id alarm)
{
    (void)alarm;
    if (!(kit->faults & BOARD_M33_HANGS))
        violation(kit, "the watchdog was not fed");
    kit->reset_request = WATCHDOG_RESET;
}

const peripheral_kind TIMER_KIND = {(const register_run[]){{START, 1},
                                                           {CAPTURE, 1},
                                                           {COMPARE, 1},
                                                           {PUBLISH, 1},
                                                           {SHORTS, 1},
                                                           {MODE, 2},
                                                           {PRESCALER, 1},
                                                           {CC, 1},
                                                           {0, 0}},
                                    write_timer, NULL};
const peripheral_kind WATCHDOG_KIND = {
    (const register_run[]){{START, 1}, {WDT_CRV, 3}, {WDT_RR, 1}, {0, 0}}, write_watchdog, NULL};
