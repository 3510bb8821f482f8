/* Each shape is compared with a plain version that tests every pixel's centre in floating point. */
#include "raster/dash.h"
#include "raster/fill.h"
#include "raster/stroke.h"
#include "support/drawing.h"

enum { SIDE = 64, INK = 0xABCD, MAX_POINTS = 2000 };

static obc_fill_scratch scratch;
static obc_point points[MAX_POINTS];
static uint8_t marks[MAX_POINTS];

static obc_canvas blank(frame *target)
{
    obc_canvas canvas;
    obc_canvas_init(&canvas, &target->surface, target->width, target->height);
    obc_canvas_set_color(&canvas, 0);
    obc_canvas_clear(&canvas);
    obc_canvas_set_color(&canvas, INK);
    return canvas;
}

static obc_path random_path(uint32_t count, int32_t reach_subpx)
{
    for (uint32_t i = 0; i < count; i++) {
        points[i] = (obc_point){SIDE * 8 + random_in(-reach_subpx, reach_subpx),
                                SIDE * 8 + random_in(-reach_subpx, reach_subpx)};
        marks[i] = 0;
    }
    return (obc_path){points, marks, count};
}

static double distance_px(obc_point a, obc_point b, int32_t column, int32_t row)
{
    const double x = column * 16.0 + 8 - a.x;
    const double y = row * 16.0 + 8 - a.y;
    const double dx = (double)b.x - a.x;
    const double dy = (double)b.y - a.y;
    const double along = CLAMP((x * dx + y * dy) / fmax(dx * dx + dy * dy, 1), 0, 1);
    return hypot(x - along * dx, y - along * dy) / 16;
}

static void check_fill(const frame *target, obc_path rings, double tolerance_px)
{
    for (int32_t at = 0; at < SIDE * SIDE; at++) {
        const double x = at % SIDE * 16 + 8;
        const double y = floor((double)at / SIDE) * 16 + 8;
        bool is_inside = false;
        bool is_on_edge = false;
        for (uint32_t i = 0, start = 0; i < rings.count; i++) {
            const bool is_last = i + 1 == rings.count || marks[i];
            const obc_point a = points[i];
            const obc_point b = points[is_last ? start : i + 1];
            start = is_last ? i + 1 : start;
            if ((a.y > y) != (b.y > y) &&
                a.x + (y - a.y) * ((double)b.x - a.x) / ((double)b.y - a.y) <= x)
                is_inside = !is_inside;
            is_on_edge = is_on_edge || distance_px(a, b, at % SIDE, at / SIDE) < tolerance_px;
        }
        require(is_on_edge || is_inside == (target->pixels[at] == INK), "pixel %d of a ring of %u",
                at, rings.count);
    }
}

TEST(fill_follows_the_even_odd_rule)
{
    frame target = frame_new(SIDE, SIDE);
    for (int32_t round = 0; round < 400; round++) {
        const obc_canvas canvas = blank(&target);
        const bool is_far = round % 2;
        const obc_path rings =
            random_path((uint32_t)random_in(3, 14), is_far ? 1 << random_in(10, 29) : 700);
        marks[random_in(0, 13)] = OBC_MARK_RING_END;
        obc_fill_polygon(&canvas, &scratch, rings);
        check_fill(&target, rings, is_far ? 0.15 : 0.002);
    }
}

TEST(no_row_is_skipped_for_too_many_crossings)
{
    frame target = frame_new(SIDE, SIDE);
    const obc_canvas canvas = blank(&target);
    const obc_path rings = random_path(MAX_POINTS, 600);
    obc_fill_polygon(&canvas, &scratch, rings);
    check_fill(&target, rings, 0.002);
    ck_assert_uint_gt(count_color(&target, INK), SIDE * SIDE / 3);
}

