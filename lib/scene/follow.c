/* Finds how far along a route the rider is. Each segment near the rider is a candidate, and the
 * cheapest wins. Its cost is its distance plus a penalty for the jump along the route from the
 * follower's mark. Going back costs more than going on, which moves a rider who turns round onto
 * the return leg. The penalties level off, so that a rider who takes a short cut is found again. */
#include "scene/route.h"

#include "base/ground.h"
#include "scene/approach.h"

enum {
    FORWARD_DIVISOR = 4,
    BACKWARD_DIVISOR = 2,
    FORWARD_LIMIT_CM = 5000,
    BACKWARD_LIMIT_CM = 7000,
    NOISE_CM = 2000,    /* a position may be this far out, and still be on the route */
    NOISE_DIVISOR = 16, /* after a far jump, distance within the noise counts for this much less */
    DOUBLING_CM = 100,  /* a far jump of twice the length costs this much more */
    FAR_JUMP_CM = 1 << 13, /* doublings are counted from here */
    RETREAT_CM = 10000,   /* a rider who seems to have gone back this far may be on the wrong leg */
    MARK_LEAD_CM = 15000, /* the mark follows this far behind a rider who keeps going back */
    OTHER_LEG_CM = 20000, /* a place this far behind the rider's is on another leg */
    FIRST_REACH_UDEG = 1500,
    REACH_GROWTH = 8,
    REACH_IN_PIXELS = 4096, /* a wider search may use a coarser line */
};

typedef struct {
    obc_point position;
    int32_t aspect_q30;
    const obc_follower *before;
    uint64_t least_cost;
    uint32_t best_cm;
    uint32_t nearest_udeg;
} matcher;

static uint64_t to_cm(uint32_t length_udeg)
{
    return (uint64_t)length_udeg * OBC_CM_PER_1000_UDEG / 1000;
}

static bool is_on_earlier_leg(const obc_follower *before, uint32_t along_cm)
{
    return (uint64_t)along_cm + OTHER_LEG_CM < before->progress_cm;
}

/* After a far jump, such as a tunnel causes, the nearer of two legs that share a road is no more
 * likely than the other. The shorter jump decides between them instead. */
static uint64_t far_jump_cost(uint64_t distance_cm, uint32_t jump_cm)
{
    jump_cm = jump_cm < FAR_JUMP_CM ? FAR_JUMP_CM : jump_cm;
    const int32_t bits = obc_bit_length(jump_cm);
    const uint32_t doublings_q8 =
        (uint32_t)(bits - obc_bit_length(FAR_JUMP_CM)) << 8 | (jump_cm >> (bits - 9) & 0xFFU);
    const uint32_t noise_cm = distance_cm < NOISE_CM ? (uint32_t)distance_cm : NOISE_CM;
    return distance_cm - noise_cm + noise_cm / NOISE_DIVISOR + (doublings_q8 * DOUBLING_CM >> 8);
}

static uint64_t cost_of(const obc_follower *before, uint64_t distance_cm, uint32_t along_cm)
{
    const bool is_ahead = along_cm >= before->mark_cm;
    const uint32_t jump_cm = is_ahead ? along_cm - before->mark_cm : before->mark_cm - along_cm;
    const uint64_t near_cost =
        distance_cm + jump_cm / (is_ahead ? FORWARD_DIVISOR : BACKWARD_DIVISOR);

    /* Going backwards on one leg is going forwards on the other, which may be the earlier one. */
    const bool is_way_out = (uint64_t)before->progress_cm + RETREAT_CM <= before->mark_cm &&
                            is_on_earlier_leg(before, along_cm);
    const uint64_t far_cost = far_jump_cost(distance_cm, jump_cm) +
                              (is_ahead || is_way_out ? FORWARD_LIMIT_CM : BACKWARD_LIMIT_CM);
    return near_cost < far_cost ? near_cost : far_cost;
}

static void consider(matcher *match, uint32_t distance_udeg, uint32_t along_cm)
{
    const uint64_t cost = cost_of(match->before, to_cm(distance_udeg), along_cm);
    if (cost < match->least_cost) {
        match->least_cost = cost;
        match->best_cm = along_cm;
    }
    if (distance_udeg < match->nearest_udeg)
        match->nearest_udeg = distance_udeg;
}

static void match_stretch(void *context, obc_stretch stretch)
{
    matcher *match = context;
    for (uint32_t i = stretch.count > 1; i < stretch.count; i++) {
        const obc_route_point from = stretch.points[i > 0 ? i - 1 : 0];
        const obc_route_point to = stretch.points[i];
        const obc_approach closest =
            obc_approach_of(obc_offset_from(match->position, match->aspect_q30, from.at),
                            obc_offset_from(match->position, match->aspect_q30, to.at));
        const int64_t span_cm = to.along_cm - from.along_cm;
        consider(match, closest.distance_udeg,
                 from.along_cm + (uint32_t)(span_cm * closest.part / closest.whole));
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
        position_udeg, obc_ground_aspect_q30(position_udeg.y), follower, UINT64_MAX, 0, UINT32_MAX};
    matcher match = fresh;
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, &match);
    query.stretch = match_stretch;

    /* No candidate costs less than its distance, so the search can stop once the best cost is
     * within its reach. */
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
    if (is_on_earlier_leg(follower, match.best_cm))
        follower->mark_cm = match.best_cm;
    follower->progress_cm = match.best_cm;
    follower->off_route_cm =
        (uint32_t)obc_clamp64((int64_t)to_cm(match.nearest_udeg), 0, UINT32_MAX);
    follower->mark_cm = (uint32_t)obc_clamp64(follower->mark_cm, match.best_cm,
                                              (int64_t)match.best_cm + MARK_LEAD_CM);
    return OBC_OK;
}
