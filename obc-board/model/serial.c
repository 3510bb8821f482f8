/* The two UARTEs and the SPIM, which share the layout of their DMA. */
#include "base/checksum.h"
#include "model/machine.h"

enum {
    SHORTS = 0x200,
    ENABLE = 0x500,
    PSEL = 0x600,
    RX_PTR = 0x704,
    RX_MAXCNT = 0x708,
    TX_PTR = 0x73C,
    TX_MAXCNT = 0x740,

    UARTE_RX_START = 0x028,
    UARTE_TX_START = 0x050,
    UARTE_RX_END = 0x14C,
    UARTE_TX_END = 0x168,
    UARTE_BAUD = 0x524,
    UARTE_CONFIG = 0x56C,
    UARTE_PSEL_TXD = 0x604,
    UARTE_PSEL_RXD = 0x60C,
    UARTE_RESTARTS_RX = 1 << 5,

    SPIM_START = 0x000,
    SPIM_END = 0x108,
    SPIM_PRESCALER = 0x52C,
    SPIM_CONFIG = 0x554,
    SPIM_CSNDUR = 0x5B0,
    SPIM_ORC = 0x5C0,
    SPIM_ERRATUM_57 = 0xC04,
    SPIM_ERRATUM_55 = 0xC80,
    SPIM_ERRATUM_8 = 0xC84,
};

static void expect(board *kit, const peripheral *block, bool holds, const char *otherwise)
{
    if (!holds)
        violation(kit, "%s: %s", peripheral_name(block), otherwise);
}

static void expect_pin(board *kit, const peripheral *block, uint32_t offset, uint32_t port,
                       uint32_t number, bool is_output)
{
    expect(kit, block, REG(block, offset) == (port << 5 | number),
           "PSEL does not name the pin that is wired");
    expect(kit, block,
           is_output ? pin_is_output(kit, port, number) : pin_is_input(kit, port, number),
           "one of its pins is not set up");
}

static void check_pin_choice(board *kit, const peripheral *block, uint32_t offset)
{
    expect(kit, block, offset - PSEL >= 0x20 || !REG(block, ENABLE), "PSEL was set after ENABLE");
}

static uint32_t baud_of(const peripheral *uart)
{
    static const uint32_t rates[][2] = {
        {0x00275000, 9600}, {0x009D0000, 38400}, {0x01D60000, 115200}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        if (rates[i][0] == REG(uart, UARTE_BAUD))
            return rates[i][1];
    }
    return 0;
}

static void write_uarte(board *kit, peripheral *uart, uint32_t offset, uint32_t value)
{
    (void)value;
    check_pin_choice(kit, uart, offset);
    if (offset != UARTE_RX_START && offset != UARTE_TX_START)
        return;
    const bool is_console = uart->id == UARTE_20;
    expect(kit, uart, REG(uart, ENABLE) == 8, "it was started without being enabled");
    expect(kit, uart, REG(uart, UARTE_CONFIG) == 0x1000, "it is not set to 8N1");
    expect(kit, uart, is_console ? baud_of(uart) == 115200 : baud_of(uart) > 0, "wrong baud rate");
    if (offset == UARTE_RX_START) {
        expect_pin(kit, uart, UARTE_PSEL_RXD, 1, is_console ? 17 : 5, false);
        expect(kit, uart, REG(uart, RX_MAXCNT) == 1, "only single bytes are modelled");
        uart->is_running = true;
    } else if (!kit->violation) {
        expect_pin(kit, uart, UARTE_PSEL_TXD, 1, 16, true);
        expect(kit, uart, kit->alarms[ALARM_CONSOLE_TX] == NEVER, "it was still sending");
        set_alarm(kit, ALARM_CONSOLE_TX,
                  kit->now + REG(uart, TX_MAXCNT) * (10 * CYCLES_PER_SECOND / 115200));
    }
}

static void read_uarte(board *kit, peripheral *uart, uint32_t offset)
{
    if (offset == UARTE_TX_END && !REG(uart, offset))
        skip_to_alarm(kit, ALARM_CONSOLE_TX);
}

void uarte_on_sent(board *kit, alarm_id alarm)
{
    (void)alarm;
    peripheral *uart = &kit->blocks[UARTE_20];
    const uint8_t *bytes = dma_buffer(kit, uart, TX_PTR);
    if (bytes)
        g_string_append_len(kit->console_out, (const char *)bytes, REG(uart, TX_MAXCNT));
    raise_event(kit, uart, UARTE_TX_END);
}

