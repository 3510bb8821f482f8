#include "host/codec/false_points.h"

#include <math.h>

#include "base/ground.h"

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
static bool is_far_from_null_island(const obc_gpx_line *line)
{
    double nearest_km = INFINITY;
    double length_km = 0;
    size_t step_count = 0;
    const obc_gpx_point *before = NULL;
    for (const obc_gpx_point *at = line->items; at < line->items + line->count; at++) {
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
static bool is_spike(const obc_gpx_line *line, size_t index)
{
    const obc_gpx_point *at = &line->items[index];
    if (at->starts_segment || index + 1 == line->count || at[1].starts_segment)
        return false;
    const double jump_km = distance_km(at[-1].position_udeg, at->position_udeg);
    const double across_km = distance_km(at[-1].position_udeg, at[1].position_udeg);
    return jump_km > FALSE_JUMP_KM && !obc_point_equal(at[-1].position_udeg, at[1].position_udeg) &&
           1000 * across_km < jump_km;
}

size_t obc_gpx_drop_false_points(obc_gpx *gpx, void (*free_name)(void *name))
{
    const bool drops_nulls = gpx->points.count > 0 && is_far_from_null_island(&gpx->points);
    size_t dropped = 0;
    obc_gpx_line line = {0};
    bool starts_segment = false;
    for (size_t i = 0; i < gpx->points.count; i++) {
        const obc_gpx_point point = gpx->points.items[i];
        starts_segment |= point.starts_segment;
        /* A true point between two false ones looks like a spike too. */
        const bool follows_kept =
            i > 0 && line.count > 0 &&
            vec_last(&line).position_udeg.y == gpx->points.items[i - 1].position_udeg.y;
        if ((drops_nulls && is_null_island(point.position_udeg)) ||
            (follows_kept && is_spike(&gpx->points, i))) {
            dropped++;
        } else {
            obc_gpx_add_point(
                &line, (obc_gpx_point){point.position_udeg, point.height_cm, starts_segment});
            starts_segment = false;
        }
    }
    vec_free(&gpx->points);
    gpx->points = line;

    size_t kept = 0;
    for (size_t i = 0; i < gpx->waypoints.count; i++) {
        const obc_gpx_waypoint waypoint = gpx->waypoints.items[i];
        if (!drops_nulls || !is_null_island(waypoint.position_udeg))
            gpx->waypoints.items[kept++] = waypoint;
        else if (free_name)
            free_name(waypoint.name);
    }
    dropped += gpx->waypoints.count - kept;
    gpx->waypoints.count = kept;
    return dropped;
}
