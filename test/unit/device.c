#include "unit/device.h"

#include "display/memory_panel.h"

app device;
uint8_t panel_pixels[APP_WIDTH_PX * APP_HEIGHT_PX];
static obc_frame panel;
GString *printed;
const char *repeated_sentence;
void (*on_tick)(void);

static panel_state poll_panel(void)
{
    return PANEL_IDLE;
}

static void write_console(const char *text, uint32_t size)
{
    g_string_append_len(printed, text, size);
}

static uint64_t now_us(void)
{
    return slot_now_us;
}

static void hear(const char *sentence)
{
    static nmea_parser parser;
    gps_fix fix;
    for (; sentence && *sentence; sentence++) {
        if (nmea_take(&parser, (uint8_t)*sentence, &fix) == NMEA_FIX)
            app_take_fix(&device, &fix);
    }
}

void wait_ms(int duration_ms)
{
    for (int ms = 0; ms < duration_ms; ms += APP_TICK_MS) {
        slot_now_us += APP_TICK_MS * UINT64_C(1000);
        if (ms % 1000 == 0)
            hear(repeated_sentence);
        if (on_tick)
            on_tick();
        app_step(&device);
    }
}

void restart(void)
{
    memset(&device, 0, sizeof device);
    printed = printed ? printed : g_string_new(NULL);
    obc_surface_init(&panel, OBC_PIXELS_RGB222, panel_pixels, APP_WIDTH_PX, APP_HEIGHT_PX);
    app_start(&device, &(app_port){obc_memory_panel_presenter(&panel), slot_open(), poll_panel,
                                   write_console, now_us, NULL});
}

void switch_on(void)
{
    card_write(CARD_FAT32);
    restart();
    wait_ms(100);
}

void ride_to(double lat, double lon, double course_deg)
{
    repeated_sentence = nmea_fix(lat, lon, course_deg);
    wait_ms(100);
}

void push(uint32_t button, int duration_ms)
{
    app_take_button(&device, button, true, slot_now_us);
    wait_ms(duration_ms);
    app_take_button(&device, button, false, slot_now_us);
    wait_ms(40);
}

void choose(uint32_t row)
{
    while (row-- > 0)
        press(BUTTON_DOWN);
    press(BUTTON_CHOOSE);
}

void choose_in_menu(uint32_t row)
{
    press(BUTTON_BACK);
    choose(row);
}

const char *ask(const char *command)
{
    g_string_truncate(printed, 0);
    for (const char *at = format("%s\r\n", command); *at && app_is_listening(&device); at++)
        app_take_console_byte(&device, (uint8_t)*at);
    wait_ms(40);
    return printed->str;
}

const char *shown_hash(void)
{
    return panel_hash(panel_pixels, APP_HEIGHT_PX);
}

void expect_map(int32_t height_px, const char *keys)
{
    expect_on_panel(panel_pixels, height_px, keys);
}