TEST(a_parallelogram_has_the_general_fillers_pixels)
{
    frame fast = frame_new(SIDE, SIDE);
    frame plain = frame_new(SIDE, SIDE);
    for (int32_t round = 0; round < 20000; round++) {
        const int32_t reach = 1 << random_in(1, 9);
        const obc_point c = {random_in(0, SIDE * 16), random_in(0, SIDE * 16)};
        const obc_point u = {random_in(-reach, reach), random_in(-reach, reach)};
        const obc_point v = {random_in(-100, 100), random_in(-100, 100)};
        const obc_point corners[] = {
            c, {c.x + u.x, c.y + u.y}, {c.x + u.x + v.x, c.y + u.y + v.y}, {c.x + v.x, c.y + v.y}};
        const obc_canvas fast_canvas = blank(&fast);
        const obc_canvas plain_canvas = blank(&plain);
        obc_fill_parallelogram(&fast_canvas, c, u, v);
        obc_fill_polygon(&plain_canvas, &scratch, (obc_path){corners, marks, 4});
        require(memcmp(fast.pixels, plain.pixels, sizeof(obc_rgb565) * SIDE * SIDE) == 0,
                "round %d", round);
    }
}

TEST(a_stroke_is_all_within_half_its_width)
{
    frame target = frame_new(SIDE, SIDE);
    for (int32_t round = 0; round < 600; round++) {
        const obc_canvas canvas = blank(&target);
        const obc_path line =
            random_path((uint32_t)random_in(2, 6), 1 << random_in(4, round % 4 ? 10 : 20));
        obc_pen pen;
        obc_pen_init(&pen, &canvas, random_in(2, round % 8 ? 14 : OBC_MAX_PEN_PX));
        obc_stroke_line(&pen, &line, OBC_CAP_ROUND);
        for (int32_t at = 0; at < SIDE * SIDE; at++) {
            double outside = INFINITY;
            for (uint32_t i = 1; i < line.count; i++)
                outside =
                    fmin(outside, distance_px(points[i - 1], points[i], at % SIDE, at / SIDE) -
                                      pen.width_px / 2.0);
            require(fabs(outside) < 0.15 || (outside < 0) == (target.pixels[at] == INK),
                    "round %d, %g px out", round, outside);
        }
    }
}

static void erase_connected(frame *target, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || pixel(target, x, y) != INK)
        return;
    target->pixels[y * SIDE + x] = 0;
    for (int32_t i = 0; i < 9; i++)
        erase_connected(target, x + i % 3 - 1, y + i / 3 - 1);
}

TEST(a_hairline_has_no_gap_and_stays_on_its_line)
{
    frame target = frame_new(SIDE, SIDE);
    for (int32_t round = 0; round < 30000; round++) {
        const obc_canvas canvas = blank(&target);
        const obc_path line = random_path((uint32_t)random_in(2, 5), 1 << random_in(4, 8));
        /* Vertices on the pixels' centres, sides and corners are where ties happen. */
        for (uint32_t i = 0; round % 2 && i < line.count; i++)
            points[i] = (obc_point){points[i].x & ~3, points[i].y & ~3};
        obc_pen pen;
        obc_pen_init(&pen, &canvas, 1);
        obc_stroke_line(&pen, &line, OBC_CAP_ROUND);

        int32_t first = -1;
        for (int32_t at = 0; at < SIDE * SIDE; at++) {
            if (target.pixels[at] != INK)
                continue;
            first = first < 0 ? at : first;
            double nearest = INFINITY;
            for (uint32_t i = 1; i < line.count; i++)
                nearest =
                    fmin(nearest, distance_px(points[i - 1], points[i], at % SIDE, at / SIDE));
            require(nearest < 0.51, "round %d strays %g px", round, nearest);
        }
        require(first >= 0 || hypot(points[0].x - points[1].x, points[0].y - points[1].y) < 24,
                "round %d is blank", round);
        erase_connected(&target, first % SIDE, first / SIDE);
        require(count_color(&target, INK) == 0, "round %d has a gap", round);
    }
}

