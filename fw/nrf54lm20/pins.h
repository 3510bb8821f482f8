/* The wiring on the nRF54LM20-DK. A pin is its port times 32 plus its number, as PSEL takes it. */
#ifndef FW_NRF54LM20_PINS_H
#define FW_NRF54LM20_PINS_H

#include <stdbool.h>

#include "nrf54lm20/registers.h"

#define PIN(port, number) ((port)*32 + (number))
#define PIN_BIT(pin) (1U << (pin) % 32)

typedef enum {
    PIN_R0 = PIN(2, 0), /* and on to P2.05: R1, G0, G1, B0 and B1 */
    PIN_BCK = PIN(2, 7),
    PIN_GSP = PIN(1, 10),
    PIN_GCK = PIN(1, 11),
    PIN_GEN = PIN(1, 12),
    PIN_INTB = PIN(1, 13),
    PIN_BSP = PIN(1, 14),
    PIN_VCOM = PIN(1, 22),
    PIN_VB = PIN(1, 23),
    PIN_VA = PIN(1, 24),

    PIN_SD_SCK = PIN(2, 6),
    PIN_SD_MOSI = PIN(2, 8),
    PIN_SD_MISO = PIN(2, 9),
    PIN_SD_CS = PIN(2, 10),

    PIN_CONSOLE_TX = PIN(1, 16),
    PIN_CONSOLE_RX = PIN(1, 17),
    PIN_GPS_RX = PIN(1, 5),

    PIN_BUTTON_0 = PIN(1, 26),
    PIN_BUTTON_1 = PIN(1, 9),
    PIN_BUTTON_2 = PIN(1, 8),
    PIN_BUTTON_3 = PIN(0, 5),
    PIN_PANEL_FAULT_LED = PIN(1, 25),
} pin;

#define PIXEL_PIN_COUNT 6

typedef enum {
    PIN_OUTPUT = 0x003,
    PIN_STRONG_OUTPUT = 0x501, /* its input stays on, so that it can be read back */
    PIN_PULLED_UP_INPUT = 0x00C,
} pin_mode;

static inline uint32_t port_of(pin which)
{
    if (which / 32 == 0)
        return PORT0;
    return which / 32 == 1 ? PORT1 : PORT2;
}

/* This never writes the OUT register, which would undo the other processor's changes to the
 * port. */
static inline void pin_write(pin which, bool is_high)
{
    *reg(port_of(which) + (is_high ? GPIO_OUTSET : GPIO_OUTCLR)) = PIN_BIT(which);
}

static inline bool pin_is_high(pin which)
{
    return *reg(port_of(which) + GPIO_IN) & PIN_BIT(which);
}

static inline void pin_set_up(pin which, pin_mode mode, bool is_high)
{
    pin_write(which, is_high);
    *reg(port_of(which) + GPIO_PIN_CNF + which % 32 * 4) = mode;
}

#endif
