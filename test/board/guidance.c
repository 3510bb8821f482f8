/* Whole rides on the board. The same application runs on the desktop beside it, and gets the same
 * fixes and buttons. A made-up rider goes where that one leads, and the board must agree. */
#include "board/kit.h"
#include "sim/cyclist.h"
#include "unit/device.h"

static cyclist rider;
static int clock_s;
static double ridden_m;

static void ride_a_second(uint32_t km_h)
{
    gps_fix fix;
    const obc_point from = rider.at_udeg;
    cyclist_next_fix(&rider, &device.bike, km_h, 1000 * (uint64_t)(clock_s + 1), &fix);
    const obc_point to = fix.position_udeg;
    ridden_m += 0.11131949 * hypot(to.y - from.y, (to.x - from.x) * cos(to.y * G_PI / 180e6));
    repeated_sentence =
        nmea_timed_fix(to.y / 1e6, to.x / 1e6, fix.has_course ? fix.course_mdeg / 1e3 : -1,
                       fix.speed_mm_s / 1e3, clock_s++);
    board_send_gps(kit, repeated_sentence, strlen(repeated_sentence), 9600);
    kit_wait_ms(1000);
    wait_ms(1000);
    repeated_sentence = NULL;
}

static void ride_until(const char *part, int most_s)
{
    for (int second = 0; !strstr(ask("status"), part); second++) {
        require(second < most_s, "no %s within %d s: %s", part, most_s, printed->str);
        ride_a_second(45);
    }
    /* The two need not begin to plan at the same fix. */
    if (!strstr(kit_ask("status"), part))
        ride_a_second(0);
    assert_has(kit_ask("status"), part);
}

static void expect_same_picture(void)
{
    kit_wait_ms(500);
    panel_save(board_panel(kit)->pixels, PANEL_ROWS, format("%03d-board.png", clock_s));
    panel_save(panel_pixels, PANEL_ROWS, format("%03d-desktop.png", clock_s));
    require(g_str_equal(kit_panel_hash(), shown_hash()), "the pictures differ at %d s", clock_s);
}

static void press_both(uint32_t button)
{
    kit_press(button);
    press(button);
    ride_a_second(0);
    expect_same_picture();
}

static const card_format CARDS[] = {CARD_FAT32, CARD_EXFAT};

TEST_EACH(a_ride_leaves_its_route_is_led_back_takes_a_detour_and_arrives, CARDS)
{
    card_add_sample();
    run("rm card/*.obcr && obc-route -q card/*.obcm --from 60.1676,24.9440 --to 60.1712,24.9510 "
        "-o planned.gpx && gpsbabel -i gpx -f planned.gpx -x nuketypes,waypoints -o gpx -F "
        "bare.gpx "
        "&& obcm-build -q bare.gpx -o card/");
    card_write(CARDS[_i]);
    kit_switch_on();
    restart();
    kit_repeat(nmea_sentence("GNRMC,,V,,,,,,,,,,N"));
    kit_wait_ms(3500);
    kit_repeat(NULL);
    wait_ms(3500);
    obc_point start;
    obc_route_locate(navigation_route(&device.bike), 0, &start);
    cyclist_place(&rider, start);
    for (int second = 0; second < 8; second++)
        ride_a_second(45);
    expect_same_picture();

    cyclist_go_astray(&rider);
    ride_until("leg=way-back", 20);
    ride_a_second(45);
    expect_same_picture();
    ride_until("guide=cue leg=route", 60);

    press_both(BUTTON_BACK);
    press_both(BUTTON_DOWN);
    press_both(BUTTON_DOWN);
    press_both(BUTTON_CHOOSE);
    press_both(BUTTON_UP);
    press_both(BUTTON_CHOOSE);
    press_both(BUTTON_CHOOSE);
    ride_until("leg=detour", 0);
    ride_until("guide=arrived", 120);
    for (int page = 0; page < 4; page++)
        press_both(BUTTON_CHOOSE);
    kit_wait_ms(5000);
    kit_check_stack();

    card_save(board_card(kit)->image, "ridden.img");
    card_check_and_copy("ridden.img", CARDS[_i]);
    const recorded_ride got = read_recording("copied/rides/*.fit");
    assert_near(got.length_m, ridden_m, 1);
    ck_assert_int_eq(got.first_s, 0);
    ck_assert_int_eq(got.count, clock_s);
    ck_assert_int_eq(got.longest_gap_s, 1);
}

static void write_recording(int duration_s)
{
    const char *points = "";
    for (int second = 0; second <= duration_s; second++)
        points =
            format("%s<trkpt lat='%.6f' lon='24.9455'><time>2026-12-26T12:00:%02dZ</time></trkpt>",
                   points, LAT + second * 1e-4, second);
    write_text("ride.gpx", format("<gpx><trk><trkseg>%s</trkseg></trk></gpx>", points));
}