/* At the wrong baud rate, any byte arrives as noise. */
void uarte_on_byte(board *kit, alarm_id alarm)
{
    peripheral *uart = &kit->blocks[alarm == ALARM_CONSOLE_RX ? UARTE_20 : UARTE_21];
    serial_line *line = alarm == ALARM_CONSOLE_RX ? &kit->console_in : &kit->gps_in;
    const uint8_t byte = (uint8_t)line->bytes->str[line->sent++];
    if (line->sent < line->bytes->len)
        set_alarm(kit, alarm, kit->now + 10 * CYCLES_PER_SECOND / line->baud);
    uint8_t *buffer = uart->is_running ? dma_buffer(kit, uart, RX_PTR) : NULL;
    if (!buffer)
        return;
    *buffer = baud_of(uart) == line->baud ? byte : (uint8_t)obc_scramble((uint32_t)kit->now);
    uart->is_running = REG(uart, SHORTS) & UARTE_RESTARTS_RX;
    raise_event(kit, uart, UARTE_RX_END);
}

static uint32_t transfer_bytes(const peripheral *spim)
{
    return MAX(REG(spim, TX_MAXCNT), REG(spim, RX_MAXCNT));
}

static void start_spim(board *kit, peripheral *spim)
{
    const uint32_t divisor = REG(spim, SPIM_PRESCALER);
    expect(kit, spim, REG(spim, ENABLE) == 7, "it was started without being enabled");
    expect(kit, spim, REG(spim, SPIM_CONFIG) == 0, "the card needs mode 0");
    expect(kit, spim, divisor % 2 == 0 && divisor >= 4 && divisor <= 126, "impossible divisor");
    expect(kit, spim, REG(spim, SPIM_ERRATUM_55) == 0x82, "errata 55 and 69 are not handled");
    expect(kit, spim, REG(spim, SPIM_ERRATUM_8) == 0x82 && REG(spim, SPIM_CSNDUR) > divisor / 2,
           "erratum 8 is not handled");
    expect_pin(kit, spim, PSEL, 2, 6, true);
    expect_pin(kit, spim, PSEL + 4, 2, 8, true);
    expect_pin(kit, spim, PSEL + 8, 2, 9, false);
    set_alarm(kit, ALARM_SPIM, kit->now + (uint64_t)transfer_bytes(spim) * 8 * divisor);
}

static void write_spim(board *kit, peripheral *spim, uint32_t offset, uint32_t value)
{
    check_pin_choice(kit, spim, offset);
    expect(kit, spim, kit->alarms[ALARM_SPIM] == NEVER, "it was changed during a transfer");
    if (offset == ENABLE && value)
        expect(kit, spim, REG(spim, SPIM_ERRATUM_57) == 2, "erratum 57 is not handled");
    if (offset == SPIM_START)
        start_spim(kit, spim);
}

static void read_spim(board *kit, peripheral *spim, uint32_t offset)
{
    if (offset == SPIM_END && !REG(spim, offset))
        skip_to_alarm(kit, ALARM_SPIM);
}

void spim_on_done(board *kit, alarm_id alarm)
{
    (void)alarm;
    peripheral *spim = &kit->blocks[SPIM_00];
    const uint8_t *send = dma_buffer(kit, spim, TX_PTR);
    uint8_t *receive = dma_buffer(kit, spim, RX_PTR);
    const uint32_t divisor = REG(spim, SPIM_PRESCALER);
    const double clock_hz = (double)CYCLES_PER_SECOND / divisor;
    for (uint32_t i = 0; send && receive && i < transfer_bytes(spim); i++) {
        const uint8_t answer = sd_card_output(&kit->card);
        sd_card_input(&kit->card, i < REG(spim, TX_MAXCNT) ? send[i] : (uint8_t)REG(spim, SPIM_ORC),
                      clock_hz, &kit->violation);
        if (i < REG(spim, RX_MAXCNT))
            receive[i] = answer;
    }
    raise_event(kit, spim, SPIM_END);
}

static const register_run UARTE_REGISTERS[] = {
    {UARTE_RX_START, 1},
    {UARTE_TX_START, 1},
    {UARTE_RX_END, 1},
    {UARTE_TX_END, 1},
    {SHORTS, 1},
    {ENABLE, 1},
    {UARTE_BAUD, 1},
    {UARTE_CONFIG, 1},
    {UARTE_PSEL_TXD, 1},
    {UARTE_PSEL_RXD, 1},
    {RX_PTR, 2},
    {TX_PTR, 2},
    {0, 0},
};
static const register_run SPIM_REGISTERS[] = {
    {SPIM_START, 1},      {SPIM_END, 1},        {ENABLE, 1}, {SPIM_PRESCALER, 1}, {SPIM_CONFIG, 1},
    {SPIM_CSNDUR, 1},     {SPIM_ORC, 1},        {PSEL, 3},   {RX_PTR, 2},         {TX_PTR, 2},
    {SPIM_ERRATUM_57, 1}, {SPIM_ERRATUM_55, 2}, {0, 0},
};

const peripheral_kind UARTE_KIND = {UARTE_REGISTERS, write_uarte, read_uarte};
const peripheral_kind SPIM_KIND = {SPIM_REGISTERS, write_spim, read_spim};
