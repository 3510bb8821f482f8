/* The application's map, card and console. Its pictures are held to obc-render's. */
#include "support/sketch.h"
#include "unit/device.h"

#define LAT 60.1725
#define LON 24.9455
#define HERE "'lat': 60.1725, 'lon': 24.9455"

static void start_ride(void)
{
    card_add_sample();
    run("rm card/*.obcr");
    switch_on();
    wait_ms(3000);
    ride_to(LAT, LON, 35);
}

#define assert_shows(keys) expect_map(APP_PAGE_PX, "'guidance': true, 'speed_km_h': 18.52, " keys)

static void expect_panned(int32_t north_m, float mpp)
{
    const obc_camera *camera = &device.last_frame.camera;
    assert_near((double)camera->lat_ndeg / 1e9, LAT + north_m / 111319.49, 1e-6);
    assert_near((double)camera->lon_ndeg / 1e9, LON, 1e-6);
    ck_assert(camera->mpp == mpp);
}

#define RIDER "'rider': {" HERE ", 'course': 35}"

TEST(the_buttons_zoom_turn_pan_and_recentre)
{
    start_ride();
    assert_shows(HERE ", 'mpp': 2, " RIDER);
    press(0);
    assert_shows(HERE ", 'mpp': 1, " RIDER);
    hold(1);
    assert_shows(HERE ", 'mpp': 1, 'heading': 35, 'anchor': [0.5, 0.75], " RIDER);
    hold(1);
    choose_in_menu(MENU_PAN);
    expect_panned(7, 1);
    press(2);
    expect_panned(87, 1);
    hold(1);
    expect_panned(87, 2);
    hold(3);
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
    const char *before = shown_hash();
    app_take_button(&device, 3, true, slot_now_us);
    app_step(&device);
    slot_now_us += 250000;
    app_step(&device);
    ck_assert_str_ne(shown_hash(), before);
    ck_assert_uint_eq(device.frames_drawn, frames);
}

TEST(a_parked_bicycle_draws_nothing)
{
    start_ride();
    ride_to(LAT, LON, -1);
    wait_ms(4000);
    expect_map(APP_PAGE_PX, HERE ", 'guidance': true, 'mpp': 2, 'rider': true");
    const uint32_t frames = device.frames_drawn;
    for (int i = 0; i < 100; i++)
        ride_to(LAT + random_in(-20, 20) / 1e6, LON + random_in(-20, 20) / 1e6, -1);
    ck_assert_uint_eq(device.frames_drawn, frames);
}

#define START "'lat': 60.167689, 'lon': 24.944071"
#define ON_ROUTE START ", 'mpp': 2, 'route': 'r.obcr', 'rider': {" START ", 'course': 35}"

TEST(a_route_is_chosen_from_the_list_and_guides_as_a_camera_script_does)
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
    assert_has(ask("status"), "mode=route ");
    press(2);
    wait_ms(1000);
    assert_shows(ON_ROUTE);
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
    ck_assert_str_eq(device.bike.files.map_entry.stem, "l");
    ride_to(0.2, 0.2, 0);
    ck_assert_str_eq(device.bike.files.map_entry.stem, "diagonal");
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
    choose_in_menu(MENU_PAN);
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
    const obc_camera *camera = &device.last_frame.camera;
    const double side_px = _i == 0 ? APP_WIDTH_PX : APP_PAGE_PX;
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
    {"panel down=-2", "error missing, unknown or out of range: down"},
    {"panel down=0.5", "error missing, unknown or out of range: down"},
    {"panel right=3", "error missing, unknown or out of range: right"},
    {"panel right=10", "error missing, unknown or out of range: right"},
    {"panel left=2", "error missing, unknown or out of range: left"},
    {"frame lat=60 lon=24 to_lat=60", "error missing, unknown or out of range: to_lat"},
    {"plan lat=60 lon=24 to_lat=60", "error missing, unknown or out of range: to_lon"},
    {"plan lat=60 lon=24 to_lat=60 to_lon=24 mpp=2", "error missing, unknown or out of range: mpp"},
    {"plan profile=5", "error missing, unknown or out of range: profile"},
    {"plan lat=60 lon=24 to_lat=60 to_lon=24 map=1234", "error the card has no such map"},
    {"plan lat=60 lon=24 to_lat=60 to_lon=24", "# far from any way\r\nok state=4 stop=0"},
    {"draw", "error the commands are"},
};

