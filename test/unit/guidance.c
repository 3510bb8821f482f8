/* Whole rides with the application, by a made-up rider who goes wherever it leads. */
#include "sim/cyclist.h"
#include "support/sketch.h"
#include "unit/device.h"

#include "obc/ground.h"

static cyclist rider;
static uint32_t speed_km_h;
static int steps_off_the_route;

static void pedal(void)
{
    gps_fix fix;
    if (slot_now_us / 1000 < rider.fixed_at_ms + 990 ||
        !cyclist_next_fix(&rider, &device.bike, speed_km_h, slot_now_us / 1000, &fix))
        return;
    fix.time_s = RIDE_START_S + (uint32_t)(slot_now_us / 1000000);
    app_take_fix(&device, &fix);
    steps_off_the_route += device.bike.lead.is_off;
}

static double status(const char *key)
{
    return g_ascii_strtod(strstr(ask("status"), format(" %s=", key)) + strlen(key) + 2, NULL);
}

static void ride_until(const char *part, int most_s)
{
    speed_km_h = 54;
    for (int second = 0; !strstr(ask("status"), part); second++) {
        require(second < most_s, "no %s within %d s: %s", part, most_s, printed->str);
        wait_ms(960);
    }
    speed_km_h = 0;
}

static void ride_for(int duration_s)
{
    speed_km_h = 54;
    wait_ms(1000 * duration_s);
    speed_km_h = 0;
}

/* A ladder of streets, 111 m apart. The route goes east along South and then north on East.
 *
 *      North   +--+--+--+--+--+--+
 *              |  |  W  |  |  |  |  East
 *      South   +--+--+--+--+--+--+
 */
static void set_out(void)
{
    sketch_begin("-3 -3 9 6");
    sketch_way("highway=residential name=South", "0 0, 1 0, 2 0, 3 0, 4 0, 5 0, 6 0");
    sketch_way("highway=residential name=North", "0 1, 1 1, 2 1, 3 1, 4 1, 5 1, 6 1");
    sketch_way("highway=residential name=East", "6 -1, 6 0, 6 1, 6 2");
    for (int x = 0; x < 6; x++)
        sketch_way("highway=residential", format("%d -1, %d 0, %d 1", x, x, x));
    sketch_node("amenity=drinking_water", 2, 0.9);
    sketch_node("place=village name=Öby", 4, 1);
    sketch_build("");
    write_text("Tour.gpx",
               "<gpx><trk><trkseg><trkpt lat='0' lon='0.0001'/><trkpt lat='0' lon='0.006'/>"
               "<trkpt lat='0.002' lon='0.006'/></trkseg></trk></gpx>");
    run("mkdir card && mv sketch.obcm card && obcm-build -q Tour.gpx -o card/");
    switch_on();
    cyclist_place(&rider, (obc_point){100, 0});
    on_tick = pedal;
    wait_ms(3500);
}

static obc_cue next_cue(void)
{
    return guide_guidance(&device.bike.lead).cue;
}

static double metres_to(double x, double y)
{
    return obc_distance_cm(rider.at_udeg, (obc_point){(int32_t)(1000 * x), (int32_t)(1000 * y)}) /
           100.0;
}

/* Returns the recording, once all of it is on the card. */
static recorded_ride recorded(void)
{
    ride_until("unsaved=0", 10);
    card_save(slot_card.image, "ridden.img");
    card_check_and_copy("ridden.img", CARD_FAT32);
    return read_recording("copied/rides/*.fit");
}

TEST(a_bare_track_gets_its_turns_and_is_ridden_and_recorded_to_the_end)
{
    set_out();
    ck_assert_int_eq(next_cue().turn, OBC_TURN_LEFT);
    ck_assert_str_eq(next_cue().name, "East");
    assert_near(next_cue().along_cm, 65678, 200);
    assert_near(status("to_go_m"), 879, 2);
    ride_for(50);
    ck_assert_int_eq(next_cue().turn, OBC_TURN_ARRIVE);
    ride_until("guide=arrived", 10);
    ride_for(3);
    ck_assert_int_eq(steps_off_the_route, 0);
    assert_near(status("ridden_m"), 879, 8);
    assert_near(recorded().length_m, 879, 8);
}

