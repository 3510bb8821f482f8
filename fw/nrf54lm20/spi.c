/* The SPI bus to the card. A card must be started at a slower clock than SPIM00 can make, so that
 * part is done by toggling the pins. */
#include "nrf54lm20/spi.h"

#include "nrf54lm20/clock.h"
#include "nrf54lm20/cpu.h"
#include "nrf54lm20/pins.h"

enum {
    DIVISOR = 16, /* 8 MHz, which is known to work over jumper wires */
    SPIM_ENABLED = 7,
    ERRATA_ON = 0x82,
    SLOW_HALF_PERIOD_CYCLES = 5 * CPU_CYCLES_PER_US / 4,
};

static bool is_by_spim;

static void wait_half_period(void)
{
    /* A turn is at least two instructions. */
    for (uint32_t turn = 0; turn < SLOW_HALF_PERIOD_CYCLES / 2; turn++)
        __asm__ volatile("");
}

static uint8_t exchange_slowly(uint8_t byte)
{
    for (uint32_t bit = 0; bit < 8; bit++) {
        pin_write(PIN_SD_MOSI, byte & 0x80U);
        wait_half_period();
        byte = (uint8_t)(byte << 1 | pin_is_high(PIN_SD_MISO));
        pin_write(PIN_SD_SCK, true);
        wait_half_period();
        pin_write(PIN_SD_SCK, false);
    }
    return byte;
}

/* The SPIM clocks as many bytes as the larger size, and sends 0xFF once `send` has run out. */
static void run_spim(const uint8_t *send, uint32_t send_size, uint8_t *receive,
                     uint32_t receive_size)
{
    cpu_finish_stores();
    *reg(SPIM00 + DMA_TX_PTR) = address_of(send);
    *reg(SPIM00 + DMA_TX_MAXCNT) = send_size;
    *reg(SPIM00 + DMA_RX_PTR) = address_of(receive);
    *reg(SPIM00 + DMA_RX_MAXCNT) = receive_size;
    *reg(SPIM00 + SPIM_END) = 0;
    *reg(SPIM00 + SPIM_ERRATUM_55) = ERRATA_ON;
    *reg(SPIM00 + SPIM_ERRATUM_8) = ERRATA_ON;
    *reg(SPIM00 + SPIM_START) = 1;
    while (!*reg(SPIM00 + SPIM_END)) {
    }
    *reg(SPIM00 + SPIM_ERRATUM_8) = 0;
    *reg(SPIM00 + SPIM_ERRATUM_55) = 0;
    cpu_finish_stores();
}

static void spi_transfer(const uint8_t *send, uint8_t *receive, uint32_t size)
{
    uint8_t spare = 0;
    if (is_by_spim && (send || receive)) {
        run_spim(send ? send : &spare, send ? size : 0, receive ? receive : &spare,
                 receive ? size : 0);
        return;
    }
    for (uint32_t i = 0; i < size; i++) {
        if (is_by_spim)
            run_spim(&spare, 0, &spare, 1);
        else
            *(receive ? &receive[i] : &spare) = exchange_slowly(send ? send[i] : 0xFF);
    }
}

static void spi_set_fast(bool is_fast)
{
    is_by_spim = is_fast;
    if (is_fast)
        *reg(SPIM00 + SPIM_ERRATUM_57) = 2;
    *reg(SPIM00 + ENABLE) = is_fast ? SPIM_ENABLED : 0;
}

static void spi_select(bool is_selected)
{
    pin_write(PIN_SD_CS, !is_selected);
}

static void spi_yield(bool may_sleep)
{
    clock_feed_watchdog();
    if (may_sleep)
        cpu_sleep();
}

const sd_bus *spi_start(void)
{
    static const sd_bus bus = {spi_set_fast, spi_select, spi_transfer, clock_now_us, spi_yield};
    pin_set_up(PIN_SD_CS, PIN_OUTPUT, true);
    pin_set_up(PIN_SD_SCK, PIN_STRONG_OUTPUT, false);
    pin_set_up(PIN_SD_MOSI, PIN_STRONG_OUTPUT, true);
    pin_set_up(PIN_SD_MISO, PIN_PULLED_UP_INPUT, false);
    *reg(SPIM00 + SPIM_PSEL_SCK) = PIN_SD_SCK;
    *reg(SPIM00 + SPIM_PSEL_MOSI) = PIN_SD_MOSI;
    *reg(SPIM00 + SPIM_PSEL_MISO) = PIN_SD_MISO;
    *reg(SPIM00 + SPIM_PRESCALER) = DIVISOR;
    *reg(SPIM00 + SPIM_CSNDUR) = DIVISOR / 2 + 1; /* for erratum 8 */
    *reg(SPIM00 + SPIM_CONFIG) = 0;
    *reg(SPIM00 + SPIM_ORC) = 0xFF;
    return &bus;
}