TEST_EACH(obc_board_replays_a_ride_and_cuts_the_power_at_any_write, CARDS)
{
    run("mkdir card && seq 5000 >card/Other.txt");
    card_write(CARDS[_i]);
    write_recording(14);
    run("cp card.img before.img && obc-board --card card.img && cmp card.img before.img");
    int write = 1;
    for (;; write++) {
        const char *said =
            run(format("cp before.img card.img && obc-board --card card.img --replay "
                       "ride.gpx --cut-at-write %d 2>&1",
                       write));
        run("obc-board --card card.img");
        card_check_and_copy("card.img", CARDS[_i]);
        const int taken_s = MIN(atoi(strstr(said, "took ") + 5), 14);
        const recorded_ride got =
            run("cmp card/Other.txt copied/Other.txt && find copied -name '*.fit'")[0]
                ? read_recording("copied/rides/*.fit")
                : (recorded_ride){0};
        require(got.last_s >= taken_s - 10, "write %d at %d s leaves %d s", write, taken_s,
                got.last_s);
        if (strstr(said, "before the power was cut"))
            continue;
        assert_near(got.length_m, 14 * 11.132, 0.5);
        ck_assert_int_eq(got.count, 15);
        break;
    }
    ck_assert_int_gt(write, 20);
}

/* Lets time pass, with a fix each second from a rider who goes north. */
static void ride_ms(uint32_t duration_ms)
{
    for (uint32_t ms = 0; ms < duration_ms; ms++) {
        if (board_read_meters(kit).now_us / 1000000 > (uint64_t)clock_s) {
            const char *fix = nmea_timed_fix(42.4640 + clock_s * 5e-5, 1.4910, 0, 5.6, clock_s);
            board_send_gps(kit, fix, strlen(fix), 9600);
            clock_s++;
        }
        require(board_run(kit, 1000, NULL), "the model has stopped");
    }
}

static void tap(uint32_t button, uint32_t duration_ms)
{
    board_set_button(kit, button, true);
    ride_ms(duration_ms);
    board_set_button(kit, button, false);
}

static uint64_t planned_instructions(void)
{
    return board_read_meters(kit).planning_instructions;
}

DATA_TEST(at_any_moment_of_a_plan_the_panel_takes_up_a_button_in_100_ms_and_no_fix_is_lost)
{
    run("mkdir card && obcm-build -q \"$OBC_DATA\"/osm/andorra.osm.pbf "
        "\"$OBC_DATA\"/dem/N42E001.hgt.zip -o card/a.obcm");
    card_write(CARD_FAT32);
    kit_switch_on();
    ride_ms(4000);
    /* This finds the village of Pas de la Casa, at the other end of the country. */
    for (const char *key = "32111112100000002h10211002h2"; *key; key++) {
        const bool is_hold = *key == 'h';
        key += is_hold;
        tap((uint32_t)(*key - '0'), is_hold ? 650 : 40);
        ride_ms(200);
    }
    assert_has(kit_ask("status"), "mode=places");
    /* The list's distances change as the rider moves, but its captions do not. */
    const uint8_t *bar = board_panel(kit)->pixels + (size_t)APP_PAGE_PX * PANEL_COLUMNS;
    const char *of_list = panel_hash(bar, PANEL_ROWS - APP_PAGE_PX);
    enum { TAP_MS = 60 };
    int cancelled = 0;
    for (uint32_t delay_ms = 40; delay_ms < 160; delay_ms += 3) {
        const uint64_t before = planned_instructions();
        tap(BUTTON_CHOOSE, TAP_MS);
        ride_ms(delay_ms);
        tap(BUTTON_BACK, TAP_MS);
        /* The panel takes its rows from the top, and the captions come last. */
        uint32_t waited_ms = 0;
        for (; !g_str_equal(of_list, panel_hash(bar, PANEL_ROWS - APP_PAGE_PX)); waited_ms++) {
            require(waited_ms < 1000, "no answer");
            ride_ms(1);
        }
        ride_ms(5);
        const uint32_t scan_ms = (uint32_t)(board_panel(kit)->scan_cycles / 128000);
        require(waited_ms > scan_ms && waited_ms - scan_ms <= 100, "the panel began after %u ms",
                waited_ms - scan_ms);
        cancelled += planned_instructions() - before < 10000000;
        ride_ms(300);
    }
    ck_assert_int_gt(cancelled, 5);
    kit_wait_ms(5500);
    card_save(board_card(kit)->image, "ridden.img");
    card_check_and_copy("ridden.img", CARD_FAT32);
    ck_assert_int_eq(read_recording("copied/rides/*.fit").count, clock_s);
}
