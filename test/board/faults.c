/* Whatever fails, the device says so or recovers. The model fails any test in which COM stops or
 * the watchdog goes hungry. */
#include "board/kit.h"

#define RIDING HERE ", 'rider': {" HERE ", 'course': 35}"

TEST(a_card_pulled_in_mid_frame_is_missed_and_found_again)
{
    kit_switch_on();
    kit_wait_ms(500);
    assert_has(kit_ask("status"), "card=absent");
    const char *no_card = kit_panel_hash();

    card_add_sample();
    run("rm card/*.obcr");
    card_write(CARD_FAT32);
    sd_card_insert(board_card(kit), card_load());
    kit_repeat(nmea_fix(LAT, LON, 35));
    kit_wait_ms(4500);
    board_card(kit)->blocks_until_pulled = 7;
    kit_press(0);
    kit_wait_ms(300);
    ck_assert_ptr_null(board_card(kit)->image);
    ck_assert_str_eq(kit_panel_hash(), no_card);

    sd_card_insert(board_card(kit), card_load());
    kit_wait_ms(1500);
    kit_expect(RIDING ", 'mpp': 1");
}

static const sd_card_fault CARD_FAULTS[] = {SD_CARD_NEVER_READY, SD_CARD_HOLDS_LINE_LOW,
                                            SD_CARD_SENDS_NO_DATA};

TEST_EACH(a_card_that_never_answers_counts_as_none, CARD_FAULTS)
{
    card_write(CARD_FAT32);
    kit_switch_on();
    board_card(kit)->fault = CARD_FAULTS[_i];
    kit_wait_ms(2500);
    assert_has(kit_ask("status"), "card=absent");
    board_card(kit)->fault = SD_CARD_SOUND;
    kit_wait_ms(2500);
    assert_has(kit_ask("status"), "card=no-map");
}

static const struct {
    int sector;
    const char *state;
} WIPED[] = {{0, "card=unknown"}, {32, "card=damaged "}};

TEST_EACH(a_damaged_file_system_is_named, WIPED)
{
    card_add_sample();
    card_write(CARD_FAT32);
    run(format("dd if=/dev/zero of=card.img seek=%d count=1 conv=notrunc", WIPED[_i].sector));
    kit_switch_on();
    kit_wait_ms(1000);
    assert_has(kit_ask("status"), WIPED[_i].state);
}

TEST(a_damaged_map_is_drawn_as_far_as_it_goes)
{
    card_add_sample();
    /* The header gives the offset and the size of the trees. The finest level is at their end. */
    run("map=card/Helsinki.obcm; entry=$(grep -aob TREE $map | sed -n '1s/:.*//p'); "
        "read -r offset size < <(od -An -tu8 -j$((entry + 8)) -N16 $map); dd if=/dev/zero of=$map "
        "bs=1k seek=$(((offset + size) / 1024 - 50)) count=15 conv=notrunc");
    card_write(CARD_FAT32);
    kit_switch_on();
    const char *reply = kit_ask("frame lat=60.1725 lon=24.9455 mpp=1.2 complete=1");
    const char *wide = kit_ask("frame lat=60.176 lon=24.949 mpp=1.2");
    ck_assert(!strstr(reply, "structural_failures=0") || !strstr(wide, "structural_failures=0"));
    ck_assert(!strstr(reply, "features_drawn=0"));
}

TEST(noise_and_silence_lose_the_fix_and_it_comes_back)
{
    kit_start_ride(CARD_FAT32);
    char noise[900] = "";
    for (size_t i = 0; i + 1 < sizeof noise; i++)
        noise[i] = (char)random_in(1, 255);
    kit_repeat(noise);
    kit_wait_ms(6000);
    assert_has(kit_ask("status"), "fix=0 lat=60.172500");
    kit_repeat(nmea_fix(LAT, LON, 35));
    kit_wait_ms(1500);
    assert_has(kit_ask("status"), "fix=1");
    kit_repeat(NULL);
    kit_wait_ms(6000);
    assert_has(kit_ask("status"), "fix=0");
}

TEST(an_flpr_that_never_answers_is_reported_and_tried_again)
{
    kit_start_ride(CARD_FAT32);
    board_set_faults(kit, BOARD_FLPR_DEAD);
    kit_press(0);
    kit_wait_ms(1000);
    assert_has(board_console_output(kit)->str, "the panel's processor does not answer");
    assert_has(kit_ask("status"), "panel=failed");
    board_set_faults(kit, 0);
    kit_wait_ms(1500);
    assert_has(kit_ask("status"), "panel=ok");
    kit_expect(RIDING ", 'mpp': 1");
}

TEST(an_flpr_that_is_dead_from_the_start_does_not_stop_the_rest)
{
    kit_switch_on();
    board_set_faults(kit, BOARD_FLPR_DEAD);
    kit_wait_ms(3000);
    assert_has(kit_ask("status"), "card=absent panel=failed");
}

TEST(com_alternates_even_if_dppi_does_not_work)
{
    kit_switch_on();
    board_set_faults(kit, BOARD_DPPI_DEAD);
    kit_wait_ms(1200);
    ck_assert_uint_gt(board_read_meters(kit).com_edges, 120);
}

static const struct {
    board_fault fault;
    uint32_t reset_within_ms;
    const char *greeting;
} CRASHES[] = {{BOARD_M33_HANGS, 8100, "reset by the watchdog"},
               {BOARD_M33_FAULTS, 10, "reset by a fault"}};

TEST_EACH(after_a_hang_or_a_fault_the_ride_goes_on, CRASHES)
{
    kit_start_ride(CARD_FAT32);
    board_set_faults(kit, CRASHES[_i].fault);
    kit_wait_ms(CRASHES[_i].reset_within_ms + 3700);
    ck_assert_uint_eq(board_read_meters(kit).resets, 1);
    assert_has(board_console_output(kit)->str, CRASHES[_i].greeting);
    kit_expect(RIDING ", 'mpp': 2");
}

TEST(a_reset_that_leaves_the_flpr_in_mid_scan_does_no_harm)
{
    kit_start_ride(CARD_FAT32);
    board_set_button(kit, 0, true);
    kit_wait_ms(60);
    board_set_button(kit, 0, false);
    for (int ms = 0; !(board_panel(kit)->levels & PANEL_INTB); ms += 10) {
        require(ms < 1000, "no scan began");
        kit_wait_ms(10);
    }
    const uint32_t scans = board_panel(kit)->scans;
    board_set_faults(kit, BOARD_M33_FAULTS);
    kit_wait_ms(10);
    ck_assert_uint_eq(board_read_meters(kit).resets, 1);
    ck_assert_uint_eq(board_panel(kit)->scans, scans);
    kit_wait_ms(3700);
    kit_expect(RIDING ", 'mpp': 2");
}
