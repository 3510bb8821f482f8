/* The firmware, from reset, used as a rider would. */
#include "board/kit.h"

static const card_format CARDS[] = {CARD_FAT32, CARD_EXFAT_FRAGMENTED};

/* Rides north-east, one fix a second, and leaves the fixes in trail.gpx. Returns where it ends. */
static const char *ride(int seconds)
{
    const char *points = "";
    const char *at = "";
    for (int i = 0; i <= seconds; i++) {
        const double lat = LAT + i * 45e-6;
        const double lon = LON + i * 63e-6;
        at = format("'lat': %.6f, 'lon': %.6f", lat, lon);
        points = format("%s<trkpt lat='%.6f' lon='%.6f'/>", points, lat, lon);
        kit_repeat(format("%s%s", nmea_sentence("GLGSV,1,1,00"), nmea_fix(lat, lon, 35)));
        kit_wait_ms(1000);
    }
    write_text("trail.gpx", format("<gpx><trk><trkseg>%s</trkseg></trk></gpx>", points));
    return format("%s, 'rider': {%s, 'course': 35}, 'trail': 'trail.gpx'", at, at);
}

TEST_EACH(a_ride_with_buttons_shows_the_desktops_frames, CARDS)
{
    card_add_sample();
    run("head -c 4096 /dev/zero | tee card/._Helsinki.obcm "
        ">card/._r.obcr");
    card_write(CARDS[_i]);
    kit_switch_on();
    kit_repeat(nmea_sentence("GNRMC,,V,,,,,,,,,,N"));
    kit_wait_ms(3500);
    assert_has(kit_ask("status"), "card=ready panel=ok mode=follow");

    const char *here = ride(6);
    kit_press(0);
    kit_hold(3);
    assert_has(kit_ask("status"), "mode=routes");
    kit_press(0);
    kit_press(2);
    kit_expect(format("%s, 'mpp': 1", here));
    kit_hold(1);
    kit_expect(format("%s, 'mpp': 1, 'heading': 35, 'anchor': [0.5, 0.75]", here));
    kit_check_stack();
    ck_assert_uint_eq(board_read_meters(kit).resets, 0);
}

TEST(a_parked_board_sleeps_and_com_goes_on)
{
    kit_start_ride(CARD_FAT32);
    kit_repeat(nmea_fix(LAT, LON, -1));
    kit_wait_ms(4000);
    const board_meters before = board_read_meters(kit);
    const uint32_t scans = board_panel(kit)->scans;
    kit_wait_ms(20000);
    const board_meters after = board_read_meters(kit);
    ck_assert_uint_eq(board_panel(kit)->scans, scans);
    ck_assert_uint_gt(after.asleep_us - before.asleep_us, 19800000);
    assert_near(after.com_edges - before.com_edges, 20 * 120, 2);
}

TEST(only_changed_rows_are_written_and_the_m33_sleeps_meanwhile)
{
    kit_start_ride(CARD_FAT32);
    kit_ask("frame lat=60.17 lon=24.94 labels=0");
    const panel_model *panel = board_panel(kit);
    ck_assert_uint_eq(panel->rows_written, 320);
    const uint64_t whole_cycles = panel->scan_cycles;

    const uint64_t asleep_us = board_read_meters(kit).asleep_us;
    kit_ask("frame lat=60.17 lon=24.94 labels=0 rider_lat=60.17 rider_lon=24.94");
    assert_near(panel->rows_written, 18, 2);
    assert_near(panel->rows_passed, 169, 2);
    ck_assert_uint_lt(panel->scan_cycles, whole_cycles / 12);
    ck_assert_uint_gt(board_read_meters(kit).asleep_us - asleep_us, panel->scan_cycles / 128);
}

/* The second is what other drivers suggest. The rest try the ends of both ranges. */
static const struct {
    int32_t leading_periods;
    uint32_t leading_edges;
    const char *shift;
} PANELS[] = {{2, 0, "down=0 right=0"},
              {1, 1, "down=-1 right=2"},
              {1, 2, "down=-1 right=4"},
              {3, 3, "down=1 right=6"},
              {4, 4, "down=2 right=8"}};

static bool shows_whole_border(void)
{
    const uint8_t *pixels = board_panel(kit)->pixels;
    const uint8_t red = 0x30;
    /* The stairs' first steps lie in the border, but not this near to a corner. */
    for (uint32_t i = 0; i < 50; i++) {
        const uint32_t from_start[] = {i, i * PANEL_COLUMNS};
        for (size_t j = 0; j < G_N_ELEMENTS(from_start); j++) {
            if (pixels[from_start[j]] != red ||
                pixels[PANEL_ROWS * PANEL_COLUMNS - 1 - from_start[j]] != red)
                return false;
        }
    }
    return true;
}

TEST_EACH(the_console_moves_the_picture_to_where_the_panel_expects_it, PANELS)
{
    kit_start_ride(CARD_FAT32);
    board_panel(kit)->leading_periods = PANELS[_i].leading_periods;
    board_panel(kit)->leading_edges = PANELS[_i].leading_edges;
    assert_has(kit_ask("panel"), "down=0 right=0");
    kit_wait_ms(200);
    ck_assert(shows_whole_border() == (_i == 0));
    assert_has(kit_ask(format("panel %s", PANELS[_i].shift)), PANELS[_i].shift);
    kit_wait_ms(200);
    ck_assert(shows_whole_border());
    kit_ask("resume");
    kit_wait_ms(300);
    kit_expect(HERE ", 'mpp': 2, 'rider': {" HERE ", 'course': 35}");
}

static const uint32_t BAUDS[] = {38400, 115200};

TEST_EACH(the_receivers_baud_rate_is_found, BAUDS)
{
    kit_switch_on();
    const char *sentence = nmea_fix(LAT, LON, 35);
    for (int second = 0; second < 7; second++) {
        board_send_gps(kit, sentence, strlen(sentence), BAUDS[_i]);
        kit_wait_ms(1000);
    }
    assert_has(kit_ask("status"), "fix=1 lat=60.172500 lon=24.945500");
}