TEST(a_rider_who_strays_is_led_back_unasked)
{
    set_out();
    ride_for(10);
    cyclist_go_astray(&rider);
    ride_until("leg=way-back", 15);
    ck_assert_str_eq(view_notice(&device.seen), "Way back to route");
    ride_until("guide=cue leg=route", 40);
    assert_near(rider.at_udeg.y, 0, 120);
    ck_assert_int_ge(rider.at_udeg.x, 1000);
    ck_assert_ptr_null(view_notice(&device.seen));
    ride_until("guide=arrived", 80);
}

TEST(a_detour_is_only_taken_once_it_is_accepted_and_keeps_off_the_stretch)
{
    set_out();
    ride_for(5);
    const double before_m = status("to_go_m");
    hold(2);
    press(0);
    press(2);
    ride_until("planning=0", 2);
    ck_assert_str_eq(app_captions(&device).press[2], "Accept");
    assert_has(ask("status"), "mode=plan");
    assert_has(ask("status"), "leg=route");
    press(2);
    assert_has(ask("status"), "leg=detour");
    ck_assert_double_gt(status("to_go_m"), before_m + 200);
    while (strstr(ask("status"), "leg=detour")) {
        require(metres_to(2.5, 0) > 50, "the detour uses the stretch");
        ride_for(1);
    }
    ride_until("guide=arrived", 60);
    ck_assert_int_eq(steps_off_the_route, 0);
}

static void visit_nearest_water(void)
{
    choose_in_menu(MENU_WHERE_TO);
    choose(0);
    choose(0);
    ride_until("planning=0", 2);
    press(2);
    ride_until("guide=arrived", 40);
}

TEST(after_a_visit_to_the_nearest_water_the_route_goes_on)
{
    set_out();
    visit_nearest_water();
    assert_near(metres_to(2, 0.9), 0, 30);
    choose_in_menu(MENU_END);
    ride_until("guide=arrived", 90);
    assert_near(metres_to(6, 2), 0, 30);

    choose_in_menu(MENU_WHERE_TO);
    choose(7);
    ride_until("planning=0", 2);
    press(2);
    ride_until("guide=arrived", 90);
    assert_near(metres_to(0.1, 0), 0, 30);
}

TEST(a_place_is_found_by_a_letter_and_is_still_the_goal_after_a_restart)
{
    set_out();
    choose_in_menu(MENU_WHERE_TO);
    choose(5);
    press(1);
    hold(0);
    hold(0);
    press(2);
    ck_assert_str_eq(device.seen.typed, "O");
    hold(2);
    choose(0);
    ck_assert_str_eq(device.seen.title, "Öby");
    ride_until("planning=0", 2);
    press(2);
    ride_for(10);
    card_save(slot_card.image, "card.img");
    restart();
    wait_ms(3500);
    ride_until("guide=arrived", 50);
    assert_near(metres_to(4, 1), 0, 30);
}

TEST(a_reversed_route_turns_the_other_way_and_the_choices_survive_a_restart)
{
    set_out();
    cyclist_place(&rider, (obc_point){6000, 2000});
    hold(3);
    choose(0);
    press(0);
    press(2);
    choose_in_menu(MENU_SETTINGS);
    choose(0);
    choose(1);
    choose(1);
    press(1);
    hold(1);
    hold(3);
    wait_ms(1100);
    card_save(slot_card.image, "card.img");
    restart();
    wait_ms(3500);
    const settings *chosen = &device.bike.chosen;
    ck_assert(chosen->profile == OBC_PROFILE_ROAD && chosen->units == OBC_UNITS_IMPERIAL);
    ck_assert_int_eq(chosen->zone_min, 75);
    ck_assert_int_eq(next_cue().turn, OBC_TURN_RIGHT);
    ck_assert_str_eq(next_cue().name, "South");
    assert_near(next_cue().along_cm, 22264, 200);
    ride_for(10);
    recorded();
    assert_has(run("ls copied/rides"), "2026-12-26-1315");
}

TEST(the_climb_and_the_ascent_are_the_routes_own)
{
    set_out();
    const char *points = "";
    for (int i = 0; i <= 60; i++)
        points = format("%s<trkpt lat='0.00001' lon='%f'><ele>%d</ele></trkpt>", points, i / 1e4,
                        100 + 2 * CLAMP(i - 20, 0, 30));
    write_text("Tour.gpx", format("<gpx><trk><trkseg>%s</trkseg></trk></gpx>", points));
    run("obcm-build -q Tour.gpx -o card/");
    switch_on();
    wait_ms(3500);
    press(2);
    press(2);
    assert_has(ask("status"), "mode=height");
    const heights *known = &device.bike.terrain;
    ck_assert(known->has_climb);
    assert_near(known->next.foot.along_cm, 22264, 5000);
    assert_near(known->next.top.along_cm, 55660, 5000);
    assert_near(known->next.top.height_cm - known->next.foot.height_cm, 6000, 100);
    ride_until("guide=arrived", 60);
    ck_assert(!known->has_climb);
    assert_near(device.bike.ride.totals.ascent_cm, 6000, 400);
}

