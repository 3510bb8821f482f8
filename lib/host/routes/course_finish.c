/* Cleans up a course that has been read. */
#include <math.h>

#include "base/ground.h"
#include "host/routes/course.h"

/* No receiver is wrong by more than this unless it has no true position at all. */
enum { FALSE_JUMP_KM = 50 };

static bool is_null_island(obc_point position_udeg)
{
    return position_udeg.y == 0 && position_udeg.x % OBC_TURN_UDEG == 0;
}

static double distance_km(obc_point a, obc_point b)
{
    a.x = obc_longitude_near(a.x % OBC_TURN_UDEG, 0);
    b.x = obc_longitude_near(b.x % OBC_TURN_UDEG, 0);
    return obc_distance_cm(a, b) / 1e5;
}

/* A line may truly pass through 0, 0. It does not if the place is far from the rest of the line,
 * both in kilometres and in the line's own steps. */
static bool is_far_from_null_island(const obc_course_line *line)
{
    double nearest_km = INFINITY;
    double length_km = 0;
    size_t step_count = 0;
    const obc_trackpoint *before = NULL;
    for (const obc_trackpoint *at = line->items; at < line->items + line->count; at++) {
        if (is_null_island(at->position_udeg))
            continue;
        nearest_km = fmin(nearest_km, distance_km((obc_point){0, 0}, at->position_udeg));
        if (before && !at->starts_segment) {
            length_km += distance_km(before->position_udeg, at->position_udeg);
            step_count++;
        }
        before = at;
    }
    return step_count > 0 && nearest_km > FALSE_JUMP_KM &&
           nearest_km > 10 * length_km / (double)step_count;
}

/* A spike is one point far away from two neighbours that are close together. A planned trip there
 * and back is none, because it returns to the very same point. */
static bool is_spike(const obc_course_line *line, size_t index)
{
    const obc_trackpoint *at = &line->items[index];
    if (at->starts_segment || index + 1 == line->count || at[1].starts_segment)
        return false;
    const double jump_km = distance_km(at[-1].position_udeg, at->position_udeg);
    const double across_km = distance_km(at[-1].position_udeg, at[1].position_udeg);
    return jump_km > FALSE_JUMP_KM && !obc_point_equal(at[-1].position_udeg, at[1].position_udeg) &&
           1000 * across_km < jump_km;
}

/* The times of the points that are gone would bring them back into a replay. */
static void drop_false_times(obc_course *course)
{
    size_t kept = 0;
    size_t next = 0;
    for (size_t i = 0; i < course->times.count; i++) {
        const obc_timed_point timed = course->times.items[i];
        next += next + 1 < course->points.count &&
                course->points.items[next + 1].position_udeg.y == timed.point.position_udeg.y;
        if (distance_km(course->points.items[next].position_udeg, timed.point.position_udeg) <
            FALSE_JUMP_KM)
            course->times.items[kept++] = timed;
    }
    course->times.count = kept;
}

size_t obc_course_finish(obc_course *course)
{
    const bool drops_nulls = course->points.count > 0 && is_far_from_null_island(&course->points);
    size_t dropped = 0;
    obc_course_line line = {0};
    bool starts_segment = false;
    for (size_t i = 0; i < course->points.count; i++) {
        const obc_trackpoint point = course->points.items[i];
        starts_segment |= point.starts_segment;
        /* A true point between two false ones looks like a spike too. */
        const bool follows_kept =
            i > 0 && line.count > 0 &&
            vec_last(&line).position_udeg.y == course->points.items[i - 1].position_udeg.y;
        if ((drops_nulls && is_null_island(point.position_udeg)) ||
            (follows_kept && is_spike(&course->points, i))) {
            dropped++;
        } else {
            obc_course_add_point(
                &line, (obc_trackpoint){point.position_udeg, point.height_cm, starts_segment});
            starts_segment = false;
        }
    }
    vec_free(&course->points);
    course->points = line;
    if (dropped > 0)
        drop_false_times(course);

    size_t kept = 0;
    for (size_t i = 0; i < course->waypoints.count; i++) {
        const obc_route_waypoint waypoint = course->waypoints.items[i];
        if (!drops_nulls || !is_null_island(waypoint.at_udeg))
            course->waypoints.items[kept++] = waypoint;
    }
    dropped += course->waypoints.count - kept;
    course->waypoints.count = kept;
    for (size_t i = 0; line.count == 0 && i < kept; i++)
        obc_course_add_point(&course->points, (obc_trackpoint){course->waypoints.items[i].at_udeg,
                                                               OBCM_NO_HEIGHT, true});
    return dropped;
}
