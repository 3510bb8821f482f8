/* Each segment near the rider is a candidate. Its cost is its distance plus a penalty for the jump
 * along the route, and the cheapest wins. Going back costs more than going on, which is what turns
 * the rider onto the return leg of an out-and-back. The penalties level off, so that a rider who
 * takes a short cut is found again. */
#include "scene/route.h"

#include "base/ground.h"

enum {
    FORWARD_DIVISOR = 4,
    BACKWARD_DIVISOR = 2,
    FORWARD_LIMIT_CM = 5000,
    BACKWARD_LIMIT_CM = 7000,
    FAR_JUMP_CM_PER_BIT = 20, /* beyond the limits, the smaller jump still breaks a tie */
    MARK_LEAD_CM = 15000,     /* a rider who keeps going back drags the mark along */
    FIRST_REACH_UDEG = 1500,
    REACH_GROWTH = 8,
    REACH_IN_PIXELS = 4096, /* a wider search may use a coarser line */
};

typedef struct {
    obc_point position;
    int32_t aspect_q30;
    uint32_t mark_cm;
    uint64_t least_cost;
    uint32_t best_cm;
    uint32_t nearest_udeg;
} matcher;

static uint64_t to_cm(uint32_t length_udeg)
{
    return (uint64_t)length_udeg * OBC_CM_PER_1000_UDEG / 1000;
}

static void consider(matcher *match, uint32_t distance_udeg, uint32_t along_cm)
{
    const bool is_ahead = along_cm >= match->mark_cm;
    const uint32_t jump_cm = is_ahead ? along_cm - match->mark_cm : match->mark_cm - along_cm;
    const int64_t penalty_cm = is_ahead
                                   ? obc_clamp64(jump_cm / FORWARD_DIVISOR, 0, FORWARD_LIMIT_CM)
                                   : obc_clamp64(jump_cm / BACKWARD_DIVISOR, 0, BACKWARD_LIMIT_CM);
    const uint64_t cost = to_cm(distance_udeg) + (uint64_t)penalty_cm +
                          (uint64_t)obc_bit_length(jump_cm) * FAR_JUMP_CM_PER_BIT;
    if (cost < match->least_cost) {
        match->least_cost = cost;
        match->best_cm = along_cm;
    }
    if (distance_udeg < match->nearest_udeg)
        match->nearest_udeg = distance_udeg;
}

/* From the rider, with east and north at one scale. */
static obc_point offset_of(const matcher *match, obc_point point)
{
    return (obc_point){(int32_t)(((int64_t)point.x - match->position.x) * match->aspect_q30 >> 30),
                       point.y - match->position.y};
}

static uint32_t length_of(obc_point offset)
{
    return obc_hypot(obc_magnitude(offset.x), obc_magnitude(offset.y));
}

static void match_stretch(void *context, obc_stretch stretch)
{
    matcher *match = context;
    for (uint32_t i = stretch.count > 1; i < stretch.count; i++) {
        const obc_route_point from = stretch.points[i > 0 ? i - 1 : 0];
        const obc_route_point to = stretch.points[i];
        const obc_point a = offset_of(match, from.at);
        const obc_point b = offset_of(match, to.at);
        const obc_point step = {b.x - a.x, b.y - a.y};
        const int64_t squared = (int64_t)step.x * step.x + (int64_t)step.y * step.y;
        const int64_t dot = -(int64_t)a.x * step.x - (int64_t)a.y * step.y;

        /* The foot of the perpendicular is `part` of `whole` along, both small enough to multiply.
         */
        const int32_t shift = obc_bit_length((uint32_t)(squared >> 30));
        const int64_t whole = obc_clamp64(squared >> shift, 1, INT32_MAX);
        const int64_t part = obc_clamp64(dot >> shift, 0, whole);
        consider(match, length_of(obc_point_between(a, b, part, whole)),
                 from.along_cm + (uint32_t)((to.along_cm - from.along_cm) * part / whole));
    }
}

void obc_follower_init(obc_follower *follower, uint32_t progress_cm)
{
    *follower = (obc_follower){progress_cm, 0, progress_cm};
}

static obc_region region_within(const matcher *match, int64_t reach_udeg)
{
    const obc_point at = match->position;
    const int32_t north = (int32_t)obc_clamp64(reach_udeg, 0, 1 << 30);
    const int32_t east =
        (int32_t)obc_clamp64(((int64_t)north << 30) / match->aspect_q30, 0, 1 << 30);
    return obc_region_from_box((obc_box){{at.x - east, at.y - north}, {at.x + east, at.y + north}});
}

obc_status obc_follower_update(obc_follower *follower, const obc_route *route,
                               obc_point position_udeg)
{
    if (!obc_route_is_open(route) || !obc_is_on_earth((obc_box){position_udeg, position_udeg}))
        return OBC_ERR_ARGUMENT;
    position_udeg.x = obc_longitude_near(position_udeg.x, obc_box_centre(route->bounds).x);
    const matcher fresh = {
        position_udeg, obc_ground_aspect_q30(position_udeg.y), follower->mark_cm, UINT64_MAX, 0,
        UINT32_MAX};
    matcher match = fresh;
    obc_route_query query;
    obc_route_query_init(&query, &match);
    query.stretch = match_stretch;

    /* Nothing beyond the reach can win once the best cost is within it. */
    for (int64_t reach_udeg = FIRST_REACH_UDEG; reach_udeg < INT32_MAX;
         reach_udeg *= REACH_GROWTH) {
        obc_faults faults = {0};
        match = fresh;
        query.region = region_within(&match, reach_udeg);
        query.mpp = (float)(int32_t)reach_udeg * (OBC_METRES_PER_UDEG / REACH_IN_PIXELS);
        route->visit(route->source, &query, &faults);
        if (obc_faults_status(&faults) != OBC_OK)
            return obc_faults_status(&faults);
        if (match.least_cost <= to_cm((uint32_t)reach_udeg))
            break;
    }
    follower->progress_cm = match.best_cm;
    follower->off_route_cm =
        (uint32_t)obc_clamp64((int64_t)to_cm(match.nearest_udeg), 0, UINT32_MAX);
    follower->mark_cm = (uint32_t)obc_clamp64(follower->mark_cm, match.best_cm,
                                              (int64_t)match.best_cm + MARK_LEAD_CM);
    return OBC_OK;
}