static const struct {
    bool is_protected;
    const char *notice;
} UNWRITABLE[] = {{true, "Card locked"}, {false, "Card full"}};

TEST_EACH(a_card_that_takes_nothing_is_said_and_the_ride_goes_on, UNWRITABLE)
{
    set_out();
    slot_card.is_protected = UNWRITABLE[_i].is_protected;
    if (!slot_card.is_protected)
        card_fill(0);
    restart();
    wait_ms(3500);
    ride_for(10);
    ck_assert_pstr_eq(view_notice(&device.seen), UNWRITABLE[_i].notice);
    ride_until("guide=arrived", 60);
    assert_near(status("ridden_m"), 860, 30);
    ck_assert_uint_eq(slot_card.blocks_written, 0);
}

/* Gives one fix a second along a line, in the sketch's units. */
static void move_by_hand(double x, double y, double east_m_s, int duration_s)
{
    on_tick = NULL;
    for (int second = 0; second < duration_s; second++) {
        const obc_point at = {(int32_t)(1000 * x + second * east_m_s / 0.11132),
                              (int32_t)(1000 * y)};
        app_take_fix(&device,
                     &(gps_fix){.is_valid = true,
                                .position_udeg = at,
                                .has_speed = true,
                                .speed_mm_s = (uint32_t)fabs(1000 * east_m_s),
                                .has_course = true,
                                .course_mdeg = east_m_s < 0 ? 270000 : 90000,
                                .time_s = RIDE_START_S + 1 + (uint32_t)(slot_now_us / 1000000)});
        wait_ms(1000);
    }
}

static void switch_off_and_on(void)
{
    on_tick = NULL;
    wait_ms(1500);
    card_save(slot_card.image, "card.img");
    restart();
    wait_ms(3500);
}

static void take_tour(const char *gpx)
{
    write_text("Tour.gpx", gpx);
    run("obcm-build -q Tour.gpx -o card/");
    switch_on();
    wait_ms(3500);
}

TEST(a_bicycle_that_is_pushed_slowly_is_recorded)
{
    set_out();
    move_by_hand(0.1, 0, 0.5, 201);
    assert_near(status("ridden_m"), 100, 3);
}

TEST(a_restart_near_the_end_of_a_loop_does_not_begin_it_again)
{
    set_out();
    on_tick = NULL;
    take_tour("<gpx><trk><trkseg><trkpt lat='0' lon='0'/><trkpt lat='-0.1' lon='0'/>"
              "<trkpt lat='-0.1' lon='0.006'/><trkpt lat='0' lon='0.006'/><trkpt lat='0' "
              "lon='0'/></trkseg></trk></gpx>");
    move_by_hand(6, 0, -5, 20);
    switch_off_and_on();
    move_by_hand(5, 0.63, 0, 8);
    ck_assert_double_lt(status("to_go_m"), 800);
}

TEST(a_visit_that_was_reached_is_over_after_a_restart)
{
    set_out();
    visit_nearest_water();
    switch_off_and_on();
    move_by_hand(5, 0, 0, 8);
    assert_near(status("to_go_m"), 334, 5);
}

TEST(a_track_with_one_note_keeps_it_and_still_gets_its_turns)
{
    set_out();
    take_tour(
        "<gpx><wpt lat='0' lon='0.001'><name>Gate</name><sym>Straight</sym></wpt><trk><trkseg>"
        "<trkpt lat='0' lon='0.0001'/><trkpt lat='0' lon='0.006'/><trkpt lat='0.002' "
        "lon='0.006'/></trkseg></trk></gpx>");
    ck_assert_str_eq(next_cue().name, "Gate");
    ride_for(15);
    ck_assert_str_eq(next_cue().name, "East");
}

TEST(a_route_stays_on_show_while_the_way_back_is_planned)
{
    set_out();
    hold(3);
    choose(0);
    move_by_hand(1, 0.6, 0, 8);
    assert_has(ask("status"), "leg=way-back");
    ck_assert(device.bike.files.spare.is_open);
}
