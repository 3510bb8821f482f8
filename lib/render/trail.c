#include "render/trail.h"

#include "base/ground.h"
#include "base/memory.h"

enum { SPACING_UDEG = 36 }; /* 4 m */

void obc_trail_init(obc_trail *trail)
{
    trail->count = 0;
    trail->is_broken = true;
}

void obc_trail_break(obc_trail *trail)
{
    if (trail)
        trail->is_broken = true;
}

/* This is Visvalingam's measure: the area of the triangle that a point makes with its neighbours.
 * At a hairpin, such as the far end of an out-and-back, that area is zero. So the square of how far
 * the point overshoots its neighbours counts too. */
static uint64_t significance(const obc_point *point)
{
    const int64_t ax = (int64_t)point[-1].x - point->x;
    const int64_t ay = (int64_t)point[-1].y - point->y;
    const int64_t bx = (int64_t)point[1].x - point->x;
    const int64_t by = (int64_t)point[1].y - point->y;
    const int64_t cross = ax * by - ay * bx;
    const int64_t dot = ax * bx + ay * by;
    return (uint64_t)(cross < 0 ? -cross : cross) + (uint64_t)(dot > 0 ? dot : 0);
}

/* Removes the least significant of the older points. The end of a segment is removed only if there
 * is no other choice, and then the oldest goes. */
static void simplify_spine(obc_trail *trail)
{
    uint32_t victim = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 1; i < OBC_TRAIL_SPINE_POINTS; i++) {
        if (trail->follows_gap[i] || trail->follows_gap[i + 1])
            continue;
        const uint64_t worth = significance(&trail->points[i]);
        if (worth < least) {
            least = worth;
            victim = i;
        }
    }
    const uint32_t later = --trail->count - victim;
    __builtin_memmove(&trail->points[victim], &trail->points[victim + 1],
                      later * sizeof(obc_point));
    __builtin_memmove(&trail->follows_gap[victim], &trail->follows_gap[victim + 1],
                      later * sizeof(bool));
    trail->follows_gap[0] = true;
}

void obc_trail_add(obc_trail *trail, obc_point position_udeg)
{
    if (!trail || !obc_is_on_earth((obc_box){position_udeg, position_udeg}))
        return;
    if (trail->count > 0) {
        /* Longitudes are kept within two turns of the Earth, so that the products in significance()
         * cannot overflow. */
        const int32_t near_udeg = obc_clamp(trail->latest.x, -OBC_TURN_UDEG, OBC_TURN_UDEG);
        position_udeg.x = obc_longitude_near(position_udeg.x, near_udeg);
        trail->is_broken |= obc_separation(position_udeg.x, trail->latest.x) > OBC_HALF_TURN_UDEG;
    }
    trail->latest = position_udeg;
    if (!trail->is_broken &&
        obc_ground_distance_udeg(trail->points[trail->count - 1], position_udeg) < SPACING_UDEG)
        return;
    if (trail->count == OBC_TRAIL_POINTS)
        simplify_spine(trail);
    trail->points[trail->count] = position_udeg;
    trail->follows_gap[trail->count++] = trail->is_broken;
    trail->is_broken = false;
}

typedef struct {
    obc_trail *trail;
    uint32_t until_cm;
} retracing;

static void retrace_stretch(void *context, obc_stretch stretch)
{
    const retracing *way = context;
    const obc_route_point *points = stretch.points;
    if (points[0].along_cm > way->until_cm)
        return;
    if (stretch.starts_segment) {
        obc_trail_break(way->trail);
        obc_trail_add(way->trail, points[0].at);
    }
    for (uint32_t i = 1; i < stretch.count && points[i - 1].along_cm <= way->until_cm; i++)
        obc_trail_add(way->trail, points[i].along_cm <= way->until_cm
                                      ? points[i].at
                                      : obc_route_between(points[i - 1], points[i], way->until_cm));
}

obc_status obc_trail_retrace(obc_trail *trail, const obc_route *route, uint32_t until_cm)
{
    if (!trail || !obc_route_is_open(route))
        return OBC_ERR_ARGUMENT;
    obc_faults faults = {0};
    retracing way = {trail, until_cm};
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, &way);
    query.to_cm = until_cm;
    query.stretch = retrace_stretch;
    obc_trail_init(trail);
    route->visit(route->source, &query, &faults);
    return obc_faults_status(&faults);
}

obc_trail *obc_trail_in(void *memory, size_t size_bytes)
{
    obc_trail *trail = obc_place_in(memory, size_bytes, OBC_TRAIL_BYTES, 0);
    if (trail)
        obc_trail_init(trail);
    return trail;
}
