#include "obc/display.h"
#include "display/memory_panel.h"
#include "display/row_hash.h"
#include "obc/st7789.h"
#include "render/overlay.h"
#include "support/drawing.h"

enum { WIDTH = 240, HEIGHT = 320, BULGE_565 = 0x03E0, BULGE_222 = 0x04 };

static uint8_t pixels[WIDTH * HEIGHT];
static uint8_t shown[WIDTH * HEIGHT];
static obc_row_state rows[HEIGHT];

static obc_frame frame_in(uint8_t *memory, int32_t width)
{
    obc_frame made;
    obc_surface_init(&made, OBC_PIXELS_RGB222, memory, width, HEIGHT);
    return made;
}

static void check_panel(int32_t width, uint32_t held_ms)
{
    for (int32_t y = 0; y < HEIGHT; y++) {
        const double rise = 1 - pow((y + 0.5 - HEIGHT / 2.0) / 55, 2);
        const int32_t depth =
            rise > 0 && held_ms > 0 ? (int32_t)(7 * rise * MIN(held_ms, 500) / 500 + 0.75) : 0;
        const size_t start = (size_t)y * (size_t)width;
        require(memcmp(shown + start, pixels + start, (size_t)(width - depth)) == 0,
                "row %d is out of date", y);
        for (int32_t x = width - depth; x < width; x++)
            require(shown[y * width + x] == BULGE_222, "no bulge at %d, %d", x, y);
    }
}

typedef struct {
    obc_presenter panel;
    bool fails;
} spy;

static bool watch_push(void *context, const obc_push *push)
{
    const spy *watcher = context;
    for (obc_row_span span = {0}; obc_push_next_span(push, &span);) {
        for (int32_t row = span.first_row; row < span.first_row + span.row_count; row++)
            require(push->is_composited || push->rows[row].bulge_px == 0, "the bulge flashes off");
    }
    return !watcher->fails && watcher->panel.push(watcher->panel.context, push);
}

typedef enum { RIDING, ZOOMING, STILL, HOLDING, RIDING_AND_HOLDING, SCENE_COUNT } activity;

TEST(the_panel_equals_the_frame_and_the_bulge_after_10000_presents)
{
    static obc_renderer renderer;
    static uint8_t before[WIDTH * HEIGHT];
    const obc_scene *map = &map_of_sample()->map.scene;
    const obc_frame resident = frame_in(pixels, WIDTH);
    obc_frame panel = frame_in(shown, WIDTH);
    spy watcher = {obc_memory_panel_presenter(&panel), false};
    obc_display display;
    ck_assert_int_eq(obc_display_init(&display, &resident, rows,
                                      (obc_presenter){watch_push, &watcher}, BULGE_565),
                     OBC_OK);

    obc_camera camera =
        camera_at(60.17, 24.944, 0.6F, 0, &(frame){.width = WIDTH, .height = HEIGHT});
    obc_overlay overlay = {.rider = {OBC_RIDER_MOVING, {24944000, 60170000}, 0}, .shows_hud = true};
    activity doing = RIDING;
    uint32_t held_ms = 0;
    for (int32_t step = 0; step < 10000; step++) {
        doing = step > 0 && step % 25 == 0 ? (activity)random_in(0, SCENE_COUNT - 1) : doing;
        const uint32_t held_before = held_ms;
        held_ms = doing >= HOLDING ? (held_ms + 30) % 700 : 0;
        const bool redraws = doing != HOLDING && (doing != STILL || step % 5 == 0);
        if (doing == RIDING || doing == RIDING_AND_HOLDING)
            overlay.rider.position_udeg = (obc_point){24944000 + step % 900, 60170000 + step % 500};
        camera.heading_mdeg += doing == RIDING && step % 9 == 0 ? 7000 : 0;
        camera.mpp = doing == ZOOMING ? 0.2F * powf(1.2F, (float)(step % 14)) : camera.mpp;
        memcpy(before, pixels, sizeof pixels);
        if (redraws && obc_render(&renderer, map, &camera, OBC_MODE_BUDGET, &resident) == OBC_OK)
            obc_overlay_draw(&renderer, &overlay, &resident);

        uint32_t changed = 0;
        for (size_t y = 0; y < HEIGHT; y++)
            changed += memcmp(before + y * WIDTH, pixels + y * WIDTH, WIDTH) != 0;
        memcpy(before, pixels, sizeof pixels);
        watcher.fails = step % 97 == 3;
        const bool arrived = (redraws ? obc_display_present : obc_display_hold)(&display, held_ms);
        watcher.fails = false;
        require(arrived || obc_display_hold(&display, held_ms), "the second try failed");
        check_panel(WIDTH, held_ms);
        require(memcmp(before, pixels, sizeof pixels) == 0, "the frame was written to");
        require(step == 0 || held_ms + held_before > 0 || display.rows_sent == changed,
                "%u rows for %u", display.rows_sent, changed);
        require(redraws || display.rows_sent <= 110, "a hold sent %u rows", display.rows_sent);
    }
}

