#include "nrf54lm20/gps.h"

#include "nrf54lm20/clock.h"
#include "nrf54lm20/startup.h"
#include "nrf54lm20/uart.h"

enum { FIRST_TRY_US = 2500000, LOST_RATE_US = 10000000 };

/* Fixes wait here while the card is slow, so that the recording loses none. */
enum { QUEUE_LENGTH = 8 };

static const uart_baud RATES[] = {BAUD_9600, BAUD_38400, BAUD_115200};

static volatile uint8_t received;
static nmea_parser parser;
static gps_fix queue[QUEUE_LENGTH];
static uint32_t queued;
static bool has_heard;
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
    gps_fix fix;
    const nmea_result result = nmea_take(&parser, received, &fix);
    has_heard |= result != NMEA_NOTHING;
    if (result != NMEA_FIX)
        return;
    /* Of several fixes in one second, the last will do. */
    queued -= queued == QUEUE_LENGTH || (queued > 0 && queue[queued - 1].time_s == fix.time_s);
    queue[queued++] = fix;
}

bool gps_next_fix(gps_fix *fix)
{
    cpu_mask_interrupts();
    const bool has_fix = queued > 0;
    const bool is_rate_right = has_heard;
    has_heard = false;
    if (has_fix) {
        *fix = queue[0];
        __builtin_memmove(queue, queue + 1, --queued * sizeof *queue);
    }
    cpu_unmask_interrupts();

    const uint64_t now_us = clock_now_us();
    if (is_rate_right) {
        next_rate_at_us = now_us + LOST_RATE_US;
    } else if (now_us >= next_rate_at_us) {
        next_rate_at_us = now_us + FIRST_TRY_US;
        rate = (rate + 1) % (sizeof RATES / sizeof *RATES);
        *reg(UARTE21 + UARTE_BAUD) = RATES[rate];
    }
    return has_fix;
}
