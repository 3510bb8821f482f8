/* The registers that the firmware uses, at their secure addresses. */
#ifndef FW_NRF54LM20_REGISTERS_H
#define FW_NRF54LM20_REGISTERS_H

#include <stdint.h>

static inline volatile uint32_t *reg(uint32_t address)
{
    return (volatile uint32_t *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static inline uint32_t address_of(const volatile void *memory)
{
    return (uint32_t)(uintptr_t)memory;
}

/* These are the base addresses of the peripherals. */
#define VPR00 0x5004C000U
#define SPIM00 0x5004D000U
#define PORT2 0x50050400U
#define DPPIC20 0x500C2000U
#define UARTE20 0x500C6000U
#define UARTE21 0x500C7000U
#define EGU20 0x500C9000U
#define TIMER20 0x500CA000U
#define TIMER21 0x500CB000U
#define PORT1 0x500D8200U
#define GPIOTE20 0x500DA000U
#define WDT31 0x50109000U
#define PORT0 0x5010A000U

typedef enum {
    IRQ_UARTE20 = 198,
    IRQ_UARTE21 = 199,
    IRQ_EGU20 = 201,
    IRQ_TIMER21 = 203,
    IRQ_COUNT = 290,
} irq;

/* These are the registers' offsets from a base. For an array it is that of the first word. */
enum {
    FIRST_EVENT = 0x100,
    SHORTS = 0x200,
    INTENSET = 0x304,
    ENABLE = 0x500,
    DMA_RX_PTR = 0x704,
    DMA_RX_MAXCNT = 0x708,
    DMA_TX_PTR = 0x73C,
    DMA_TX_MAXCNT = 0x740,

    GPIO_OUTSET = 0x04,
    GPIO_OUTCLR = 0x08,
    GPIO_IN = 0x0C,
    GPIO_PIN_CNF = 0x80,

    GPIOTE_SUBSCRIBE_OUT = 0x080,
    GPIOTE_CONFIG = 0x510,
    DPPIC_CHENSET = 0x504,
    EGU_TRIGGER = 0x000,
    EGU_TRIGGERED = 0x100,

    SPIM_START = 0x000,
    SPIM_END = 0x108,
    SPIM_PRESCALER = 0x52C,
    SPIM_CONFIG = 0x554,
    SPIM_CSNDUR = 0x5B0,
    SPIM_ORC = 0x5C0,
    SPIM_PSEL_SCK = 0x600,
    SPIM_PSEL_MOSI = 0x604,
    SPIM_PSEL_MISO = 0x608,
    SPIM_ERRATUM_57 = 0xC04,
    SPIM_ERRATUM_55 = 0xC80,
    SPIM_ERRATUM_8 = 0xC84,

    TIMER_START = 0x000,
    TIMER_CAPTURE = 0x040,
    TIMER_COMPARE = 0x140,
    TIMER_PUBLISH = 0x1C0,
    TIMER_MODE = 0x504,
    TIMER_BITMODE = 0x508,
    TIMER_PRESCALER = 0x510,
    TIMER_CC = 0x540,

    UARTE_RX_START = 0x028,
    UARTE_TX_START = 0x050,
    UARTE_RX_END = 0x14C,
    UARTE_TX_END = 0x168,
    UARTE_BAUD = 0x524,
    UARTE_CONFIG = 0x56C,
    UARTE_PSEL_TXD = 0x604,
    UARTE_PSEL_RXD = 0x60C,

    VPR_DMCONTROL = 0x440,
    VPR_CPURUN = 0x800,
    VPR_INITPC = 0x808,

    WDT_START = 0x000,
    WDT_CRV = 0x504,
    WDT_RREN = 0x508,
    WDT_CONFIG = 0x50C,
    WDT_RR = 0x600,
};

#endif
