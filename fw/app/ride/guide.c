#include "app/ride/guide.h"

#include "app/base/clamp.h"
#include "obc/ground.h"

enum {
    BACK_ON_CM = 1200, /* this is less than it takes to be off, so the last turn is still shown */
    JOINED_CM = 800,
    OFF_FOR_US = 2000000, /* one stray fix is no reason to plan */
    TRY_AGAIN_CM = 5000,
    START_IS_NEAR_CM = 200000,
    GONE_ON_CM = 6000,
    DIRECTION_REACH_CM = 1500,
    WRONG_WAY_DEG = 135,
    WRONG_WAY_FIXES = 3,
};

void guide_start(guide *lead, const obc_route *route, uint32_t progress_cm)
{
    __builtin_memset(lead, 0, sizeof *lead);
    lead->legs[LEG_ROUTE].route = obc_route_length_cm(route) > 0 ? route : NULL;
    obc_follower_init(&lead->legs[LEG_ROUTE].follower, progress_cm);
    cue_sheet_start(&lead->sheet, route);
}

uint32_t guide_spans(const guide *lead, guide_span spans[LEG_COUNT])
{
    uint32_t count = 0;
    const guide_leg *before = NULL;
    for (leg_kind kind = 0; kind < LEG_COUNT && lead->legs[LEG_ROUTE].route; kind++) {
        const guide_leg *leg = &lead->legs[kind];
        if (!leg->route)
            continue;
        const uint32_t length_cm = obc_route_length_cm(leg->route);
        const uint32_t from_cm = before ? before->joins_cm : leg->follower.progress_cm;
        spans[count++] =
            (guide_span){kind, leg->route, from_cm < length_cm ? from_cm : length_cm, length_cm};
        before = leg;
    }
    return count;
}

guide_span guide_main_span(const guide *lead)
{
    guide_span spans[LEG_COUNT] = {{.route = NULL}};
    guide_spans(lead, spans);
    return spans[spans[0].route && spans[0].kind == LEG_WAY_BACK];
}

uint32_t guide_to_go_cm(const guide *lead)
{
    guide_span spans[LEG_COUNT];
    uint32_t to_go_cm = 0;
    for (uint32_t i = guide_spans(lead, spans); i-- > 0;)
        to_go_cm += spans[i].to_cm - spans[i].from_cm;
    return to_go_cm;
}

static obc_point position_at(const obc_route *route, int64_t along_cm)
{
    obc_point at = {0, 0};
    obc_route_locate(route, (uint32_t)clamp(along_cm, 0, obc_route_length_cm(route)), &at);
    return at;
}

static int32_t direction_mdeg(const obc_route *route, int64_t from_cm, int64_t to_cm)
{
    return obc_bearing_mdeg(position_at(route, from_cm), position_at(route, to_cm));
}

/* Gives -180 to 180 degrees, with a turn to the right above 0. */
static int32_t turn_deg(int32_t from_mdeg, int32_t to_mdeg)
{
    return (to_mdeg / 1000 - from_mdeg / 1000 % 360 + 900) % 360 - 180;
}

static obc_turn turn_of(int32_t degrees)
{
    const int32_t size_deg = degrees < 0 ? -degrees : degrees;
    if (size_deg < 25 || size_deg > 165)
        return size_deg < 25 ? OBC_TURN_STRAIGHT : OBC_TURN_U_TURN;
    const uint32_t sharpness = (uint32_t)(size_deg >= 55) + (size_deg > 130);
    return (obc_turn)((degrees < 0 ? OBC_TURN_SLIGHT_LEFT : OBC_TURN_SLIGHT_RIGHT) + sharpness);
}

static bool is_at_end(const guide_leg *leg, const obc_follower *found)
{
    return found->off_route_cm < OBC_OFF_ROUTE_CM &&
           found->progress_cm + JOINED_CM >= obc_route_length_cm(leg->route);
}

/* Leaves the leg's own follower alone. Returns false after a fault. */
static bool find_on(const guide_leg *leg, obc_point at_udeg, obc_follower *found)
{
    *found = leg->follower;
    return obc_follower_update(found, leg->route, at_udeg) == OBC_OK;
}

/* A rider may also ignore the detour, and turn up on the route beyond it. */
static void check_detour(guide *lead)
{
    guide_leg *detour = &lead->legs[LEG_DETOUR];
    obc_follower on_detour;
    obc_follower on_route;
    if (!detour->route || !find_on(detour, lead->rider.position_udeg, &on_detour) ||
        !find_on(&lead->legs[LEG_ROUTE], lead->rider.position_udeg, &on_route))
        return;
    if (is_at_end(detour, &on_detour) ||
        (on_detour.off_route_cm >= OBC_OFF_ROUTE_CM && on_route.off_route_cm < BACK_ON_CM &&
         on_route.progress_cm >= lead->skip_to_cm)) {
        detour->route = lead->legs[LEG_WAY_BACK].route = NULL;
        lead->skip_from_cm = lead->skip_to_cm = 0;
    }
}