TEST(every_change_of_one_pixel_changes_its_rows_hash)
{
    const obc_frame resident = frame_in(pixels, WIDTH);
    for (int32_t row = 0; row < HEIGHT; row++) {
        uint8_t *line = pixels + (size_t)row * WIDTH;
        for (size_t x = 0; x < WIDTH; x++)
            line[x] = (uint8_t)(row < 64 ? row : random_in(0, 63));
        const uint32_t hash = obc_row_hash(&resident, row);
        for (size_t change = 0; change < (size_t)WIDTH * 63; change++) {
            line[change / 63] ^= (uint8_t)(change % 63 + 1);
            require(obc_row_hash(&resident, row) != hash, "row %d, change %zu", row, change);
            line[change / 63] ^= (uint8_t)(change % 63 + 1);
        }
    }
}

/* The controller, as its command set describes it. */
typedef struct {
    bool is_twelve_bit;
    int32_t window[2][2]; /* the first and last column, and row */
    int32_t width;
    size_t writes;
} controller;

enum { FIRST_COLUMN = 35, FIRST_ROW = 0 };

static bool receive(void *context, uint8_t command, const uint8_t *data, uint32_t size)
{
    controller *chip = context;
    if (command == 0x3A) {
        chip->is_twelve_bit = size == 1 && (data[0] & 7) == 3;
    } else if (command == 0x2A || command == 0x2B) {
        require(size == 4, "a window of %u bytes", size);
        chip->window[command - 0x2A][0] = data[0] << 8 | data[1];
        chip->window[command - 0x2A][1] = data[2] << 8 | data[3];
    } else {
        require(command == 0x2C && chip->is_twelve_bit, "command %02x", command);
        const int32_t columns = chip->window[0][1] - chip->window[0][0] + 1;
        const int32_t count = columns * (chip->window[1][1] - chip->window[1][0] + 1);
        require((int32_t)size == (count * 3 + 1) / 2, "%u bytes for %d pixels", size, count);
        for (int32_t nibble = 0; nibble < count * 3; nibble++) {
            const int32_t value = data[nibble / 2] >> (nibble % 2 ? 0 : 4) & 15;
            const int32_t x = chip->window[0][0] + nibble / 3 % columns - FIRST_COLUMN;
            uint8_t *dot =
                &shown[(chip->window[1][0] + nibble / 3 / columns - FIRST_ROW) * chip->width + x];
            require(value % 5 == 0, "%d is none of the four levels", value);
            *dot = (uint8_t)((*dot << 2 | value / 5) & 63);
        }
        chip->writes++;
    }
    return true;
}

static const int32_t PANEL_WIDTHS[] = {240, 135};

TEST_EACH(the_st7789s_byte_stream_gives_back_the_frame, PANEL_WIDTHS)
{
    const int32_t width = PANEL_WIDTHS[_i];
    const obc_frame resident = frame_in(pixels, width);
    const uint32_t band_bytes = (uint32_t)OBC_ST7789_BAND_BYTES(width, 1) * 14;
    controller chip = {.width = width};
    obc_st7789 panel;
    obc_display display;
    obc_st7789_init(&panel, receive, &chip, keep(g_malloc(band_bytes), g_free), band_bytes);
    panel.first_column = FIRST_COLUMN;
    ck_assert(obc_st7789_start(&panel));
    obc_display_init(&display, &resident, rows, obc_st7789_presenter(&panel), BULGE_565);
    for (uint32_t round = 0; round < 40; round++) {
        for (int32_t i = round == 0 ? WIDTH * HEIGHT : 90; i > 0; i--)
            pixels[random_in(0, width * HEIGHT - 1)] = (uint8_t)random_in(0, 63);
        ck_assert(obc_display_present(&display, round % 8 * 80));
        check_panel(width, round % 8 * 80);
        require(round > 0 || chip.writes == 23, "%zu bands", chip.writes);
    }
}
