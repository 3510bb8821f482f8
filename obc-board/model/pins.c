/* The ports, what else can drive their pins, and what is wired to them. */
#include "model/machine.h"

enum {
    OUT = 0x00,
    OUTSET = 0x04,
    OUTCLR = 0x08,
    IN = 0x0C,
    DIRECTION = 0x10,
    PIN_CNF = 0x80,
    IS_OUTPUT = 1,
    INPUT_IS_OFF = 2,
    PULLS_UP = 0xC,
    HIGH_DRIVE = 0x500,
    /* The model keeps these masks of pins at offsets that the firmware cannot reach. */
    LISTENING = 0x1F0,
    PULLED_UP = 0x1F4,

    GPIOTE_SUBSCRIBE_OUT = 0x080,
    GPIOTE_CONFIG = 0x510,
    GPIOTE_CHANNELS = 8,
    DPPIC_CHEN = 0x500,
    DPPIC_CHENSET = 0x504,
    SPIM_ENABLE = 0x500,

    P1_VCOM = 22,
    P1_VB = 23,
    P1_VA = 24,
    P2_SCK = 6,
    P2_MOSI = 8,
    P2_MISO = 9,
    P2_CS = 10,
};

static const peripheral_id PORTS[] = {PORT_0, PORT_1, PORT_2};

static const struct {
    uint32_t port;
    uint32_t number;
} BUTTONS[] = {{1, 26}, {1, 9}, {1, 8}, {0, 5}};

static bool bit(uint32_t word, uint32_t number)
{
    return word >> number & 1U;
}

static uint32_t with_bit(uint32_t word, uint32_t number, bool is_set)
{
    return (word & ~(1U << number)) | (uint32_t)is_set << number;
}

bool pin_is_output(const board *kit, uint32_t port, uint32_t number)
{
    return bit(REG(&kit->blocks[PORTS[port]], DIRECTION), number);
}

bool pin_is_input(const board *kit, uint32_t port, uint32_t number)
{
    return !pin_is_output(kit, port, number) &&
           bit(REG(&kit->blocks[PORTS[port]], LISTENING), number);
}

/* A pin that nothing drives counts as low. */
static uint32_t driven_levels(const board *kit, uint32_t port)
{
    const peripheral *block = &kit->blocks[PORTS[port]];
    uint32_t levels = REG(block, OUT) & REG(block, DIRECTION);
    for (uint32_t channel = 0; port == 1 && channel < GPIOTE_CHANNELS; channel++) {
        const uint32_t config = REG(&kit->blocks[GPIOTE_20], GPIOTE_CONFIG + 4 * channel);
        if ((config & 3U) == 3 && (config >> 9 & 0xFU) == port)
            levels = with_bit(levels, config >> 4 & 31U, bit(kit->gpiote_levels, channel));
    }
    return levels;
}

static void check_com_start(board *kit)
{
    for (uint32_t number = P1_VCOM; number <= P1_VA; number++) {
        if ((REG(&kit->blocks[PORT_1], PIN_CNF + 4 * number) & HIGH_DRIVE) != HIGH_DRIVE)
            violation(kit, "COM needs pins with high drive");
    }
    if (kit->resets == 0 && !(kit->faults & BOARD_FLPR_DEAD) && !kit->panel.has_been_black)
        violation(kit, "COM started before the black frame that must follow power-on");
}

void pins_watch_com(board *kit)
{
    const uint32_t port = driven_levels(kit, 1);
    const com_levels levels = {bit(port, P1_VCOM), bit(port, P1_VB), bit(port, P1_VA)};
    if (levels.vcom && kit->com.edges == 0)
        check_com_start(kit);
    com_watch_sense(&kit->com, levels, &kit->panel, kit->now, &kit->violation);
}

/* While the SPIM is off, the firmware clocks the card by toggling these pins. */
static void clock_card(board *kit, uint32_t port)
{
    const bool is_high = bit(port, P2_SCK);
    if (is_high == kit->slow_spi.is_clock_high || REG(&kit->blocks[SPIM_00], SPIM_ENABLE))
        return;
    const uint64_t half_cycles = MAX(kit->now - kit->slow_spi.edge_at, 1);
    kit->slow_spi.is_clock_high = is_high;
    kit->slow_spi.edge_at = kit->now;
    if (is_high && kit->slow_spi.bits == 0)
        kit->slow_spi.shortest_half_cycles = NEVER;
    kit->slow_spi.shortest_half_cycles = MIN(kit->slow_spi.shortest_half_cycles, half_cycles);
    if (is_high) {
        kit->slow_spi.byte = (uint8_t)(kit->slow_spi.byte << 1 | bit(port, P2_MOSI));
    } else if (++kit->slow_spi.bits == 8) {
        kit->slow_spi.bits = 0;
        sd_card_input(&kit->card, kit->slow_spi.byte,
                      CYCLES_PER_SECOND / 2.0 / (double)kit->slow_spi.shortest_half_cycles,
                      &kit->violation);
    }
}

