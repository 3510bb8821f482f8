/* A UARTE that interrupts for each byte that it receives. */
#ifndef FW_NRF54LM20_UART_H
#define FW_NRF54LM20_UART_H

#include "nrf54lm20/cpu.h"
#include "nrf54lm20/pins.h"

typedef enum {
    BAUD_9600 = 0x00275000,
    BAUD_38400 = 0x009D0000,
    BAUD_115200 = 0x01D60000,
} uart_baud;

enum { UART_8N1 = 0x1000, UART_ENABLED = 8, UART_RESTARTS_RX = 1 << 5 };

/* Any TXD pin must have been chosen before. */
static inline void uart_start(uint32_t uart, irq number, pin rx, uart_baud baud,
                              volatile uint8_t *received)
{
    pin_set_up(rx, PIN_PULLED_UP_INPUT, false);
    *reg(uart + UARTE_PSEL_RXD) = rx;
    *reg(uart + UARTE_BAUD) = baud;
    *reg(uart + UARTE_CONFIG) = UART_8N1;
    *reg(uart + ENABLE) = UART_ENABLED;
    *reg(uart + DMA_RX_PTR) = address_of(received);
    *reg(uart + DMA_RX_MAXCNT) = 1;
    *reg(uart + SHORTS) = UART_RESTARTS_RX;
    interrupt_on_event(number, uart, UARTE_RX_END);
    *reg(uart + UARTE_RX_START) = 1;
}

#endif
