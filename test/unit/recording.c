/* Recording a ride on a card, whatever happens to the card. fsck, The Sleuth Kit and GPSBabel judge
 * what is left on it. */
#include "unit/device.h"

enum { SPEED_M_S = 8, MOST_LOST_S = 10 };

static int clock_s;
static int moved_s;

static void give_fix(bool is_moving)
{
    moved_s += is_moving;
    app_take_fix(
        &device,
        &(gps_fix){
            .is_valid = true,
            .position_udeg = {9000000, 47000000 + (int32_t)lrint(moved_s * SPEED_M_S / 0.11131949)},
            .speed_mm_s = is_moving ? 1000 * SPEED_M_S : 0,
            .has_speed = true,
            .time_s = (uint32_t)(RIDE_START_S + clock_s++)});
    app_step(&device);
    app_step(&device);
    slot_now_us += 1000000;
}

static void ride(int duration_s)
{
    while (duration_s-- > 0)
        give_fix(true);
}

static void stand(int duration_s)
{
    while (duration_s-- > 0)
        give_fix(false);
}

static void boot(void)
{
    restart();
    clock_s = moved_s = 0;
    stand(1);
}

static void make_card(card_format kind)
{
    run("mkdir -p card && cd card && seq 9000 >'A file of the rider.txt' && seq 300 >b.txt");
    card_write(kind);
}

/* Returns the number of rides on the card. */
static int check_card(card_format kind)
{
    card_save(slot_card.image, "ridden.img");
    card_check_and_copy("ridden.img", kind);
    return atoi(
        run("diff -r -x rides -x '.*' -x '$*' card copied && find copied -name '*.fit' | wc -l"));
}

static const card_format FORMATS[] = {CARD_FAT32, CARD_EXFAT};

TEST_EACH(a_ride_starts_and_pauses_by_itself_and_has_the_right_length_and_times, FORMATS)
{
    make_card(FORMATS[_i]);
    boot();
    stand(29);
    ck_assert_uint_eq(slot_card.blocks_written, 0);
    ride(600);
    stand(300);
    ride(100);
    stand(7);
    ck_assert_int_eq(check_card(FORMATS[_i]), 1);
    const recorded_ride got = read_recording("copied/rides/2026-12-26-120029.fit");
    assert_near(got.length_m, 700 * SPEED_M_S, 1);
    ck_assert_int_eq(got.first_s, 29);
    ck_assert_int_ge(got.last_s, 1030);
    assert_near(got.longest_gap_s, 240, 2);
    ck_assert_uint_eq(device.bike.ride.totals.moving_s, 700);
    assert_near(device.bike.ride.totals.distance_cm, 70000 * SPEED_M_S, 700);
    assert_has(run("obcm-build copied/rides/*.fit -o again.obcr 2>&1"), "5.6 km");
}

/* In the last two, the file and then the folder outgrow their first cluster. */
static const struct {
    card_format kind;
    int earlier_rides;
    int from_s;
    int to_s;
} SWEEPS[] = {{CARD_FAT32, 0, 0, 15},
              {CARD_EXFAT, 0, 0, 10},
              {CARD_EXFAT, 0, 172, 184},
              {CARD_FAT32, 4, 0, 4},
              {CARD_EXFAT, 32, 0, 4}};

/* Returns false if the power lasted to the end. */
static bool ride_until_cut(uint32_t write, int from_s, int to_s)
{
    run("cp --remove-destination before.img card.img");
    boot();
    ride(from_s);
    slot_card.writes_until_pulled = write;
    g_autoptr(GBytes) image = g_bytes_ref(slot_card.image);
    while (clock_s <= to_s && slot_card.image)
        ride(1);
    const bool was_cut = !slot_card.image;
    slot_card.writes_until_pulled = 0;
    sd_card_insert(&slot_card, image);
    card_save(slot_card.image, "card.img");
    return was_cut;
}

