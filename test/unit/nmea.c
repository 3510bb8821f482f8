#include "drivers/nmea.h"

#include "base/geometry.h"
#include "support/cards.h"

static nmea_parser parser;
static gps_fix fix;

static int count_fixes(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += nmea_take(&parser, (uint8_t)*text, &fix) == NMEA_FIX;
    return count;
}

/* The two sentences that descriptions of NMEA usually quote, with their published checksums. */
TEST(the_usual_examples_are_read)
{
    ck_assert_int_eq(
        count_fixes("$GPGGA,123519,4807.038,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,*47\r\n"), 1);
    ck_assert(fix.is_valid && !fix.has_course);
    ck_assert_int_eq(
        count_fixes("$GPRMC,123519,A,4807.038,N,01131.000,E,022.4,084.4,230394,003.1,W*6A\r\n"), 1);
    ck_assert(fix.is_valid && fix.has_course);
    ck_assert_int_eq(fix.position_udeg.y, 48117300);
    ck_assert_int_eq(fix.position_udeg.x, 11516667);
    ck_assert_int_eq(fix.course_mdeg, 84400);
    ck_assert_uint_eq(fix.speed_mm_s, 11523);
}

static const struct {
    const char *body;
    int fixes;
    bool is_valid;
} SENTENCES[] = {
    {"GARMC,1,A,0130.5,S,17959.9999999,W,,,,,,A,V", 1, true},
    {"BDGGA,1,0130,S,00100,W,2,08", 1, true},
    {"GNRMC,,V,,,,,,,,,,N", 1, false},
    {"GNRMC,1,A,0130.5,S,00100.0,W,,,,,,N", 1, false},
    {"GNRMC,1,A,9130.5,N,00100.0,W,,,,,,A", 1, false},
    {"GNRMC,1,A,0170.5,N,00100.0,W,,,,,,A", 1, false},
    {"GNGGA,1,0130.5,S,00100.0,W,0,00", 1, false},
    {"PGRMC,A,218.8,100,,,,,,A,3,1,2,4,30", 0, false},
    {"GLGSV,1,1,00", 0, false},
};

TEST_EACH(only_a_real_position_counts, SENTENCES)
{
    ck_assert_int_eq(count_fixes(nmea_sentence(SENTENCES[_i].body)), SENTENCES[_i].fixes);
    ck_assert_int_eq(fix.is_valid, SENTENCES[_i].is_valid);
}

TEST(a_position_is_not_given_twice_by_rmc_and_gga)
{
    for (int i = 0; i < 10; i++)
        ck_assert_int_eq(count_fixes(format("%s%s", nmea_fix(1, 2, 3),
                                            nmea_sentence("GNGGA,1,0100,N,00200,E,1,08"))),
                         1);
}

TEST(noise_costs_only_the_sentence_that_it_hits)
{
    for (int i = 0; i < 3000; i++) {
        const obc_point at = {random_in(-180000000, 180000000), random_in(-90000000, 90000000)};
        char *sentence = nmea_fix(at.y / 1e6, at.x / 1e6, 90);
        for (int count = random_in(0, 200); count > 0; count--)
            require(nmea_take(&parser, (uint8_t)random_in(0, 255), &fix) != NMEA_FIX,
                    "noise gave a fix");
        require(count_fixes(sentence) == 1 && obc_point_equal(fix.position_udeg, at), "%s",
                sentence);
        ((uint8_t *)sentence)[random_in(0, (int32_t)strlen(sentence) - 5)] ^=
            (uint8_t)(1 << random_in(0, 4));
        require(count_fixes(sentence) == 0, "%s", sentence);
    }
}
