/* The application on the desktop, over the card's model. Its pictures are held to obc-render's. */
#include "app/app.h"

#include "display/memory_panel.h"
#include "host/codec/image.h"
#include "support/sketch.h"
#include "unit/slot.h"

#define LAT 60.1725
#define LON 24.9455
#define HERE "'lat': 60.1725, 'lon': 24.9455"

static app device;
static uint8_t panel_pixels[APP_WIDTH_PX * APP_HEIGHT_PX];
static obc_frame panel;
static GString *printed;
static const char *repeated_sentence;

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

static void wait_ms(int duration_ms)
{
    for (int ms = 0; ms < duration_ms; ms += APP_TICK_MS) {
        slot_now_us += APP_TICK_MS * UINT64_C(1000);
        if (ms % 1000 == 0)
            hear(repeated_sentence);
        app_step(&device);
    }
}

static void switch_on(void)
{
    card_write(CARD_FAT32);
    printed = g_string_new(NULL);
    obc_surface_init(&panel, OBC_PIXELS_RGB222, panel_pixels, APP_WIDTH_PX, APP_HEIGHT_PX);
    app_start(&device, &(app_port){obc_memory_panel_presenter(&panel), slot_open(), poll_panel,
                                   write_console, now_us});
    wait_ms(100);
}

static void ride_to(double lat, double lon, double course_deg)
{
    repeated_sentence = nmea_fix(lat, lon, course_deg);
    wait_ms(100);
}

static void start_ride(void)
{
    card_add_sample();
    run("rm card/*.obcr");
    switch_on();
    wait_ms(3000);
    ride_to(LAT, LON, 35);
}

static void push(uint32_t button, int duration_ms)
{
    app_take_button(&device, button, true, slot_now_us);
    wait_ms(duration_ms);
    app_take_button(&device, button, false, slot_now_us);
    wait_ms(40);
}

#define press(button) push(button, 60)
#define hold(button) push(button, 600)

static const char *ask(const char *command)
{
    g_string_truncate(printed, 0);
    for (const char *at = format("%s\r\n", command); *at && app_is_listening(&device); at++)
        app_take_console_byte(&device, (uint8_t)*at);
    wait_ms(40);
    return printed->str;
}

static const char *shown_hash(void)
{
    g_auto(obc_image) image = {0};
    obc_image_from_surface(&image, &panel);
    return format("%016" G_GINT64_MODIFIER "x", obc_image_hash(&image));
}

static const char *desktop_hashes(const char *keys)
{
    write_text("cams.json", format("[{'color': 'device', %s}]", keys));
    return run("obc-render -q --cam cams.json card/Helsinki.obcm --no-png");
}

#define assert_shows(keys) assert_has(desktop_hashes("'hud': true, " keys), shown_hash())
#define RIDER "'rider': {" HERE ", 'course': 35}"

TEST(the_buttons_zoom_turn_pan_and_recentre)
{
    start_ride();
    assert_shows(HERE ", 'mpp': 2, " RIDER);
    press(0);
    assert_shows(HERE ", 'mpp': 1, " RIDER);
    press(3);
    assert_shows(HERE ", 'mpp': 1, 'heading': 35, 'anchor': [0.5, 0.75], " RIDER);
    press(3);
    press(2);
    press(2);
    assert_shows("'lat': 60.173219, 'lon': 24.9455, 'mpp': 1, 'pan': true, " RIDER);
    hold(1);
    assert_shows("'lat': 60.173219, 'lon': 24.9455, 'mpp': 2, 'pan': true, " RIDER);
    hold(2);
    assert_shows(HERE ", 'mpp': 2, " RIDER);
    hold(0);
    assert_shows(HERE ", 'mpp': 2, 'theme': 'night', " RIDER);
    hold(0);
    assert_shows(HERE ", 'mpp': 2, " RIDER);
}

TEST(a_hold_shows_its_bulge_without_drawing)
{
    start_ride();
    const uint32_t frames = device.frames_drawn;
    app_take_button(&device, 3, true, slot_now_us);
    app_step(&device);
    slot_now_us += 250000;
    app_step(&device);
    assert_shows(HERE ", 'mpp': 2, 'hold': 0.5, " RIDER);
    ck_assert_uint_eq(device.frames_drawn, frames);
}

TEST(a_parked_bicycle_draws_nothing)
{
    start_ride();
    ride_to(LAT, LON, -1);
    wait_ms(4000);
    assert_shows(HERE ", 'mpp': 2, 'rider': true");
    const uint32_t frames = device.frames_drawn;
    for (int i = 0; i < 100; i++)
        ride_to(LAT + random_in(-20, 20) / 1e6, LON + random_in(-20, 20) / 1e6, -1);
    ck_assert_uint_eq(device.frames_drawn, frames);
}

#define START "'lat': 60.167689, 'lon': 24.944071"
#define ON_ROUTE START ", 'mpp': 2, 'route': 'r.obcr', 'rider': {" START ", 'course': 35}"

TEST(a_route_is_chosen_from_the_list_and_part_of_it_skipped)
{
    card_add_sample();
    run("cp card/*.obcr r.obcr && head -c 100 r.obcr >card/Broken.obcr");
    switch_on();
    wait_ms(3000);
    ride_to(60.167689, 24.944071, 35);
    assert_has(ask("status"), "route=00000000");
    hold(3);
    assert_has(ask("status"), "mode=routes");
    press(0);
    press(2);
    assert_shows(ON_ROUTE);

    hold(2);
    assert_has(ask("status"), "mode=detour");
    press(0);
    press(2);
    assert_shows(ON_ROUTE ", 'detour': {'skip_m': [0, 300]}");
}