void pins_update(board *kit)
{
    const peripheral *port_1 = &kit->blocks[PORT_1];
    const uint32_t gate_lines = (REG(port_1, OUT) & REG(port_1, DIRECTION)) >> 10 & 0x1FU;
    const uint32_t port_2 = driven_levels(kit, 2);
    panel_sense(&kit->panel,
                (port_2 & PANEL_DATA) | bit(port_2, 7) * (uint32_t)PANEL_BCK |
                    gate_lines * PANEL_GSP,
                kit->now, &kit->violation);
    const bool is_selected = pin_is_output(kit, 2, P2_CS) && !bit(port_2, P2_CS);
    clock_card(kit, port_2);
    if (is_selected != kit->card.is_selected) {
        kit->slow_spi.bits = 0;
        sd_card_select(&kit->card, is_selected);
    }
}

static void write_port(board *kit, peripheral *block, uint32_t offset, uint32_t value)
{
    if (offset == OUT) {
        violation(kit, "%s's OUT was written, which undoes what the other processor does",
                  peripheral_name(block));
    } else if (offset == OUTSET) {
        REG(block, OUT) |= value;
    } else if (offset == OUTCLR) {
        REG(block, OUT) &= ~value;
    } else if (offset >= PIN_CNF) {
        const uint32_t number = (offset - PIN_CNF) / 4;
        REG(block, DIRECTION) = with_bit(REG(block, DIRECTION), number, value & IS_OUTPUT);
        REG(block, LISTENING) = with_bit(REG(block, LISTENING), number, !(value & INPUT_IS_OFF));
        REG(block, PULLED_UP) =
            with_bit(REG(block, PULLED_UP), number, (value & PULLS_UP) == PULLS_UP);
    }
    pins_update(kit);
    if (block->id == PORT_1 && offset < PIN_CNF && value >> P1_VCOM & 7U)
        pins_watch_com(kit);
}

static void read_port(board *kit, peripheral *block, uint32_t offset)
{
    if (offset != IN)
        return;
    const uint32_t port = PORT_0 - block->id;
    uint32_t levels = driven_levels(kit, port) | (REG(block, PULLED_UP) & ~REG(block, DIRECTION));
    for (uint32_t i = 0; i < G_N_ELEMENTS(BUTTONS); i++) {
        if (BUTTONS[i].port == port && bit(kit->buttons_down, i))
            levels = with_bit(levels, BUTTONS[i].number, false);
    }
    if (port == 2 && kit->card.image)
        levels = with_bit(levels, P2_MISO, bit(sd_card_output(&kit->card), 7 - kit->slow_spi.bits));
    REG(block, IN) = levels & REG(block, LISTENING);
}

static void write_gpiote(board *kit, peripheral *block, uint32_t offset, uint32_t value)
{
    (void)block;
    if (offset >= GPIOTE_CONFIG) {
        kit->gpiote_levels =
            with_bit(kit->gpiote_levels, (offset - GPIOTE_CONFIG) / 4, bit(value, 20));
        pins_watch_com(kit);
    }
}

static void write_dppic(board *kit, peripheral *block, uint32_t offset, uint32_t value)
{
    (void)kit;
    (void)offset;
    REG(block, DPPIC_CHEN) |= value;
}

void pins_publish(board *kit, uint32_t publish_register)
{
    const peripheral *gpiote = &kit->blocks[GPIOTE_20];
    if (!bit(publish_register, 31) || kit->faults & BOARD_DPPI_DEAD ||
        !bit(REG(&kit->blocks[DPPIC_20], DPPIC_CHEN), publish_register & 31U))
        return;
    for (uint32_t channel = 0; channel < GPIOTE_CHANNELS; channel++) {
        const uint32_t action = REG(gpiote, GPIOTE_CONFIG + 4 * channel) >> 16 & 3U;
        if (REG(gpiote, GPIOTE_SUBSCRIBE_OUT + 4 * channel) == publish_register && action != 0)
            kit->gpiote_levels =
                with_bit(kit->gpiote_levels, channel,
                         action == 3 ? !bit(kit->gpiote_levels, channel) : action == 1);
    }
    pins_watch_com(kit);
}

const peripheral_kind PORT_KIND = {(const register_run[]){{OUT, 4}, {PIN_CNF, 32}, {0, 0}},
                                   write_port, read_port};
const peripheral_kind GPIOTE_KIND = {(const register_run[]){{GPIOTE_SUBSCRIBE_OUT, GPIOTE_CHANNELS},
                                                            {GPIOTE_CONFIG, GPIOTE_CHANNELS},
                                                            {0, 0}},
                                     write_gpiote, NULL};
const peripheral_kind DPPIC_KIND = {(const register_run[]){{DPPIC_CHENSET, 1}, {0, 0}}, write_dppic,
                                    NULL};
