/* The FLPR's program: it clocks rows of the frame into the LS021B7DD02.
 *
 * Every wait is counted in instructions, as if each took one cycle, so on the chip it can only be
 * longer. */
#include "nrf54lm20/flpr/mailbox.h"
#include "nrf54lm20/pins.h"

#define CYCLES(ns) (((ns)*128 + 999) / 1000)

/* Sharp's limits. */
enum {
    DATA_SETUP_NS = 335,
    DATA_HOLD_NS = 335,
    GCK_TO_GEN_NS = 16370,
    GEN_HIGH_NS = 24560,
    GEN_TO_GCK_NS = 16370,
    GCK_SKIP_NS = 1000,
    FRAME_LEAD_NS = 10000,
};

/* If the picture is shifted on a real panel, these are what to change: see docs/device.md. */
enum { LEADING_GCK_PERIODS = 2, TRAILING_GCK_PERIODS = 6, LEADING_EDGES = 0, TRAILING_EDGES = 4 };

enum {
    DATA_EDGES = FLPR_COLUMNS / 2,
    PIXEL_PINS = (1 << PIXEL_PIN_COUNT) - 1,
    PACKING_CYCLES = 8, /* at the least, between an edge and the next data */
    TURN_CYCLES = 32,
};

_Static_assert(PIN_R0 == PIN(2, 0) && LEADING_EDGES % 2 == 0, "the pixel bus is as packed here");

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

static void send_empty_edges(uint32_t count)
{
    for (uint32_t edge = 0; edge < count; edge++) {
        SPEND(PACKING_CYCLES);
        put_data(0);
        pin_write(PIN_BCK, edge % 2 == 0);
        pin_write(PIN_BSP, false);
        SPEND(CYCLES(DATA_HOLD_NS));
    }
}

/* Both edges of BCK take data, and BSP falls after the first. */
static void shift_plane(const uint8_t *pixels, uint32_t shift)
{
    pin_write(PIN_BSP, true);
    send_empty_edges(LEADING_EDGES);
    for (uint32_t edge = 0; edge < DATA_EDGES; edge += 2, pixels += 4) {
        put_data(pack(pixels, shift));
        pin_write(PIN_BCK, true);
        if (edge == 0)
            pin_write(PIN_BSP, false);
        SPEND(CYCLES(DATA_HOLD_NS) - PACKING_CYCLES);
        put_data(pack(pixels + 2, shift));
        pin_write(PIN_BCK, false);
        SPEND(CYCLES(DATA_HOLD_NS) - PACKING_CYCLES);
    }
    send_empty_edges(TRAILING_EDGES);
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
        pin_write(PIN_GSP, false);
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

static void scan(void)
{
    pin_write(PIN_INTB, true);
    wait(CYCLES(FRAME_LEAD_NS));
    pin_write(PIN_GSP, true);
    wait(CYCLES(FRAME_LEAD_NS));
    skip_rows(LEADING_GCK_PERIODS);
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