TEST(the_map_is_the_one_whose_mask_holds_the_rider)
{
    /* The L's box holds the other map, and its mask does not. */
    run("mkdir card");
    sketch_begin("0 0 300 300");
    sketch_way("highway=primary", "1 299, 1 1, 299 1");
    sketch_build(PLAIN_STYLE);
    run("mv sketch.obcm card/l.obcm");
    sketch_begin("100 100 600 600");
    sketch_way("highway=primary", "101 101, 599 599");
    sketch_build(PLAIN_STYLE);
    run("mv sketch.obcm card/diagonal.obcm");
    switch_on();
    ride_to(0.001, 0.2, 0);
    ck_assert_str_eq(device.files.map_entry.stem, "l");
    ride_to(0.2, 0.2, 0);
    ck_assert_str_eq(device.files.map_entry.stem, "diagonal");
    assert_has(ask("status"), "off_map=0");
    ride_to(0.55, 0.15, 0);
    assert_has(ask("status"), "off_map=1");
}

TEST(without_a_fix_the_map_can_be_browsed)
{
    card_add_sample();
    switch_on();
    const char *welcome = shown_hash();
    wait_ms(3000);
    const char *whole = shown_hash();
    ck_assert_str_ne(welcome, whole);
    press(2);
    const char *panning = shown_hash();
    press(0);
    ck_assert_str_ne(shown_hash(), panning);
    assert_has(ask("status"), "mode=pan");
    assert_has(ask("status"), "fix=0");
}

static const char *const LONG_BOUNDS[] = {"0 0 100 10", "0 0 10 100"};

TEST_EACH(without_a_fix_the_whole_map_is_shown, LONG_BOUNDS)
{
    sketch_begin(LONG_BOUNDS[_i]);
    sketch_box("natural=water", 0, 0, 100, 100);
    sketch_build(PLAIN_STYLE);
    run("mkdir -p card && cp sketch.obcm card");
    switch_on();
    wait_ms(3000);
    const obc_camera *camera = &device.renderer.viewport.camera;
    const double side_px = _i == 0 ? APP_WIDTH_PX : APP_HEIGHT_PX;
    const double share = 11132.0 / camera->mpp / side_px;
    assert_near(share, 0.75, 0.25);
}

static const struct {
    const char *change;
    const char *state;
} TROUBLES[] = {
    {"rm card/*.obcm", "card=no-map"},
    {"truncate -s 5000 card/*.obcm", "card=damaged-map"},
    {": >card/Helsinki.obcm", "card=damaged-map"},
    {"printf 'OBCM\\023' | dd of=card/Helsinki.obcm conv=notrunc", "card=unknown-map"},
    {"echo rubbish >card/a.obcm && echo rubbish >card/z.obcm", "card=ready"},
};

TEST_EACH(trouble_with_the_maps_is_named, TROUBLES)
{
    card_add_sample();
    run(TROUBLES[_i].change);
    switch_on();
    ride_to(LAT, LON, 0);
    for (uint32_t button = 0; button < APP_BUTTON_COUNT; button++)
        press(button);
    assert_has(ask("status"), TROUBLES[_i].state);
}

static const struct {
    const char *command;
    const char *reply;
} REFUSED[] = {
    {"frame lat=91 lon=0", "error missing, unknown or out of range: lat"},
    {"frame lat=60", "error missing, unknown or out of range: lon"},
    {"frame lat=60 lon=24,9", "error missing, unknown or out of range: lon"},
    {"frame lat=60 lon=24 zoom=3", "error missing, unknown or out of range: zoom"},
    {"frame lat=60 lon=24 mpp=0", "error mpp or the anchor is out of range"},
    {"frame lat=60 lon=24 mpp=0x7fc00000", "error mpp or the anchor is out of range"},
    {"frame lat=60 lon=24 route=1234", "error the card has no such route"},
    {"draw", "error the commands are"},
};

TEST_EACH(the_console_says_what_is_wrong, REFUSED)
{
    start_ride();
    assert_has(ask(REFUSED[_i].command), REFUSED[_i].reply);
    assert_has(ask(format("echo %0600d", 0)), "error the line is too long");
    assert_has(ask("echo ax\bb"), "ok ab\r\n");
}

TEST(the_console_draws_a_frame_and_a_button_takes_the_screen_back)
{
    start_ride();
    const char *reply = format("%s", ask("frame lat=60.17 lon=24.94 mpp=1.5 heading=-10.5"));
    assert_has(reply, format("ok hash=%s ", shown_hash()));
    assert_has(desktop_hashes("'lat': 60.17, 'lon': 24.94, 'mpp': 1.5, 'heading': -10.5"),
               shown_hash());
    press(0);
    assert_shows(HERE ", 'mpp': 2, " RIDER);
}

TEST(anything_may_happen_in_any_order)
{
    card_add_sample();
    switch_on();
    for (int i = 0; i < 1500; i++) {
        const int32_t event = random_in(0, 19);
        if (event < 12)
            push((uint32_t)event % APP_BUTTON_COUNT, event < 8 ? 60 : 600);
        else if (event < 16)
            ride_to(LAT + random_in(-9, 9) / 1e3, LON + random_in(-9, 9) / 1e3,
                    random_in(-90, 359));
        else if (event == 16)
            ride_to(random_in(-90, 90), random_in(-180, 180), 0);
        else if (event == 17)
            slot_card.blocks_until_pulled = (uint32_t)random_in(1, 60);
        else if (!slot_card.image)
            sd_card_insert(&slot_card, card_load());
        require(memcmp(panel_pixels, device.pixels, sizeof panel_pixels) == 0,
                "step %d left the panel stale", i);
    }
    slot_card.blocks_until_pulled = 0;
    sd_card_insert(&slot_card, card_load());
    wait_ms(2100);
    assert_has(ask("status"), "card=ready");
}
