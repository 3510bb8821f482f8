/* The FLPR's program: it clocks rows of the frame into the LS021B7DD02.
 *
 * Every wait is counted in instructions, as if each took one cycle, so on the chip it can only be
 * longer. */
#include "nrf54lm20/mailbox.h"
#include "nrf54lm20/pins.h"

#define CYCLES(ns) (((ns)*128 + 999) / 1000)

/* These are Sharp's limits for this panel. */
enum {
    DATA_SETUP_NS = 335,
    DATA_HOLD_NS = 335,
    GCK_TO_GEN_NS = 16370,
    GEN_HIGH_NS = 24560,
    GEN_TO_GCK_NS = 16370,
    GCK_SKIP_NS = 1000,
};

/* Sharp's limits for the start of a frame are not known. Each of these is the longest that another
 * driver for this panel takes, or that a sister panel needs. */
enum {
    INTB_TO_GSP_NS = 23760,
    GSP_TO_GCK_NS = 47520,
    FIRST_GCK_HIGH_NS = 95000,
    GCK_TO_GSP_FALL_NS = 47520,
    FIRST_GCK_LOW_NS = 95000,
};

enum {
    TRAILING_GCK_PERIODS = 6,
    DATA_EDGES = FLPR_COLUMNS / 2,
    PIXEL_PINS = (1 << PIXEL_PIN_COUNT) - 1,
    PACKING_CYCLES = 8, /* the fewest that pass between an edge and the next data */
    TURN_CYCLES = 32,
};

_Static_assert(PIN_R0 == PIN(2, 0), "the pixel bus is as packed here");

/* A pixel has red in its highest bits, and the bus has it on its lowest pins. */
static uint8_t pins_by_bits[64];
static uint8_t composited[FLPR_COLUMNS];

#define SPEND(cycles) __asm__ volatile(".rept %0; nop; .endr" : : "i"(cycles) : "memory")

static void wait(uint32_t cycles)
{
    for (uint32_t turns = cycles / TURN_CYCLES + 1; turns > 0; turns--)
        SPEND(TURN_CYCLES - 2);
}

/* A call would make each edge later than it need be. */
__attribute__((always_inline)) static inline void put_data(uint32_t pins)
{
    *reg(PORT2 + GPIO_OUTSET) = pins;
    *reg(PORT2 + GPIO_OUTCLR) = pins ^ PIXEL_PINS;
    SPEND(CYCLES(DATA_SETUP_NS));
}

/* `shift` is 1 for the more significant bit of each colour, and 0 for the less. */
static inline uint32_t pack(const uint8_t *pair, uint32_t shift)
{
    return pins_by_bits[(pair[0] >> shift & 0x15U) | (pair[1] >> shift & 0x15U) << 1];
}

/* Edges are counted from 0, and the even ones rise. BSP falls after the first. */
static void send_empty_edges(uint32_t first, uint32_t end)
{
    for (uint32_t edge = first; edge < end; edge++) {
        SPEND(PACKING_CYCLES);
        put_data(0);
        pin_write(PIN_BCK, edge % 2 == 0);
        pin_write(PIN_BSP, false);
        SPEND(CYCLES(DATA_HOLD_NS));
    }
}

/* The panel takes two pixels at each edge of BCK, whether it rises or falls. */
static void shift_plane(const uint8_t *pixels, uint32_t shift)
{
    const uint32_t leading = mailbox.leading_edges;
    volatile uint32_t *const rise = reg(port_of(PIN_BCK) + GPIO_OUTSET);
    volatile uint32_t *const fall = reg(port_of(PIN_BCK) + GPIO_OUTCLR);
    volatile uint32_t *const first_edge = leading % 2 == 0 ? rise : fall;
    volatile uint32_t *const second_edge = leading % 2 == 0 ? fall : rise;
    pin_write(PIN_BSP, true);
    send_empty_edges(0, leading);
    for (uint32_t edge = 0; edge < DATA_EDGES; edge += 2, pixels += 4) {
        put_data(pack(pixels, shift));
        *first_edge = PIN_BIT(PIN_BCK);
        if (edge == 0)
            pin_write(PIN_BSP, false);
        SPEND(CYCLES(DATA_HOLD_NS) - PACKING_CYCLES);
        put_data(pack(pixels + 2, shift));
        *second_edge = PIN_BIT(PIN_BCK);
        SPEND(CYCLES(DATA_HOLD_NS) - PACKING_CYCLES);
    }
    send_empty_edges(leading, FLPR_SPARE_EDGES);
    /* If the data came last, it is still on the pins, which must be low between scans. */
    SPEND(PACKING_CYCLES);
    *reg(PORT2 + GPIO_OUTCLR) = PIXEL_PINS;
}

