#include "nrf54lm20/clock.h"

#include "nrf54lm20/cpu.h"

enum { THIRTY_TWO_BITS = 3, ONE_MHZ = 4, WATCHDOG_TICKS = 8 * 32768, RUNS_IN_SLEEP = 1 };

static uint64_t latest_us;

static void set_up_timer(uint32_t timer)
{
    *reg(timer + TIMER_MODE) = 0;
    *reg(timer + TIMER_BITMODE) = THIRTY_TWO_BITS;
    *reg(timer + TIMER_PRESCALER) = ONE_MHZ;
}

void clock_start(void)
{
    *reg(WDT31 + WDT_CRV) = WATCHDOG_TICKS;
    *reg(WDT31 + WDT_RREN) = 1;
    *reg(WDT31 + WDT_CONFIG) = RUNS_IN_SLEEP;
    *reg(WDT31 + WDT_START) = 1;

    set_up_timer(TIMER20);
    *reg(TIMER20 + TIMER_START) = 1;

    set_up_timer(TIMER21);
    *reg(TIMER21 + TIMER_CC) = CLOCK_TICK_US;
    *reg(TIMER21 + SHORTS) = 1;
    interrupt_on_event(IRQ_TIMER21, TIMER21, TIMER_COMPARE);
    *reg(TIMER21 + TIMER_START) = 1;
}

void clock_take_tick(void)
{
    clear_event(TIMER21, TIMER_COMPARE);
    /* The counter wraps every 71 minutes, so it has to be read more often than that. */
    clock_now_us();
}

uint64_t clock_now_us(void)
{
    cpu_mask_interrupts();
    *reg(TIMER20 + TIMER_CAPTURE) = 1;
    latest_us += *reg(TIMER20 + TIMER_CC) - (uint32_t)latest_us;
    const uint64_t now_us = latest_us;
    cpu_unmask_interrupts();
    return now_us;
}

void clock_feed_watchdog(void)
{
    *reg(WDT31 + WDT_RR) = 0x6E524635;
}
