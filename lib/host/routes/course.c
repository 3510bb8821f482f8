#include "host/routes/course.h"

#include "base/ground.h"

bool obc_course_add_point(obc_course_line *line, obc_trackpoint point)
{
    if (line->count > 0) {
        const obc_point before = vec_last(line).position_udeg;
        point.position_udeg.x = obc_longitude_near(
            point.position_udeg.x, obc_clamp(before.x, -2 * OBC_TURN_UDEG, 2 * OBC_TURN_UDEG));
        if (!point.starts_segment && obc_point_equal(before, point.position_udeg))
            return false;
    }
    point.starts_segment |= line->count == 0;
    vec_push(line, point);
    return true;
}

void obc_course_add_timed_point(obc_course *course, obc_trackpoint point, uint32_t time_s)
{
    obc_course_add_point(&course->points, point);
    if (time_s > 0)
        vec_push(&course->times, (obc_timed_point){time_s, point});
}

static bool is_space(char letter)
{
    return (uint8_t)letter <= ' ';
}

void obc_course_set_name(char name[OBC_NAME_BYTES_IN_COURSE], const char *text, size_t size)
{
    size_t length = 0;
    for (size_t i = 0; i < size && text[i] != '\0' && length < OBCR_MAX_NAME_BYTES; i++) {
        if (!is_space(text[i]))
            name[length++] = text[i];
        else if (length > 0 && name[length - 1] != ' ')
            name[length++] = ' ';
    }
    /* Some programs cut a name in the middle of a character themselves. */
    size_t last = length - (length > 0);
    while (last > 0 && ((uint8_t)name[last] & 0xC0U) == 0x80)
        last--;
    const uint8_t lead = length > 0 ? (uint8_t)name[last] : 0;
    if (length - last < 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0))
        length = last;
    length -= length > 0 && name[length - 1] == ' ';
    memset(name + length, 0, OBC_NAME_BYTES_IN_COURSE - length);
}

void obc_course_clear(obc_course *course)
{
    vec_free(&course->points);
    vec_free(&course->times);
    vec_free(&course->waypoints);
    vec_free(&course->cues);
    course->name[0] = '\0';
}