/* The shift itself outlasts the wait that GEN needs after an edge of GCK. */
_Static_assert(DATA_EDGES *(DATA_SETUP_NS + DATA_HOLD_NS) >= GCK_TO_GEN_NS,
               "GEN comes late enough");

static void write_plane(const uint8_t *pixels, bool is_upper)
{
    pin_write(PIN_GCK, is_upper);
    wait(CYCLES(GCK_SKIP_NS));
    shift_plane(pixels, is_upper);
    pin_write(PIN_GEN, true);
    wait(CYCLES(GEN_HIGH_NS));
    pin_write(PIN_GEN, false);
    wait(CYCLES(GEN_TO_GCK_NS));
}

static void skip_rows(uint32_t count)
{
    for (; count > 0; count--) {
        pin_write(PIN_GCK, true);
        wait(CYCLES(GCK_SKIP_NS));
        pin_write(PIN_GCK, false);
        wait(CYCLES(GCK_SKIP_NS));
    }
}

static const uint8_t *with_bulge(const uint8_t *pixels, uint32_t depth_px)
{
    if (depth_px == 0)
        return pixels;
    const uint8_t color = (uint8_t)mailbox.bulge_color;
    for (uint32_t x = 0; x < FLPR_COLUMNS; x++)
        composited[x] = x + depth_px < FLPR_COLUMNS ? pixels[x] : color;
    return composited;
}

/* The pulse on GSP spans the first period of GCK, which is much slower than a skipped row's. */
static void start_frame(void)
{
    pin_write(PIN_INTB, true);
    wait(CYCLES(INTB_TO_GSP_NS));
    pin_write(PIN_GSP, true);
    wait(CYCLES(GSP_TO_GCK_NS));
    pin_write(PIN_GCK, true);
    wait(CYCLES(FIRST_GCK_HIGH_NS));
    pin_write(PIN_GCK, false);
    wait(CYCLES(GCK_TO_GSP_FALL_NS));
    pin_write(PIN_GSP, false);
    wait(CYCLES(FIRST_GCK_LOW_NS - GCK_TO_GSP_FALL_NS));
}

static void scan(void)
{
    start_frame();
    skip_rows(mailbox.leading_periods - 1);
    for (uint32_t row = 0; row < mailbox.end_row; row++) {
        const uint32_t plan = mailbox.plan[row];
        if (plan == FLPR_ROW_CLEAN) {
            skip_rows(1);
            continue;
        }
        const uint8_t *pixels = with_bulge(mailbox.pixels + row * FLPR_COLUMNS, plan - 1);
        write_plane(pixels, true);
        write_plane(pixels, false);
    }
    skip_rows(TRAILING_GCK_PERIODS);
    pin_write(PIN_INTB, false);
}

static void fence(void)
{
    __asm__ volatile("fence" ::: "memory");
}

/* start.S jumps here. Nothing relies on memory having been cleared. */
_Noreturn void flpr_run(void);

void flpr_run(void)
{
    for (uint32_t bits = 0; bits < sizeof pins_by_bits; bits++)
        pins_by_bits[bits] = (uint8_t)(bits >> 4 | (bits & 0x0CU) | (bits & 0x03U) << 4);
    mailbox.alive = FLPR_ALIVE;
    for (uint32_t done = 0;;) {
        while (mailbox.asked == done) {
        }
        fence();
        done = mailbox.asked;
        scan();
        mailbox.done = done;
        fence();
        *reg(EGU20 + EGU_TRIGGER) = 1;
    }
}
