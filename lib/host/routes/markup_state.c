#include "host/routes/markup_state.h"

#include "base/calendar.h"
#include "base/phrase.h"
#include "host/codec/position.h"
#include "host/routes/cue_words.h"

const char *obc_markup_parent(const obc_markup *reader, uint32_t levels)
{
    return reader->depth - levels < OBC_MARKUP_DEPTH ? reader->path[reader->depth - levels] : "?";
}

void obc_markup_fail(obc_markup *reader, const char *const *parts)
{
    if (reader->problem[0] != '\0')
        return;
    obc_phrase problem = obc_phrase_in(reader->problem, sizeof reader->problem);
    for (; *parts; parts++)
        obc_phrase_add(&problem, *parts);
}

static double angle_in(obc_markup *reader, const char *key, const char *text, bool is_latitude)
{
    const double degrees = reader->number_in(text);
    if (fabs(degrees) <= (is_latitude ? 90 : 180))
        return degrees;
    char shown[41];
    obc_phrase cut = obc_phrase_in(shown, sizeof shown);
    obc_phrase_add(&cut, text);
    obc_markup_fail(reader, (const char *[]){key, " must be a number from ",
                                             is_latitude ? "-90 to 90" : "-180 to 180",
                                             strchr(text, ',') ? " with a decimal point" : "",
                                             ", not \"", shown, "\"", NULL});
    return 0;
}

double obc_markup_latitude(obc_markup *reader, const char *key, const char *text)
{
    return angle_in(reader, key, text, true);
}

double obc_markup_longitude(obc_markup *reader, const char *key, const char *text)
{
    return angle_in(reader, key, text, false);
}

/* Web maps let longitudes run on past 180 degrees when a line is drawn across that meridian. */
bool obc_markup_position(obc_markup *reader, const double *numbers, size_t count,
                         obc_trackpoint *point)
{
    const char *cause = NULL;
    if (count < 2 || isnan(numbers[0]) || isnan(numbers[1]))
        cause = "a position needs a longitude and a latitude, as numbers";
    else if (fabs(numbers[0]) <= 90 && fabs(numbers[1]) > 90 && fabs(numbers[1]) <= 180)
        cause = "a latitude is beyond 90 degrees; the longitude must come first";
    else if (fabs(numbers[0]) > 360 || fabs(numbers[1]) > 90)
        cause = "its positions are not degrees; save it in WGS 84, which is EPSG:4326";
    if (cause) {
        obc_markup_fail(reader, (const char *[]){cause, NULL});
        return false;
    }
    *point =
        (obc_trackpoint){obc_position_from_degrees(numbers[0], numbers[1]),
                         count > 2 ? obc_height_from_metres(numbers[2]) : OBCM_NO_HEIGHT, false};
    return true;
}

static uint32_t take_digits(const char **text, uint32_t most)
{
    uint32_t value = 0;
    for (; most > 0 && **text >= '0' && **text <= '9'; most--)
        value = value * 10 + (uint32_t)(*(*text)++ - '0');
    return value;
}

uint32_t obc_markup_time(const char *text)
{
    uint32_t parts[6];
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        text += i > 0 && *text != '\0' && strchr("-T :", *text);
        parts[i] = take_digits(&text, i == 0 ? 4 : 2);
    }
    const uint32_t time_s =
        obc_time_from_date((obc_date){parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]});
    text += strspn(text, ".0123456789");
    const char sign = *text;
    if (time_s < OBC_SECONDS_PER_DAY || (sign != '+' && sign != '-'))
        return time_s;
    text++;
    uint32_t zone_s = 3600 * take_digits(&text, 2);
    text += *text == ':';
    zone_s += 60 * take_digits(&text, 2);
    return sign == '+' ? time_s - zone_s : time_s + zone_s;
}

void obc_markup_name_course(obc_markup *reader, uint32_t rank, const char *text)
{
    if (rank <= reader->name_rank || text[0] == '\0')
        return;
    obc_course_set_name(reader->course->name, text, SIZE_MAX);
    reader->name_rank = rank;
}

void obc_markup_begin_item(obc_markup *reader)
{
    reader->item = (obc_markup_item){.lon = NAN, .lat = NAN, .height_cm = OBCM_NO_HEIGHT};
}

void obc_markup_set_remark(obc_markup *reader, const char *text)
{
    obc_phrase remark = obc_phrase_in(reader->item.remark, sizeof reader->item.remark);
    obc_phrase_add(&remark, text);
}

obc_trackpoint obc_markup_item_point(obc_markup *reader)
{
    const obc_markup_item *item = &reader->item;
    return (obc_trackpoint){obc_position_from_degrees(item->lon, item->lat), item->height_cm,
                            reader->starts_segment};
}

void obc_markup_add_waypoint(obc_markup *reader, obc_point at_udeg)
{
    obc_route_waypoint waypoint = {at_udeg, reader->item.kind, ""};
    memcpy(waypoint.name, reader->item.name, sizeof waypoint.name);
    vec_push(&reader->course->waypoints, waypoint);
}

void obc_markup_add_cue(obc_markup *reader, obc_point at_udeg)
{
    obc_markup_item *item = &reader->item;
    obc_cue_read_label(&item->cue, item->remark);
    if (item->cue.name[0] == '\0')
        obc_cue_read_label(&item->cue, item->name);
    vec_push(&reader->course->cues, (obc_course_cue){item->cue, at_udeg, item->time_s});
}

void obc_markup_add_lines(obc_markup *reader, const obc_course_line *lines, const uint32_t *times_s)
{
    const obc_course_line *before = &reader->course->points;
    bool has_heights = false;
    for (size_t i = 0; i < lines->count; i++)
        has_heights |= lines->items[i].height_cm != 0 && !reader->is_above_ground;
    for (size_t i = 0; i < lines->count; i++) {
        obc_trackpoint point = lines->items[i];
        point.height_cm = has_heights ? point.height_cm : OBCM_NO_HEIGHT;
        point.starts_segment &=
            before->count == 0 ||
            !obc_point_equal(vec_last(before).position_udeg, point.position_udeg);
        obc_course_add_timed_point(reader->course, point, times_s ? times_s[i] : 0);
    }
}
