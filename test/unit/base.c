#include <xxhash.h>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/color.h"
#include "base/ground.h"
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