TEST(dashes_have_their_rhythm_and_butt_ends)
{
    frame target = frame_new(SIDE, SIDE);
    for (int32_t width = 1; width <= 4; width++) {
        const obc_canvas canvas = blank(&target);
        obc_pen pen;
        obc_dasher dasher;
        obc_pen_init(&pen, &canvas, width);
        obc_dash_init(&dasher, &pen, 5, 3);
        obc_dash_move_to(&dasher, (obc_point){-8000 * 16, 324}, 0);
        obc_dash_line_to(&dasher, (obc_point){30 * 16, 324}, UINT64_C(8030) * 16);
        obc_dash_line_to(&dasher, (obc_point){9000 * 16, 324}, UINT64_C(17000) * 16);
        for (int32_t x = 0; x < SIDE; x++)
            ck_assert_int_eq(pixel(&target, x, 20) == INK, x % 8 < 5);
        ck_assert_uint_eq(count_color(&target, INK), (size_t)(SIDE / 8 * 5 * width));
    }
}

TEST(dots_on_a_diagonal_are_all_there)
{
    frame target = frame_new(SIDE, SIDE);
    const obc_canvas canvas = blank(&target);
    obc_pen pen;
    obc_dasher dasher;
    obc_pen_init(&pen, &canvas, 1);
    obc_dash_init(&dasher, &pen, 1, 2);
    obc_dash_move_to(&dasher, (obc_point){0, 0}, 0);
    obc_dash_line_to(&dasher, (obc_point){679, 679}, 960);
    ck_assert_uint_eq(count_color(&target, INK), 20);
}

static void store_span(void *context, int32_t x_px, int32_t y_px, int32_t length_px,
                       obc_rgb565 color)
{
    frame *target = context;
    for (int32_t i = 0; i < length_px; i++)
        target->pixels[y_px * target->width + x_px + i] = color;
}

TEST(spans_touch_their_own_bytes_in_every_format)
{
    static const uint8_t expected[3][2] = {{0x25, 0x25}, {0xCD, 0xAB}, {0xAB, 0xCD}};
    for (obc_pixel_format kind = OBC_PIXELS_RGB222; kind < OBC_PIXELS_SPANS; kind++) {
        const int32_t size = (int32_t)obc_pixel_bytes(kind);
        for (int32_t span = 0; span < 8 * 50; span++) {
            uint8_t bytes[1 + 2 * SIDE] = {0};
            obc_surface surface;
            obc_canvas canvas;
            obc_surface_init(&surface, kind, bytes + 1, SIDE, 1);
            obc_canvas_init(&canvas, &surface, SIDE, 1);
            obc_canvas_set_color(&canvas, INK);
            obc_canvas_span(&canvas, 0, span % 8, span % 8 + span / 8);
            for (int32_t i = 0; i < 2 * SIDE; i++) {
                const bool is_inside = i / size >= span % 8 && i / size < span % 8 + span / 8;
                require(bytes[1 + i] == (is_inside ? expected[kind][i % 2] : 0),
                        "byte %d of span %d", i, span);
            }
        }
    }
    frame target = frame_new(SIDE, SIDE);
    obc_surface_init_spans(&target.surface, store_span, &target, SIDE, SIDE);
    const obc_canvas canvas = blank(&target);
    obc_fill_polygon(&canvas, &scratch, random_path(9, 900));
    check_fill(&target, (obc_path){points, marks, 9}, 0.002);
}