/* Returns whether the rider is on the first leg. */
static bool follow(guide *lead, guide_leg *main)
{
    guide_leg *way_back = &lead->legs[LEG_WAY_BACK];
    obc_follower on_way_back = {0};
    if (way_back->route && !find_on(way_back, lead->rider.position_udeg, &on_way_back))
        return !lead->is_off;
    if (way_back->route && lead->nearest.off_route_cm >= BACK_ON_CM &&
        !is_at_end(way_back, &on_way_back)) {
        if (on_way_back.off_route_cm < OBC_OFF_ROUTE_CM)
            way_back->follower = on_way_back;
        return on_way_back.off_route_cm < OBC_OFF_ROUTE_CM;
    }
    way_back->route = NULL;
    if (lead->nearest.off_route_cm >= OBC_OFF_ROUTE_CM)
        return false;
    main->follower = lead->nearest;
    lead->has_been_on = true;
    lead->has_tried = false;
    return true;
}

static bool is_wrong_way(const guide *lead)
{
    guide_span spans[LEG_COUNT];
    if (guide_spans(lead, spans) == 0 || lead->is_off || lead->rider.state != OBC_RIDER_MOVING)
        return false;
    /* Just before and just after a bend, the rider agrees with one of these. */
    const int64_t at_cm = spans[0].from_cm;
    for (int64_t from_cm = at_cm - DIRECTION_REACH_CM; from_cm <= at_cm;
         from_cm += DIRECTION_REACH_CM) {
        const int64_t start_cm = clamp(from_cm, 0, spans[0].to_cm - (int64_t)JOINED_CM);
        const int32_t degrees =
            turn_deg(lead->rider.course_mdeg,
                     direction_mdeg(spans[0].route, start_cm, start_cm + DIRECTION_REACH_CM));
        if (degrees > -WRONG_WAY_DEG && degrees < WRONG_WAY_DEG)
            return false;
    }
    return true;
}

/* A rider who comes to a loop's start along its last leg seems to arrive, and then rides it. */
static void check_arrival(guide *lead)
{
    const obc_route *route = lead->legs[LEG_ROUTE].route;
    const uint32_t to_go_cm = guide_to_go_cm(lead);
    if (!lead->is_off && (to_go_cm <= OBC_ARRIVED_CM || to_go_cm > 10 * GONE_ON_CM) &&
        !lead->legs[LEG_WAY_BACK].route)
        lead->has_arrived = to_go_cm <= OBC_ARRIVED_CM;
    lead->has_gone_on =
        lead->has_arrived &&
        (lead->has_gone_on ||
         obc_distance_cm(lead->rider.position_udeg, position_at(route, UINT32_MAX)) > GONE_ON_CM);
}

void guide_take_rider(guide *lead, obc_rider rider, uint64_t now_us)
{
    lead->rider = rider;
    if (!lead->legs[LEG_ROUTE].route || rider.state == OBC_RIDER_HIDDEN)
        return;
    check_detour(lead);
    guide_leg *main = &lead->legs[lead->legs[LEG_DETOUR].route ? LEG_DETOUR : LEG_ROUTE];
    obc_follower nearest;
    if (!find_on(main, rider.position_udeg, &nearest))
        return;
    lead->nearest = nearest;
    const bool is_off = !follow(lead, main);
    if (is_off && !lead->is_off)
        lead->off_since_us = now_us;
    lead->is_off = is_off;
    lead->wrong_way_count = is_wrong_way(lead) ? lead->wrong_way_count + 1 : 0;
    check_arrival(lead);
}

/* The nearest part of the route may be another leg of it, hours ahead. It is believed only if the
 * rider could have come about that far since leaving. */
static uint32_t rejoin_from_cm(const guide *lead, const guide_leg *main)
{
    const obc_point at = lead->rider.position_udeg;
    const uint32_t left_cm = main->follower.progress_cm;
    const uint32_t away_cm = obc_distance_cm(at, position_at(main->route, left_cm));
    if (!lead->has_been_on)
        return away_cm <= (uint64_t)lead->nearest.off_route_cm + START_IS_NEAR_CM
                   ? left_cm
                   : lead->nearest.progress_cm;
    const uint32_t nearest_cm = lead->nearest.progress_cm;
    return nearest_cm > left_cm && (nearest_cm - left_cm) / 3 <= away_cm ? nearest_cm : left_cm;
}