TEST_EACH(the_console_says_what_is_wrong, REFUSED)
{
    start_ride();
    assert_has(ask(REFUSED[_i].command), REFUSED[_i].reply);
    assert_has(ask(format("echo %0800d", 0)), "error the line is too long");
    assert_has(ask("echo ax\bb"), "ok ab\r\n");
}

TEST(the_console_draws_a_frame_and_a_button_takes_the_screen_back)
{
    start_ride();
    const char *reply = format("%s", ask("frame lat=60.17 lon=24.94 mpp=1.5 heading=-10.5"));
    assert_has(reply, format("ok hash=%s ", shown_hash()));
    expect_map(APP_HEIGHT_PX, "'lat': 60.17, 'lon': 24.94, 'mpp': 1.5, 'heading': -10.5");
    press(0);
    assert_shows(HERE ", 'mpp': 2, " RIDER);
}

#define PLAN "plan lat=60.165 lon=24.937 to_lat=60.178 to_lon=24.952"

static void begin_plan(void)
{
    g_string_truncate(printed, 0);
    for (const char *at = PLAN "\n"; *at; at++)
        app_take_console_byte(&device, (uint8_t)*at);
    app_step(&device);
    app_step(&device);
    ck_assert(app_is_busy(&device));
}

static const char *finish_plan(void)
{
    while (app_is_busy(&device))
        wait_ms(APP_TICK_MS);
    return format("%s", printed->str);
}

TEST(a_button_cancels_a_plan_and_the_next_is_none_the_worse)
{
    start_ride();
    begin_plan();
    const char *whole = finish_plan();
    assert_has(whole, "# planned");
    begin_plan();
    app_take_button(&device, 0, true, slot_now_us);
    app_take_button(&device, 0, false, slot_now_us + 60000);
    wait_ms(100);
    ck_assert_str_eq(printed->str, "error a button has cancelled the plan\r\n");
    assert_shows(HERE ", 'mpp': 2, " RIDER);
    begin_plan();
    ck_assert_str_eq(finish_plan(), whole);
}

TEST(the_map_follows_a_fix_that_comes_during_a_plan)
{
    start_ride();
    app_take_goal(&device, (obc_point){24937000, 60165000});
    app_take_fix(&device, &(gps_fix){.is_valid = true, .position_udeg = {24945500, 60172600}});
    app_step(&device);
    ck_assert(planning_is_working(&device.bike.plan));
    ck_assert_int_eq(device.last_frame.camera.lat_ndeg, 60172600000);
}

TEST(a_card_that_is_pulled_during_a_plan_ends_it)
{
    start_ride();
    begin_plan();
    sd_card_insert(&slot_card, NULL);
    assert_has(finish_plan(), "# read failed");
    sd_card_insert(&slot_card, card_load());
    wait_ms(2000);

    /* Looking for the card takes the planner's memory. */
    begin_plan();
    sd_card_insert(&slot_card, NULL);
    slot_now_us += 1000000;
    ck_assert_str_eq(finish_plan(), "error the card has been taken out\r\n");
}

/* The second map is elsewhere, and the routes differ only in their folders and lengths. */
static void add_two_maps_and_two_routes(void)
{
    card_add_sample();
    sketch_begin("0 0 300 300");
    sketch_way("highway=primary", "1 299, 1 1, 299 1");
    sketch_build(PLAIN_STYLE);
    run("mkdir card/a card/b && mv sketch.obcm card/a/Equator.obcm && "
        "mv card/*.obcr card/b/day1.obcr && cp $ROOT/test/promise/0.1.0/ride.obcr "
        "card/a/day1.obcr");
}

