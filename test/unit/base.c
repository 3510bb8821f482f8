#include <xxhash.h>

#include "base/bytes.h"
#include "base/calendar.h"
#include "base/checksum.h"
#include "base/color.h"
#include "base/ground.h"
#include "host/codec/image.h"
#include "obc/units.h"
#include "support/harness.h"

TEST(checksum_is_xxh32)
{
    uint8_t bytes[300];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_in(0, 255);
    ck_assert_uint_eq(obc_checksum(bytes, 0, 0), 0x02CC5D05);
    for (uint32_t size = 0; size < sizeof bytes; size++)
        ck_assert_uint_eq(obc_checksum(bytes + 1, size, size * 77),
                          XXH32(bytes + 1, size, size * 77));
}

TEST(a_frame_of_any_size_is_widened_and_hashed_as_its_single_rows_are)
{
    uint8_t pixels[70 * 20];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)random_in(0, 63);
    g_auto(obc_image) image = {0};
    for (int32_t width = 1; width <= 70; width++) {
        obc_surface surface;
        obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, width, random_in(8, 20));
        obc_image_from_surface(&image, &surface);
        for (size_t i = 0; i < (size_t)image.width_px * image.height_px; i++)
            ck_assert_uint_eq(obc_rgb_load(image.rgb + 3 * i), obc_rgb888_from_222(pixels[i]));
        uint64_t hash = obc_frame_hash_start(image.width_px, image.height_px);
        for (uint32_t row = 0; row < image.height_px; row++)
            hash = obc_frame_hash_rows(hash, obc_image_row(&image, row), image.width_px, 1);
        ck_assert_uint_eq(obc_image_hash(&image), hash);
    }
}

TEST(trigonometry_agrees_with_libm)
{
    for (uint64_t angle = 0; angle <= UINT32_MAX; angle += 99991) {
        const double radians = (double)angle / 4294967296.0 * 2 * G_PI;
        assert_near(obc_cos_q30((obc_angle)angle), cos(radians) * OBC_ONE_Q30, 16);
        assert_near(obc_sin_q30((obc_angle)angle), sin(radians) * OBC_ONE_Q30, 16);
    }
    ck_assert_int_eq(obc_cos_q30(0), OBC_ONE_Q30);
    ck_assert_int_eq(obc_sin_q30(0), 0);
    ck_assert_int_eq(obc_sin_q30(3 * OBC_QUARTER_TURN), -OBC_ONE_Q30);
}

TEST(logarithms_and_powers_agree_with_libm)
{
    for (int32_t i = 0; i < 10000; i++) {
        const double value = 0.01 * pow(1e8, i / 1e4);
        assert_near(obc_log2_q16((float)value), log2(value) * 65536, 1.1);
        const int32_t exponent = random_in(-16 * 65536, 15 * 65536);
        const double power = exp2(exponent / 65536.0) * 65536;
        assert_near(obc_exp2_q16(exponent), power, 1 + power * 2e-6);
    }
}

TEST(ground_distance_is_the_flat_earth_distance)
{
    for (int32_t i = 0; i < 100000; i++) {
        const int32_t reach = 1 << random_in(0, 22);
        const obc_point a = {random_in(-180000000, 180000000), random_in(-80000000, 80000000)};
        const obc_point b = {a.x + random_in(-reach, reach), a.y + random_in(-reach, reach)};
        const double exact = hypot((b.x - a.x) * cos((a.y + b.y) / 2e6 * G_PI / 180), b.y - a.y);
        assert_near(obc_ground_distance_udeg(a, b), exact, 1.5 + exact * 2e-4);
        require(obc_ground_distance_udeg(a, b) == obc_ground_distance_udeg(b, a), "not symmetric");
    }
    ck_assert_int_eq(obc_ground_aspect_q30(89000000), obc_ground_aspect_q30(-85000000));
}

TEST(varints_stop_at_the_end)
{
    const uint8_t bytes[] = {0xAC, 0x02, 0x80};
    obc_cursor cursor = {bytes, bytes + 3, false};
    ck_assert_uint_eq(obc_cursor_varint(&cursor), 300);
    ck_assert(!cursor.overrun);
    obc_cursor_varint(&cursor);
    ck_assert(cursor.overrun);
    ck_assert_int_eq(obc_unzigzag(obc_zigzag(INT32_MIN)), INT32_MIN);
    ck_assert_uint_eq(obc_zigzag(-2), 3);
}

TEST(the_panels_colours_survive_rgb565)
{
    for (obc_rgb222 color = 0; color < 64; color++)
        ck_assert_uint_eq(obc_rgb222_from_565(obc_rgb565_from_888(obc_rgb888_from_222(color))),
                          color);
    ck_assert_uint_eq(obc_rgb888_from_222(0x1B), 0x55AAFF);
    ck_assert_uint_eq(obc_rgb888_from_565(obc_rgb565_from_888(0x55AAFF)), 0x52AAFF);
}

TEST(the_calendar_agrees_with_glib)
{
    for (int i = 0; i < 20000; i++) {
        const uint32_t time_s =
            (uint32_t)random_in(0, 49000) * OBC_SECONDS_PER_DAY + (uint32_t)random_in(1, 86399);
        g_autoptr(GDateTime) known = g_date_time_new_from_unix_utc(time_s);
        const obc_date date = obc_date_from_time(time_s);
        g_autoptr(GDateTime) ours =
            g_date_time_new_utc((int)date.year, (int)date.month, (int)date.day, (int)date.hour,
                                (int)date.minute, date.second);
        require(g_date_time_equal(ours, known) && obc_time_from_date(date) == time_s, "%u", time_s);
    }
    ck_assert_uint_eq(obc_time_from_date((obc_date){2026, 13, 1, 0, 0, 0}), 0);
}

static void expect_measure(obc_measure measure, const char *text)
{
    ck_assert_str_eq(format("%s %s", measure.number, measure.unit), text);
}

TEST(measures_are_rounded_before_their_unit_is_chosen)
{
    expect_measure(obc_distance_measure(99449, 10, OBC_UNITS_METRIC), "990 m");
    expect_measure(obc_distance_measure(99600, 10, OBC_UNITS_METRIC), "1.0 km");
    expect_measure(obc_distance_measure(9996000, 10, OBC_UNITS_METRIC), "100 km");
    expect_measure(obc_distance_measure(UINT32_MAX, 1, OBC_UNITS_METRIC), "42950 km");
    expect_measure(obc_distance_measure(9144, 10, OBC_UNITS_IMPERIAL), "300 ft");
    expect_measure(obc_distance_measure(4219500, 10, OBC_UNITS_IMPERIAL), "26.2 mi");
    expect_measure(obc_height_measure(884900, OBC_UNITS_IMPERIAL), "29032 ft");
    expect_measure(obc_height_measure(-43050, OBC_UNITS_METRIC), "–431 m");
    expect_measure(obc_height_measure(-20, OBC_UNITS_METRIC), "0 m");
    expect_measure(obc_speed_measure(10000, OBC_UNITS_METRIC), "36.0 km/h");
    expect_measure(obc_speed_measure(10000, OBC_UNITS_IMPERIAL), "22.4 mph");
}