TEST_EACH(a_power_cut_at_any_write_costs_ten_seconds_at_most_and_harms_nothing, SWEEPS)
{
    const card_format kind = SWEEPS[_i].kind;
    make_card(kind);
    boot();
    for (int i = 0; i < SWEEPS[_i].earlier_rides; i++) {
        ride(4);
        recording_end(&device.bike.ride);
        stand(2);
    }
    card_save(slot_card.image, "before.img");
    uint32_t write = 1;
    for (; ride_until_cut(write, SWEEPS[_i].from_s, SWEEPS[_i].to_s); write++) {
        const int cut_s = clock_s;
        boot();
        const int added = check_card(kind) - SWEEPS[_i].earlier_rides;
        require(added == 1 || (added == 0 && cut_s < MOST_LOST_S), "write %u leaves %d rides",
                write, added);
        if (added == 0)
            continue;
        const recorded_ride got = read_recording(SWEEPS[_i].earlier_rides ? "copied/rides/*0-2.fit"
                                                                          : "copied/rides/*.fit");
        require(got.last_s >= cut_s - MOST_LOST_S && got.count == got.last_s + 1,
                "write %u at %d s leaves %d s", write, cut_s, got.last_s);
    }
    ck_assert_uint_gt(write, 10);
}

TEST_EACH(a_card_that_is_pulled_at_any_write_and_put_back_has_the_whole_ride, FORMATS)
{
    make_card(FORMATS[_i]);
    boot();
    ride(3);
    g_autoptr(GBytes) image = g_bytes_ref(slot_card.image);
    for (uint32_t write = 1; write < 120; write++) {
        slot_card.writes_until_pulled = write < 20 ? write : (uint32_t)random_in(1, 30);
        while (slot_card.image)
            ride(1);
        ride(random_in(0, 12));
        sd_card_insert(&slot_card, image);
    }
    stand(12);
    ck_assert_int_eq(check_card(FORMATS[_i]), 1);
    assert_near(read_recording("copied/rides/*.fit").length_m, moved_s * SPEED_M_S, 2);
}

TEST(a_change_that_was_cut_short_is_not_finished_over_what_a_computer_has_written_since)
{
    make_card(CARD_FAT32);
    run("cp card.img before.img && seq 2000 >card/c.txt");
    for (uint32_t write = 1; ride_until_cut(write, 0, 4); write++) {
        run("PATH=$PATH:/usr/sbin; fsck.fat -a card.img; mcopy -i card.img card/c.txt ::");
        boot();
        ride(4);
        card_save(slot_card.image, "ridden.img");
        card_check_and_copy("ridden.img", CARD_FAT32);
        run("cmp card/c.txt copied/c.txt");
    }
}

TEST(a_card_that_fills_up_keeps_a_whole_file)
{
    make_card(CARD_FAT32);
    card_fill(5);
    boot();
    ride(200);
    ck_assert_int_eq(device.bike.ride.status, CARD_FULL);
    ck_assert_int_eq(check_card(CARD_FAT32), 1);
    ck_assert_int_gt(read_recording("copied/rides/*.fit").count, 40);
}

static const struct {
    card_format kind;
    int table;
} USED_CARDS[] = {{CARD_FAT32_FRAGMENTED, TABLE_MBR}, {CARD_EXFAT_FRAGMENTED, TABLE_GPT}};

TEST_EACH(a_much_used_card_with_partitions_takes_a_long_ride, USED_CARDS)
{
    make_card(USED_CARDS[_i].kind);
    card_partition((partition_table)USED_CARDS[_i].table);
    boot();
    ride(3000);
    stand(6);
    card_save(slot_card.image, "whole.img");
    run("cmp -n 1M card.img whole.img && tail -c +1048577 whole.img >ridden.img");
    card_check_and_copy("ridden.img", USED_CARDS[_i].kind);
    run("cmp card/A* copied/A*");
    assert_near(read_recording("copied/rides/*.fit").length_m, 3000 * SPEED_M_S, 2);
}