/* The callback takes the plain path of every shape, with no vector and no unmasked store. */
TEST(every_surface_has_the_callbacks_pixels)
{
    enum { WIDTH = 200, HEIGHT = 90 };
    frame plain = frame_new(WIDTH, HEIGHT);
    obc_surface_init_spans(&plain.surface, store_span, &plain, WIDTH, HEIGHT);
    for (int32_t round = 0; round < 6000; round++) {
        const obc_pixel_format kind = (obc_pixel_format)(round % OBC_PIXELS_SPANS);
        const size_t size = obc_pixel_bytes(kind);
        const obc_box mask = round % 2 ? (obc_box){{0, 0}, {WIDTH, HEIGHT}}
                                       : (obc_box){{random_in(0, 60), random_in(0, 40)},
                                                   {random_in(61, WIDTH), random_in(41, HEIGHT)}};
        uint8_t bytes[WIDTH * HEIGHT * 2] = {0};
        obc_surface surface;
        obc_surface_init(&surface, kind, bytes + (size_t)(mask.min.y * WIDTH + mask.min.x) * size,
                         mask.max.x - mask.min.x, mask.max.y - mask.min.y);
        surface.stride_bytes = WIDTH * (uint32_t)size;
        surface.left_px = mask.min.x;
        surface.top_px = mask.min.y;
        obc_canvas canvases[2] = {blank(&plain)};
        obc_canvas_init(&canvases[1], &surface, WIDTH, HEIGHT);
        obc_canvas_set_color(&canvases[1], INK);
        canvases[1].uses_avx2 &= round % 7 > 1;

        const obc_path shape = random_path((uint32_t)random_in(3, round % 5 ? 18 : 90),
                                           1 << random_in(4, round % 11 ? 11 : 20));
        marks[random_in(0, 30)] = OBC_MARK_RING_END;
        const int32_t east_subpx = random_in(0, (WIDTH - SIDE / 2) * OBC_SUBPX);
        for (uint32_t i = 0; i < shape.count; i++)
            points[i].x += east_subpx;
        const int32_t width_px = random_in(0, 3) ? random_in(0, 2) : random_in(3, 40);
        /* The plain fill is solid, and the stencil is applied to it below. */
        uint8_t holes[8];
        const bool has_stencil = width_px == 0 && random_in(0, 1);
        for (size_t i = 0; i < sizeof holes; i++)
            holes[i] = has_stencil ? (uint8_t)random_in(0, 255) : 255;
        const obc_stencil stencil = {has_stencil ? holes : NULL, random_in(0, 1) ? 1 : 3};
        for (size_t i = 0; i < 2; i++) {
            obc_pen pen;
            obc_pen_init(&pen, &canvases[i], MAX(width_px, 1));
            if (width_px == 0)
                obc_fill_through(&canvases[i], &scratch, &shape, i ? stencil : (obc_stencil){0});
            else
                obc_stroke_line(&pen, &shape, OBC_CAP_ROUND);
        }
        for (int32_t at = 0; at < WIDTH * HEIGHT; at++) {
            const bool is_shown =
                at % WIDTH >= mask.min.x && at % WIDTH < mask.max.x && at / WIDTH >= mask.min.y &&
                at / WIDTH < mask.max.y &&
                holes[at / WIDTH / stencil.bit_px % 8] >> at % WIDTH / stencil.bit_px % 8 & 1U;
            const uint32_t expected = is_shown && plain.pixels[at] == INK ? canvases[1].pattern : 0;
            require(memcmp(bytes + (size_t)at * size, &expected, size) == 0, "round %d, pixel %d",
                    round, at);
        }
    }
}

/* These are wider than a capsule or a strip can be, and a band of one row steps along nothing. */
TEST(a_long_stroke_and_a_tall_polygon_equal_their_single_rows)
{
    enum { WIDTH = 3000, HEIGHT = 60 };
    frame whole = frame_new(WIDTH, HEIGHT);
    frame rows = frame_new(WIDTH, HEIGHT);
    for (int32_t round = 0; round < 60; round++) {
        const obc_path shape = random_path(5, 400);
        for (uint32_t i = 0; i < shape.count; i++)
            points[i].x = random_in(0, WIDTH * OBC_SUBPX);
        obc_canvas canvas = blank(&whole);
        blank(&rows);
        for (int32_t row = -1; row < HEIGHT; row++) {
            obc_surface band;
            if (row >= 0) {
                obc_surface_init(&band, rows.surface.format, rows.pixels + (size_t)row * WIDTH,
                                 WIDTH, 1);
                band.top_px = row;
                obc_canvas_init(&canvas, &band, WIDTH, HEIGHT);
                obc_canvas_set_color(&canvas, INK);
            }
            obc_pen pen;
            obc_pen_init(&pen, &canvas, 5);
            if (round % 2)
                obc_fill_polygon(&canvas, &scratch, shape);
            else
                obc_stroke_line(&pen, &shape, OBC_CAP_ROUND);
        }
        ck_assert_uint_gt(count_color(&whole, INK), 1000);
        ck_assert_uint_eq(count_differences(&whole, &rows), 0);
    }
}
