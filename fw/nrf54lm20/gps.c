#include "nrf54lm20/gps.h"

#include "nrf54lm20/clock.h"
#include "nrf54lm20/startup.h"
#include "nrf54lm20/uart.h"

enum { FIRST_TRY_US = 2500000, LOST_RATE_US = 10000000 };

static const uart_baud RATES[] = {BAUD_9600, BAUD_38400, BAUD_115200};

static volatile uint8_t received;
static nmea_parser parser;
static gps_fix newest;
static nmea_result news;
static uint32_t rate;
static uint64_t next_rate_at_us;

void gps_start(void)
{
    uart_start(UARTE21, IRQ_UARTE21, PIN_GPS_RX, RATES[0], &received);
    next_rate_at_us = clock_now_us() + FIRST_TRY_US;
}

void on_gps_byte(void)
{
    clear_event(UARTE21, UARTE_RX_END);
    const nmea_result result = nmea_take(&parser, received, &newest);
    if (result > news)
        news = result;
}

bool gps_next_fix(gps_fix *fix)
{
    cpu_mask_interrupts();
    const nmea_result result = news;
    news = NMEA_NOTHING;
    *fix = newest;
    cpu_unmask_interrupts();

    const uint64_t now_us = clock_now_us();
    if (result != NMEA_NOTHING) {
        next_rate_at_us = now_us + LOST_RATE_US;
    } else if (now_us >= next_rate_at_us) {
        next_rate_at_us = now_us + FIRST_TRY_US;
        rate = (rate + 1) % (sizeof RATES / sizeof *RATES);
        *reg(UARTE21 + UARTE_BAUD) = RATES[rate];
    }
    return result == NMEA_FIX;
}