bool guide_wants_way_back(guide *lead, uint64_t now_us, obc_plan_request *request)
{
    const obc_point *at = &lead->rider.position_udeg;
    if (!lead->legs[LEG_ROUTE].route || !lead->is_off || lead->has_arrived ||
        now_us - lead->off_since_us < OFF_FOR_US ||
        lead->nearest.off_route_cm > GUIDE_FURTHEST_WAY_BACK_CM ||
        (lead->has_tried && obc_distance_cm(lead->tried_udeg, *at) < TRY_AGAIN_CM))
        return false;
    const guide_leg *main = &lead->legs[lead->legs[LEG_DETOUR].route ? LEG_DETOUR : LEG_ROUTE];
    lead->has_tried = true;
    lead->tried_udeg = *at;
    *request = (obc_plan_request){.task = OBC_PLAN_REJOIN,
                                  .stops_udeg = at,
                                  .stop_count = 1,
                                  .route = main->route,
                                  .from_cm = rejoin_from_cm(lead, main)};
    return true;
}

void guide_add_leg(guide *lead, leg_kind kind, const obc_route *route, uint32_t joins_cm)
{
    lead->legs[LEG_WAY_BACK].route = NULL;
    guide_leg *next =
        &lead->legs[kind == LEG_WAY_BACK && lead->legs[LEG_DETOUR].route ? LEG_DETOUR : LEG_ROUTE];
    const int64_t length_cm = obc_route_length_cm(route);
    const int32_t degrees =
        turn_deg(direction_mdeg(route, length_cm - DIRECTION_REACH_CM, length_cm),
                 direction_mdeg(next->route, joins_cm, (int64_t)joins_cm + DIRECTION_REACH_CM));
    lead->legs[kind] =
        (guide_leg){.route = route, .joins_cm = joins_cm, .joining_turn = turn_of(degrees)};
    obc_follower_init(&lead->legs[kind].follower, 0);
    if (kind == LEG_DETOUR)
        obc_follower_init(&next->follower, joins_cm);
    lead->wrong_way_count = WRONG_WAY_FIXES;
}

void guide_next_cue(const guide *lead, uint32_t ahead_cm, obc_cue *cue)
{
    guide_span spans[LEG_COUNT];
    const uint32_t count = guide_spans(lead, spans);
    uint32_t before_cm = 0; /* from the rider to the span's start */
    for (uint32_t i = 0; i < count; before_cm += spans[i].to_cm - spans[i].from_cm, i++) {
        const guide_span span = spans[i];
        const uint32_t end_cm = before_cm + span.to_cm - span.from_cm;
        if (ahead_cm > end_cm)
            continue;
        /* A leg's own cue at the place where it is joined is for a rider who comes along it. */
        const uint32_t from_cm =
            span.from_cm + (uint32_t)clamp((int64_t)ahead_cm - before_cm,
                                           i > 0 ? DIRECTION_REACH_CM : 0, UINT32_MAX);
        if (span.kind == LEG_ROUTE)
            cue_sheet_next(&lead->sheet, span.route, from_cm, cue);
        else
            obc_route_next_cue(span.route, from_cm, cue);
        const bool is_last =
            i + 1 == count || (i + 2 == count && spans[i + 1].from_cm == spans[i + 1].to_cm);
        if (cue->along_cm <= span.to_cm && (cue->turn != OBC_TURN_ARRIVE || span.kind == LEG_ROUTE))
            cue->along_cm += before_cm - span.from_cm;
        else if (is_last)
            *cue = (obc_cue){.along_cm = end_cm, .turn = OBC_TURN_ARRIVE};
        else
            *cue = (obc_cue){.along_cm = end_cm,
                             .turn = lead->legs[span.kind].joining_turn,
                             .name = "Join the route"};
        return;
    }
    *cue = (obc_cue){.along_cm = OBC_NO_CUE};
}

obc_guidance guide_guidance(const guide *lead)
{
    obc_guidance shown = {.state = OBC_GUIDE_NO_ROUTE, .to_go_cm = guide_to_go_cm(lead)};
    if (!lead->legs[LEG_ROUTE].route || lead->rider.state == OBC_RIDER_HIDDEN || lead->has_gone_on)
        return shown;
    shown.state = lead->has_arrived ? OBC_GUIDE_ARRIVED
                  : lead->is_off    ? OBC_GUIDE_OFF_ROUTE
                                    : OBC_GUIDE_TO_CUE;
    if (lead->wrong_way_count >= WRONG_WAY_FIXES)
        shown.cue.turn = OBC_TURN_U_TURN;
    else
        guide_next_cue(lead, 0, &shown.cue);
    return shown;
}