static void choose_second_route(void)
{
    hold(3);
    press(0);
    press(2);
    press(2);
}

/* What a rider can see of the state, but for how many frames it took. */
static const char *summary(void)
{
    const char *status = ask("status");
    return format("%.*s %s", (int)(strstr(status, "frames=") - status), status, shown_hash());
}

static void start_second_route(void)
{
    repeated_sentence = NULL;
    restart();
    wait_ms(3100);
    choose_second_route();
    ride_to(60.167842, 24.941171, 35);
    ck_assert_uint_gt(device.bike.lead.legs[LEG_ROUTE].follower.progress_cm, 0);
}

static const char *const NAMES[] = {
    "true",
    "for f in a b; do mv card/$f/day1.obcr \"card/$(printf %070d 0)$f.obcr\"; done",
};

TEST_EACH(a_route_is_found_again_by_its_whole_path, NAMES)
{
    add_two_maps_and_two_routes();
    run(NAMES[_i]);
    card_write(CARD_FAT32);
    start_second_route();
    const char *before = summary();
    sd_card_insert(&slot_card, NULL);
    wait_ms(1100);
    assert_has(ask("status"), "card=absent");
    sd_card_insert(&slot_card, card_load());
    wait_ms(1100);
    ck_assert_str_eq(summary(), before);
}

TEST(looking_for_a_better_map_leaves_the_open_one_warm)
{
    add_two_maps_and_two_routes();
    switch_on();
    wait_ms(3000);
    ride_to(LAT, LON, 35);
    hold(0);
    wait_ms(100);
    const char *before = shown_hash();
    const uint32_t frames = device.frames_drawn;
    device.bike.map_chosen_at_udeg = (obc_point){0, 0};
    wait_ms(20);
    ck_assert(device.bike.map_chosen_at_udeg.y != 0 && device.frames_drawn == frames + 1);
    ck_assert_uint_eq(device.last_frame.map_reads.reads, 0);
    ck_assert_str_eq(shown_hash(), before);
}

typedef enum { AT_START, ON_RESEATING, ON_CHOOSING_A_MAP, ON_ZOOMING_OUT } occasion;

static const struct {
    occasion when;
    uint32_t duration_ms;
    bool is_silent;
} STUMBLES[] = {{AT_START, 100, false},          {AT_START, 2, false},
                {ON_RESEATING, 2, false},        {ON_RESEATING, 100, true},
                {ON_CHOOSING_A_MAP, 100, false}, {ON_CHOOSING_A_MAP, 100, true},
                {ON_ZOOMING_OUT, 5000, false}};

/* Returns how many reads the occasion took. */
static uint32_t go_through(occasion when, uint32_t read, uint32_t duration_ms, bool is_silent)
{
    if (when == AT_START) {
        restart();
    } else {
        start_second_route();
        /* A parked bicycle causes no frame that would repair the picture by chance. */
        ride_to(60.167842, 24.941171, -1);
        wait_ms(3000);
    }
    const uint32_t reads_before = slot_card.read_commands;
    slot_stumble(read, duration_ms, is_silent);
    if (when == ON_RESEATING) {
        sd_card_insert(&slot_card, card_load());
    } else if (when == ON_CHOOSING_A_MAP) {
        device.bike.map_chosen_at_udeg = (obc_point){0, 0};
        app_take_fix(&device, &(gps_fix){.is_valid = true,
                                         .position_udeg = {24941171, 60167942},
                                         .speed_mm_s = 100,
                                         .has_speed = true});
    } else if (when == ON_ZOOMING_OUT) {
        press(1);
    }
    wait_ms(2 * (int)duration_ms + 6000);
    return slot_card.read_commands - reads_before;
}

