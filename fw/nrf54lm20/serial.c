#include "nrf54lm20/serial.h"

#include "nrf54lm20/clock.h"
#include "nrf54lm20/startup.h"
#include "nrf54lm20/uart.h"

/* The queue holds the longest command, which may arrive during a frame. */
enum { QUEUE_BYTES = 1024, PIECE_BYTES = 32 };

static volatile uint8_t received;
static volatile uint8_t queue[QUEUE_BYTES];
static volatile uint32_t added;
static volatile uint32_t taken;

void serial_start(void)
{
    pin_set_up(PIN_CONSOLE_TX, PIN_OUTPUT, true);
    *reg(UARTE20 + UARTE_PSEL_TXD) = PIN_CONSOLE_TX;
    uart_start(UARTE20, IRQ_UARTE20, PIN_CONSOLE_RX, BAUD_115200, &received);
}

void on_console_byte(void)
{
    clear_event(UARTE20, UARTE_RX_END);
    /* When the queue overflows, a byte that no command has is put in. The line is then refused,
     * instead of being obeyed with a gap in it. */
    if (added - taken == QUEUE_BYTES)
        queue[(added - 1) % QUEUE_BYTES] = '?';
    else
        queue[added++ % QUEUE_BYTES] = received;
}

bool serial_next_byte(uint8_t *byte)
{
    if (taken == added)
        return false;
    *byte = queue[taken % QUEUE_BYTES];
    taken++;
    return true;
}

void serial_write(const char *text, uint32_t size)
{
    for (uint32_t sent = 0; sent < size; sent += PIECE_BYTES) {
        char piece[PIECE_BYTES]; /* the text may be in RRAM, which DMA cannot read */
        const uint32_t count = size - sent < PIECE_BYTES ? size - sent : PIECE_BYTES;
        __builtin_memcpy(piece, text + sent, count);
        cpu_finish_stores();
        *reg(UARTE20 + DMA_TX_PTR) = address_of(piece);
        *reg(UARTE20 + DMA_TX_MAXCNT) = count;
        *reg(UARTE20 + UARTE_TX_END) = 0;
        *reg(UARTE20 + UARTE_TX_START) = 1;
        while (!*reg(UARTE20 + UARTE_TX_END)) {
        }
        clock_feed_watchdog();
    }
}
