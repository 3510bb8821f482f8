#include "splice.h"

static void add_start(obc_course_line *joined, const obc_route_content *ride, uint32_t leave_cm)
{
    const size_t end = obc_route_content_index(ride, leave_cm);
    for (size_t i = 0; i < end; i++)
        obc_course_add_point(joined, ride->course.points.items[i]);
    obc_course_add_point(joined, obc_route_content_at(ride, leave_cm));
}

/* A gap between two segments has no length, so the ride may be at two places at that distance. It
 * goes on from the later one. */
static void add_rest(obc_course_line *joined, const obc_route_content *ride, uint32_t rejoin_cm)
{
    size_t next = obc_route_content_index(ride, rejoin_cm);
    obc_trackpoint first = obc_route_content_at(ride, rejoin_cm);
    for (; next < ride->along_cm.count && ride->along_cm.items[next] <= rejoin_cm; next++)
        first = ride->course.points.items[next];
    first.starts_segment = false;
    obc_course_add_point(joined, first);
    for (; next < ride->along_cm.count; next++)
        obc_course_add_point(joined, ride->course.points.items[next]);
}

static bool is_stale(const obc_route_content *ride, splice_cut cut,
                     const obc_route_waypoint *waypoint)
{
    if (waypoint->kind != OBC_WAYPOINT_TURN)
        return false;
    const uint32_t along_cm = obc_route_content_nearest_cm(ride, waypoint->at_udeg);
    return along_cm >= (cut.keeps_start ? cut.leave_cm : 0) && along_cm <= cut.rejoin_cm;
}

obc_course splice(const obc_route_content *ride, splice_cut cut, const obc_course_line *line)
{
    obc_course joined = {0};
    memcpy(joined.name, ride->course.name, sizeof joined.name);
    if (cut.keeps_start)
        add_start(&joined.points, ride, cut.leave_cm);
    for (size_t i = 0; i < line->count; i++) {
        obc_trackpoint point = line->items[i];
        point.starts_segment &= i > 0;
        obc_course_add_point(&joined.points, point);
    }
    add_rest(&joined.points, ride, cut.rejoin_cm);
    for (size_t i = 0; i < ride->course.waypoints.count; i++) {
        const obc_route_waypoint *waypoint = &ride->course.waypoints.items[i];
        if (!is_stale(ride, cut, waypoint))
            vec_push(&joined.waypoints, *waypoint);
    }
    return joined;
}
