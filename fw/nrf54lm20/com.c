#include "nrf54lm20/com.h"

#include "nrf54lm20/cpu.h"
#include "nrf54lm20/pins.h"

#define DPPI_CHANNEL_0 0x80000000U

enum { PIN_COUNT = 3, TOGGLE_TASK = 3U | 3U << 16, STARTS_HIGH = 1U << 20, MOST_MISSES = 2 };

static const pin PINS[PIN_COUNT] = {PIN_VCOM, PIN_VB, PIN_VA};

static enum { COM_STOPPED, COM_STARTING, COM_BY_HARDWARE, COM_BY_TICK } volatile state;
static bool is_high;
static uint32_t misses;

void com_set_up(void)
{
    for (uint32_t i = 0; i < PIN_COUNT; i++)
        pin_set_up(PINS[i], PIN_STRONG_OUTPUT, false);
}

void com_start(void)
{
    if (state == COM_STOPPED)
        state = COM_STARTING;
}

/* This runs just after a tick, so that the first half period is as long as the others. */
static void connect_timer(void)
{
    for (uint32_t i = 0; i < PIN_COUNT; i++) {
        *reg(GPIOTE20 + GPIOTE_CONFIG + 4 * i) = TOGGLE_TASK | (PINS[i] % 32U) << 4 |
                                                 (PINS[i] / 32U) << 9 |
                                                 (PINS[i] == PIN_VA ? STARTS_HIGH : 0);
        *reg(GPIOTE20 + GPIOTE_SUBSCRIBE_OUT + 4 * i) = DPPI_CHANNEL_0;
    }
    *reg(TIMER21 + TIMER_PUBLISH) = DPPI_CHANNEL_0;
    *reg(DPPIC20 + DPPIC_CHENSET) = 1;
    state = COM_BY_HARDWARE;
}

static void toggle_pins(void)
{
    is_high = !is_high;
    for (uint32_t i = 0; i < PIN_COUNT; i++)
        pin_write(PINS[i], is_high != (PINS[i] == PIN_VA));
}

/* Takes over if the timer does not move the pins. One miss is forgiven, since a debugger's halt can
 * run two ticks together. */
static void watch_pins(void)
{
    const bool was_high = is_high;
    is_high = pin_is_high(PIN_VCOM);
    misses = is_high == was_high ? misses + 1 : 0;
    if (misses < MOST_MISSES)
        return;
    toggle_pins();
    for (uint32_t i = 0; i < PIN_COUNT; i++)
        *reg(GPIOTE20 + GPIOTE_CONFIG + 4 * i) = 0;
    state = COM_BY_TICK;
}

void com_take_tick(void)
{
    if (state == COM_STARTING)
        connect_timer();
    else if (state == COM_BY_HARDWARE)
        watch_pins();
    else if (state == COM_BY_TICK)
        toggle_pins();
}
