#include "raster/lettering.h"

#include "support/drawing.h"

enum { SIDE = 400, WHITE = 0xFFFF, PAPER = 0x07E0 };

/* A square ring: curves outside, with only control points at the corners, and lines inside. */
static const uint8_t RING[] = {50,   0,  0x80 | 100, 0,  0x80 | 100, 100, 0x80, 100, 0x80,
                               0x80, 30, 30,         30, 70,         70,  70,   70,  0x80 | 30};
static const obc_outline GLYPH = {RING, 9, {{-50, -50}, {50, 50}}, 0, 100};

/* Each quarter is the parabola sqrt(u) + sqrt(v) = 1, measured from its corner. */
static bool is_inked(double x, double y)
{
    const double u = 1 - fabs(x) / 50;
    const double v = 1 - fabs(y) / 50;
    return u >= 0 && v >= 0 && sqrt(u) + sqrt(v) >= 1 && fmax(fabs(x), fabs(y)) > 20;
}

static void draw_glyph(frame *target, obc_glyph_place place, int32_t halo_px, int32_t band_px)
{
    static obc_lettering_memory memory;
    obc_lettering sheet = obc_lettering_in(&memory);
    sheet.most_rows = MIN(band_px + 2 * halo_px, sheet.most_rows);
    obc_canvas canvas;
    obc_canvas_init(&canvas, &target->surface, SIDE, SIDE);
    obc_canvas_set_color(&canvas, PAPER);
    obc_canvas_clear(&canvas);
    obc_lettering_draw(&sheet, &canvas, &GLYPH, place, (obc_lettering_colors){0, WHITE, halo_px});
}

TEST(a_glyph_covers_what_its_curves_enclose_in_any_windows)
{
    frame whole = frame_new(SIDE, SIDE);
    frame banded = frame_new(SIDE, SIDE);
    for (int round = 0; round < 30; round++) {
        const double size = random_in(10, 150) / 100.0;
        const double angle = random_in(0, 628) / 100.0;
        const obc_glyph_place place = {
            {random_in(200 * 256, 270 * 256), random_in(150 * 256, 250 * 256)},
            {(int32_t)(size * cos(angle) * 65536), (int32_t)(size * sin(angle) * 65536)}};
        const int32_t halo_px = random_in(1, OBC_MAX_HALO_PX);
        draw_glyph(&whole, place, halo_px, SIDE);
        draw_glyph(&banded, place, halo_px, random_in(1, 20));
        ck_assert_uint_eq(count_differences(&whole, &banded), 0);

        for (int32_t i = SIDE; i < SIDE * (SIDE - 1); i++) {
            const int32_t row = i / SIDE;
            int inked = 0;
            for (int corner = 0; corner < 4; corner++) {
                const double x =
                    (i % SIDE + (corner & 1 ? 1.2 : -0.2) - place.pen_q8.x / 256.0) / size;
                const double y = (row + (corner & 2 ? 1.2 : -0.2) - place.pen_q8.y / 256.0) / size;
                inked += is_inked(x * cos(angle) + y * sin(angle), x * sin(angle) - y * cos(angle));
            }
            const obc_rgb565 *at = &whole.pixels[i];
            require(inked < 4 || *at == 0 || size < 0.4, "round %d: pixel %d is not inked", round,
                    i);
            require(inked > 0 || *at != 0, "round %d: pixel %d is inked", round, i);
            require(*at != 0 || (at[-1] != PAPER && at[1] != PAPER && at[-SIDE] != PAPER &&
                                 at[SIDE] != PAPER),
                    "round %d: pixel %d has no halo", round, i);
        }
    }
}
