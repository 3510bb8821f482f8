/* The time, the tick and the watchdog. */
#ifndef FW_NRF54LM20_CLOCK_H
#define FW_NRF54LM20_CLOCK_H

#include <stdint.h>

/* A tick is half a period of the panel's COM, whose edges the same timer makes. */
#define CLOCK_TICK_US 8333

void clock_start(void);

/* Only on_tick may call this. */
void clock_take_tick(void);

uint64_t clock_now_us(void);

/* The chip resets if this is not called for eight seconds. */
void clock_feed_watchdog(void);

#endif
