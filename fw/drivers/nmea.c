#include "drivers/nmea.h"

#include "base/calendar.h"
#include "base/ground.h"
#include "drivers/decimal.h"

enum {
    MINUTE_PLACES = 6,
    MM_PER_NAUTICAL_MILE = 1852000,
    FASTEST_MILLIKNOTS = 2000000,
    /* GGA repeats RMC's position without the course, which would cost a second frame. */
    GGA_IGNORED_AFTER_RMC = 3,
    HEIGHT_USES = 10,
    MOST_HEIGHT_CM = 900000,
    START_OF_2000_S = 946684800,
};

/* Returns the start of a field, which ends at a comma or a NUL. It is empty if the sentence has too
 * few. */
static const char *field(const char *sentence, uint32_t number)
{
    for (; *sentence && number > 0; sentence++)
        number -= *sentence == ',';
    return sentence;
}

static bool read_number(const char *text, uint32_t places, int64_t most, int64_t *value)
{
    return decimal_read(&text, places, value) && (*text == ',' || *text == '\0') && *value >= 0 &&
           *value <= most;
}

/* "4807.038,N" is 48 degrees and 7.038 minutes. `signs` has the positive letter first. */
static bool read_angle(const char *text, const char *signs, int32_t most_udeg, int32_t *udeg)
{
    const int64_t per_degree = INT64_C(100000000);
    const char sign = *field(text, 1);
    int64_t value = 0;
    if (!read_number(text, MINUTE_PLACES, 180 * per_degree, &value) ||
        (sign != signs[0] && sign != signs[1]))
        return false;
    const int32_t micro_minutes = (int32_t)(value % per_degree);
    const int32_t size_udeg =
        (int32_t)(value / per_degree) * OBC_UDEG_PER_DEGREE + (micro_minutes + 30) / 60;
    *udeg = sign == signs[0] ? size_udeg : -size_udeg;
    return micro_minutes <= 60000000 && size_udeg <= most_udeg;
}

static bool read_position(const char *text, obc_point *position_udeg)
{
    return read_angle(text, "NS", OBC_POLE_UDEG, &position_udeg->y) &&
           read_angle(field(text, 2), "EW", OBC_HALF_TURN_UDEG, &position_udeg->x);
}

/* The time is as in "093005.00", and the date, which may be empty, as in "140726". */
static uint32_t read_time(nmea_parser *parser, const char *time, const char *date)
{
    int64_t clock = 0;
    int64_t day = 0;
    if (!read_number(time, 0, 235960, &clock))
        return 0;
    const uint32_t of_day_s =
        (uint32_t)clock / 10000 * 3600 + (uint32_t)clock / 100 % 100 * 60 + (uint32_t)clock % 100;
    uint32_t midnight_s = 0;
    if (read_number(date, 0, 311299, &day))
        midnight_s = obc_time_from_date((obc_date){.year = 2000 + (uint32_t)day % 100,
                                                   .month = (uint32_t)day / 100 % 100,
                                                   .day = (uint32_t)day / 10000});
    if (midnight_s == 0) {
        midnight_s = parser->time_s > 0 ? parser->time_s - parser->time_s % OBC_SECONDS_PER_DAY
                                        : START_OF_2000_S;
        midnight_s += midnight_s + of_day_s + OBC_SECONDS_PER_DAY / 2 < parser->time_s
                          ? OBC_SECONDS_PER_DAY
                          : 0;
    }
    parser->time_s = midnight_s + of_day_s;
    return parser->time_s;
}

static void note_height(nmea_parser *parser, const char *sentence)
{
    const char *text = field(sentence, 9);
    int64_t height_cm = 0;
    const bool is_known = *field(sentence, 6) > '0' && decimal_read(&text, 2, &height_cm) &&
                          height_cm > -MOST_HEIGHT_CM && height_cm < MOST_HEIGHT_CM;
    parser->height_uses = is_known ? HEIGHT_USES : 0;
    parser->height_cm = is_known ? (int32_t)height_cm : 0;
}

/* Only GGA has the height, and only RMC the date. */
static nmea_result complete(nmea_parser *parser, const char *date, gps_fix *fix)
{
    fix->time_s = fix->is_valid ? read_time(parser, field(parser->sentence, 1), date) : 0;
    fix->has_height = parser->height_uses > 0;
    fix->height_cm = parser->height_cm;
    parser->height_uses -= fix->has_height;
    return NMEA_FIX;
}

static gps_fix read_rmc(const char *sentence)
{
    gps_fix fix = {0};
    fix.is_valid = *field(sentence, 2) == 'A' && *field(sentence, 12) != 'N' &&
                   read_position(field(sentence, 3), &fix.position_udeg);
    int64_t value = 0;
    fix.has_speed = read_number(field(sentence, 7), 3, FASTEST_MILLIKNOTS, &value);
    if (fix.has_speed)
        fix.speed_mm_s = (uint32_t)(value * MM_PER_NAUTICAL_MILE / 3600000);
    fix.has_course = read_number(field(sentence, 8), 3, 360000, &value);
    fix.course_mdeg = fix.has_course ? (int32_t)value % 360000 : 0;
    return fix;
}

static gps_fix read_gga(const char *sentence)
{
    gps_fix fix = {0};
    const char quality = *field(sentence, 6);
    fix.is_valid =
        quality >= '1' && quality <= '9' && read_position(field(sentence, 2), &fix.position_udeg);
    return fix;
}

/* The type follows "$" and two letters for the talker. A sentence that starts with "P" is a maker's
 * own, such as Garmin's PGRMC. */
static bool has_type(const char *sentence, uint32_t length, const char *type)
{
    return length > 6 && sentence[1] != 'P' && __builtin_memcmp(sentence + 3, type, 3) == 0 &&
           sentence[6] == ',';
}

static nmea_result finish_sentence(nmea_parser *parser, gps_fix *fix)
{
    char *sentence = parser->sentence;
    const uint32_t length = parser->length - 3;
    const int32_t high = hex_digit_value(sentence[length + 1]);
    const int32_t low = hex_digit_value(sentence[length + 2]);
    int32_t sum = 0;
    for (uint32_t i = 1; i < length; i++)
        sum ^= sentence[i];
    parser->length = 0;
    sentence[length] = '\0';
    if (high < 0 || low < 0 || sum != high * 16 + low)
        return NMEA_NOTHING;

    if (has_type(sentence, length, "RMC")) {
        parser->gga_to_ignore = GGA_IGNORED_AFTER_RMC;
        *fix = read_rmc(sentence);
        return complete(parser, field(sentence, 9), fix);
    }
    if (!has_type(sentence, length, "GGA"))
        return NMEA_SENTENCE;
    note_height(parser, sentence);
    if (parser->gga_to_ignore > 0) {
        parser->gga_to_ignore--;
        return NMEA_SENTENCE;
    }
    *fix = read_gga(sentence);
    return complete(parser, "", fix);
}

nmea_result nmea_take(nmea_parser *parser, uint8_t byte, gps_fix *fix)
{
    if (byte == '$' || byte < ' ' || byte > '~' || parser->length == NMEA_SENTENCE_BYTES)
        parser->length = 0;
    if (parser->length == 0 && byte != '$')
        return NMEA_NOTHING;
    parser->sentence[parser->length++] = (char)byte;
    return parser->length > 3 && parser->sentence[parser->length - 3] == '*'
               ? finish_sentence(parser, fix)
               : NMEA_NOTHING;
}
