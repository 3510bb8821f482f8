#include "receiver.h"

#include <math.h>

#include "base/calendar.h"
#include "base/ground.h"

enum {
    START_S = 1767261600, /* a course without times starts at 10:00 on the first day of 2026 */
    LONGEST_STEP_CM = 1500,
    DIVIDED_STEP_CM = 700,
    LONGEST_STOP_S = 300,
    STANDING_CM_S = 50,
};

/* Some programs give every point the time at which they wrote the file. */
static bool is_timed(const obc_course *course)
{
    const size_t count = course->times.count;
    return count > 1 && count >= course->points.count &&
           vec_last(&course->times).time_s > course->times.items[0].time_s;
}

static obc_timed_point point_of(const obc_course *course, size_t index)
{
    obc_timed_point point = is_timed(course) ? course->times.items[index]
                                             : (obc_timed_point){0, course->points.items[index]};
    point.point.position_udeg.x =
        obc_longitude_near(point.point.position_udeg.x % OBC_TURN_UDEG, 0);
    return point;
}

/* Returns how many fixes lead to the point, with its own. It is 0 for one that is passed over. */
static uint32_t fixes_to(const receiver *gps, obc_timed_point from, obc_timed_point to)
{
    const uint32_t length_cm = obc_distance_cm(from.point.position_udeg, to.point.position_udeg);
    if (!is_timed(gps->course))
        return length_cm <= LONGEST_STEP_CM || to.point.starts_segment
                   ? 1
                   : (length_cm + DIVIDED_STEP_CM - 1) / DIVIDED_STEP_CM;
    if (to.time_s <= gps->fix.time_s)
        return 0;
    const uint32_t duration_s = to.time_s - (gps->fix.time_s - gps->second);
    const bool is_stop = duration_s > LONGEST_STOP_S && length_cm / duration_s < STANDING_CM_S;
    return is_stop || to.point.starts_segment || gps->next == 0 ? 1 : duration_s;
}

static bool move_on(receiver *gps)
{
    const obc_course *course = gps->course;
    for (; gps->next < (is_timed(course) ? course->times.count : course->points.count);
         gps->next++) {
        const obc_trackpoint from = point_of(course, gps->next - (gps->next > 0)).point;
        obc_timed_point to = point_of(course, gps->next);
        const uint32_t count = fixes_to(gps, (obc_timed_point){0, from}, to);
        if (count == 0)
            continue;
        if (++gps->second < count || !is_timed(course))
            to.time_s = gps->fix.time_s == 0 ? START_S : gps->fix.time_s + 1;
        obc_point *at = &to.point.position_udeg;
        at->x = obc_longitude_near(at->x, from.position_udeg.x);
        *at = obc_point_between(from.position_udeg, *at, gps->second, count);
        at->x = obc_longitude_near(at->x, 0);
        if (from.height_cm != OBCM_NO_HEIGHT && to.point.height_cm != OBCM_NO_HEIGHT)
            to.point.height_cm =
                from.height_cm +
                (int32_t)((int64_t)(to.point.height_cm - from.height_cm) * gps->second / count);
        gps->fix = to;
        gps->next += gps->second == count;
        gps->second %= count;
        return true;
    }
    return false;
}

static void add_angle(GString *text, int32_t angle_udeg, int degree_digits, const char *signs)
{
    const uint32_t size_udeg = obc_magnitude(angle_udeg);
    const uint32_t minutes_e5 = size_udeg % OBC_UDEG_PER_DEGREE * 6;
    g_string_append_printf(text, ",%0*u%02u.%05u,%c", degree_digits,
                           size_udeg / OBC_UDEG_PER_DEGREE, minutes_e5 / 100000,
                           minutes_e5 % 100000, signs[angle_udeg < 0]);
}

static void add_sentence(GString *all, const char *start, obc_point at_udeg, const char *rest)
{
    g_autoptr(GString) body = g_string_new(start);
    add_angle(body, at_udeg.y, 2, "NS");
    add_angle(body, at_udeg.x, 3, "EW");
    g_string_append(body, rest);
    uint32_t sum = 0;
    for (size_t i = 0; i < body->len; i++)
        sum ^= (uint8_t)body->str[i];
    g_string_append_printf(all, "$%s*%02X\r\n", body->str, sum);
}

char *receiver_next(receiver *gps)
{
    const obc_timed_point before = gps->fix;
    if (!move_on(gps))
        return NULL;
    const obc_trackpoint here = gps->fix.point;
    const obc_point from = before.time_s == 0 ? here.position_udeg : before.point.position_udeg;
    const uint32_t speed_cm_s =
        obc_distance_cm(from, here.position_udeg) / (gps->fix.time_s - before.time_s);
    const uint32_t knots_e2 = (uint32_t)lround(MIN(speed_cm_s, 10000) * 3600.0 / 1852);
    const obc_date date = obc_date_from_time(gps->fix.time_s);
    g_autofree char *gga =
        g_strdup_printf("GNGGA,%02u%02u%02u.00", date.hour, date.minute, date.second);
    g_autofree char *rmc = g_strconcat("GNRMC", gga + strlen("GNGGA"), ",A", NULL);
    g_autofree char *height =
        here.height_cm == OBCM_NO_HEIGHT
            ? g_strdup(",1,09,0.9,,M,,M,,")
            : g_strdup_printf(",1,09,0.9,%s%d.%02d,M,,M,,", here.height_cm < 0 ? "-" : "",
                              ABS(here.height_cm) / 100, ABS(here.height_cm) % 100);
    g_autofree char *motion = g_strdup_printf(
        ",%u.%02u,%d,%02u%02u%02u,,,A", knots_e2 / 100, knots_e2 % 100,
        obc_bearing_mdeg(from, here.position_udeg) / 1000, date.day, date.month, date.year % 100);
    GString *all = g_string_new(NULL);
    add_sentence(all, rmc, here.position_udeg, motion);
    add_sentence(all, gga, here.position_udeg, height);
    return g_string_free(all, false);
}