TEST_EACH(a_stumble_of_the_card_at_any_read_leaves_no_trace, STUMBLES)
{
    card_add_sample();
    if (STUMBLES[_i].when != AT_START)
        add_two_maps_and_two_routes();
    card_write(CARD_FAT32);
    const uint32_t reads = go_through(STUMBLES[_i].when, 0, STUMBLES[_i].duration_ms, false);
    const char *expected = summary();
    assert_has(expected, "card=ready");
    ck_assert(reads > 5 && !strstr(expected, "route=00000000"));
    /* The early reads list the card and open files. The many later ones are all alike. */
    for (uint32_t read = 1; read <= reads; read += 1 + read / 32) {
        go_through(STUMBLES[_i].when, read, STUMBLES[_i].duration_ms, STUMBLES[_i].is_silent);
        require(strcmp(summary(), expected) == 0, "after read %u of %u: %s, and not %s", read,
                reads, summary(), expected);
    }
}

TEST(lasting_damage_is_retried_ever_more_seldom_and_closes_no_menu)
{
    add_two_maps_and_two_routes();
    card_write(CARD_FAT32);
    /* This sends the folder "a" to a cluster beyond the volume. */
    size_t size = 0;
    char *image = read_bytes("card.img", &size);
    size_t at = 0;
    while (memcmp(image + at, "A          \x10", 12) != 0)
        at += 32;
    image[at + 21] = 0x0F;
    write_bytes("card.img", image, size);
    restart();
    wait_ms(3100);
    hold(3);
    press(1);
    const uint32_t frames = device.frames_drawn;
    wait_ms(120000);
    assert_near(device.frames_drawn - frames, 6, 1);
    assert_has(ask("status"), "card=ready panel=ok mode=routes");
    press(2);
    press(2);
    ck_assert(!strstr(ask("status"), "route=00000000"));
}

TEST(long_names_wrap_inside_the_margins)
{
    run("mkdir card && echo rubbish >'card/Östra Nyland och WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW.obcm'");
    switch_on();
    size_t inked_rows = 0;
    for (size_t y = 40; y < APP_HEIGHT_PX; y++) {
        const uint8_t *row = panel_pixels + y * APP_WIDTH_PX;
        require(!memchr(row + APP_WIDTH_PX - 6, 0, 6), "row %zu runs into the margin", y);
        inked_rows += memchr(row, 0, APP_WIDTH_PX) != NULL;
    }
    ck_assert_uint_ge(inked_rows, (size_t)5 * 14);
}

TEST(anything_may_happen_in_any_order)
{
    add_two_maps_and_two_routes();
    switch_on();
    for (int i = 1; i <= 1500; i++) {
        const int32_t event = random_in(0, 21);
        if (event < 12)
            push((uint32_t)event % APP_BUTTON_COUNT, event < 8 ? 60 : 600);
        else if (event < 16)
            ride_to(LAT + random_in(-9, 9) / 1e3, LON + random_in(-9, 9) / 1e3,
                    random_in(-90, 359));
        else if (event == 16)
            ride_to(random_in(-90, 90), random_in(-180, 180), 0);
        else if (event == 17 && random_in(0, 3) == 0)
            slot_card.blocks_until_pulled = (uint32_t)random_in(1, 60);
        else if (event >= 20)
            slot_stumble((uint32_t)random_in(1, 30), (uint32_t)random_in(1, 300), event == 21);
        else if (!slot_card.image)
            sd_card_insert(&slot_card, card_load());
        require(memcmp(panel_pixels, device.pixels, sizeof panel_pixels) == 0,
                "step %d left the panel stale", i);
        /* A card that is in must come right by itself, without being reseated. */
        if (i % 20 == 0 && slot_card.image) {
            slot_card.blocks_until_pulled = 0;
            slot_stumble(0, 0, false);
            wait_ms(3100);
            assert_has(ask("status"), "card=ready");
        }
    }
}
