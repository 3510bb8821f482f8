#include "plan/ends.h"

#include "base/ground.h"

enum {
    ON_ROUTE_DM = 500, /* a place on a given route counts as on a way that is this near */

    /* A detour may leave and rejoin the route at any of the nearest junctions within reach. Each
     * metre of the route that it leaves out besides the stretch costs a share of a metre's ride. */
    DETOUR_REACH_CM = 300000,
    DETOUR_JUNCTIONS = OBC_MAX_ANCHORS - 12,
    DETOUR_SKIP_PCT = 25,
    /* It costs far more to use a junction on the wrong side of the stretch. The route has turned
     * there, and the detour would cut off the far end instead of getting round. */
    DETOUR_CUT_PCT = 300,
    SAME_PLACE_CM = 300,

    /* It avoids every way that comes this near to the stretch, such as the road's own pavement. */
    BLOCKED_DM = 150,
    BLOCK_SPACING_CM = 1500,

    /* A way back may end at one of a few places, which spread out as the rider is farther off. The
     * route that is left from each counts for less than a ride, so it takes no large short cut. */
    REJOIN_PLACES = 8,
    REJOIN_LEAST_SPACING_CM = 7500,
    REJOIN_REST_PCT = 80,
};

static uint32_t share_of_ride(const obc_ends_finder *finder, uint32_t length_cm, uint32_t share_pct)
{
    const uint64_t cost = (uint64_t)length_cm * share_pct *
                          obc_least_weight_pct(&finder->search->graph->weights) / 1000000;
    return cost < OBC_MAX_COST ? (uint32_t)cost : OBC_MAX_COST;
}

static obc_point route_position(const obc_ends_finder *finder, uint32_t along_cm)
{
    const obc_route *route = finder->request->route;
    obc_point at = {0, 0};
    const obc_status status =
        obc_route_locate(route, along_cm < route->length_cm ? along_cm : route->length_cm, &at);
    if (status != OBC_OK)
        obc_sectors_fail(&finder->search->graph->sectors, status);
    return at;
}

/* A stop on the way must serve as both a goal and a start. */
static void snap_stop(obc_ends_finder *finder, obc_ends_stage stage, uint32_t stop)
{
    const obc_plan_request *request = finder->request;
    const bool is_last = request->task == OBC_PLAN_ROUTE && stop + 1 == request->stop_count;
    const uint32_t cut_off = (stop > 0 ? obc_cut_off_bit(request->profile, OBC_GOAL) : 0) |
                             (is_last ? 0 : obc_cut_off_bit(request->profile, OBC_START));
    finder->stage = stage;
    obc_snap_start(&finder->snap, finder->search->graph, request->stops_udeg[stop], cut_off,
                   10 * OBC_MAX_SNAP_M);
}

static void snap_route(obc_ends_finder *finder, obc_ends_stage stage, uint32_t along_cm)
{
    const obc_route_end end = stage == OBC_ENDS_SNAP_START ? OBC_START : OBC_GOAL;
    finder->stage = stage;
    finder->along_cm = along_cm;
    obc_snap_start(&finder->snap, finder->search->graph, route_position(finder, along_cm),
                   obc_cut_off_bit(finder->request->profile, end), ON_ROUTE_DM);
    finder->snap.along_cm = along_cm;
    if (finder->request->task == OBC_PLAN_REJOIN)
        finder->snap.extra_cost =
            share_of_ride(finder, finder->last_cm - along_cm, REJOIN_REST_PCT);
}

void obc_ends_start(obc_ends_finder *finder, const obc_plan_request *request, uint32_t leg,
                    obc_search *search)
{
    finder->request = request;
    finder->search = search;
    finder->leg = leg;
    finder->middle_key = 0;
    search->blocked_count = 0;
    for (uint32_t end = 0; end < OBC_END_COUNT; end++) {
        search->ends[end].count = 0;
        search->ends[end].has_overflowed = false;
    }
    if (request->task != OBC_PLAN_DETOUR) {
        snap_stop(finder, OBC_ENDS_SNAP_START, leg);
        return;
    }
    finder->stage = OBC_ENDS_MATCH;
    finder->stretch_udeg[OBC_START] = route_position(finder, request->from_cm);
    finder->stretch_udeg[OBC_GOAL] = route_position(finder, request->to_cm);
    obc_match_start(&finder->matcher, search->graph, search->labels, request->route,
                    request->from_cm > DETOUR_REACH_CM ? request->from_cm - DETOUR_REACH_CM : 0,
                    request->to_cm + DETOUR_REACH_CM);
}

/* The starts are the last few before the stretch, and the goals the first few after it. */
static void add_junction(obc_ends_finder *finder, obc_hop *hop)
{
    const obc_plan_request *request = finder->request;
    const bool is_before = hop->from_cm <= request->from_cm + SAME_PLACE_CM &&
                           2 * (uint64_t)hop->from_cm < (uint64_t)request->from_cm + request->to_cm;
    obc_exits exits;
    obc_graph_exits(finder->search->graph, hop->from_node, &exits);
    if (exits.count < 3 ||
        (is_before ? request->leaves_at_once : hop->from_cm + SAME_PLACE_CM < request->to_cm))
        return;
    obc_anchors *anchors = &finder->search->ends[is_before ? OBC_START : OBC_GOAL];
    if (anchors->count == DETOUR_JUNCTIONS)
        __builtin_memmove(anchors->items, anchors->items + 1,
                          --anchors->count * sizeof *anchors->items);
    const bool is_forward = hop->direction == OBC_FORWARD;
    obc_hop_read(finder->search->graph, hop->id, OBC_FORWARD, hop);
    obc_anchor *anchor =
        obc_anchors_add(anchors, hop, is_forward ? (obc_spot){0, 0} : obc_line_end(&hop->line));
    const uint32_t edge_cm = is_before ? request->from_cm : request->to_cm;
    const uint32_t skipped_cm =
        hop->from_cm > edge_cm ? hop->from_cm - edge_cm : edge_cm - hop->from_cm;
    anchor->offset_dm = is_forward ? 0 : hop->edge.traits.length_dm;
    anchor->along_cm = hop->from_cm;
    const bool is_cut = obc_distance_cm(anchor->at_udeg, finder->stretch_udeg[is_before]) <
                        obc_distance_cm(anchor->at_udeg, finder->stretch_udeg[!is_before]);
    anchor->extra_cost =
        share_of_ride(finder, skipped_cm, is_cut ? DETOUR_CUT_PCT : DETOUR_SKIP_PCT);
}

/* Near its ends the stretch narrows, so that it does not block the junctions just outside it. */
static void look_beside_stretch(obc_ends_finder *finder, uint32_t along_cm)
{
    const uint32_t before_cm = along_cm - finder->request->from_cm;
    const uint32_t after_cm = finder->request->to_cm - along_cm;
    const uint32_t radius_dm = (before_cm < after_cm ? before_cm : after_cm) / 20;
    finder->stage = OBC_ENDS_BLOCK;
    finder->along_cm = along_cm;
    obc_nearby_start(&finder->nearby, finder->search->graph, route_position(finder, along_cm),
                     radius_dm < BLOCKED_DM ? radius_dm : BLOCKED_DM);
}

static void match(obc_ends_finder *finder, obc_hop *hop)
{
    const obc_plan_request *request = finder->request;
    const obc_step step = obc_match_next(&finder->matcher, hop);
    const uint32_t middle_cm = request->from_cm + (request->to_cm - request->from_cm) / 2;
    if (step == OBC_STEP_FOUND && hop->from_cm <= middle_cm && middle_cm < hop->to_cm)
        finder->middle_key = obc_blocked_key(&hop->edge);
    if (step == OBC_STEP_FOUND && hop->from_node != OBC_NO_NODE)
        add_junction(finder, hop);
    if (step != OBC_STEP_ENDED && finder->search->ends[OBC_GOAL].count < DETOUR_JUNCTIONS)
        return;
    obc_node_labels_keep(finder->search->labels, 0);
    if (finder->middle_key != 0)
        obc_node_labels_find_or_add(finder->search->labels, finder->middle_key);
    const uint32_t length_cm = request->to_cm - request->from_cm;
    finder->spacing_cm = (length_cm + 1) / (length_cm / BLOCK_SPACING_CM + 2);
    look_beside_stretch(finder, request->from_cm + finder->spacing_cm);
}

static void block(obc_ends_finder *finder, obc_hop *hop)
{
    obc_search *search = finder->search;
    const obc_step step = obc_nearby_next(&finder->nearby, search->graph, hop);
    if (step == OBC_STEP_FOUND)
        obc_node_labels_find_or_add(search->labels, obc_blocked_key(&hop->edge));
    search->blocked_count = search->labels->count;
    if (step != OBC_STEP_ENDED)
        return;
    if (finder->spacing_cm > 0 && finder->request->to_cm - finder->along_cm > finder->spacing_cm)
        look_beside_stretch(finder, finder->along_cm + finder->spacing_cm);
    else
        snap_route(finder, OBC_ENDS_SNAP_START, finder->request->from_cm);
}

/* An end of the stretch that lies on a blocked edge can only be left or reached against the route.
 */
static void turn_anchors_away(obc_ends_finder *finder, obc_anchors *anchors, obc_hop *hop)
{
    const uint32_t along_cm = finder->along_cm;
    const int32_t route_deg = obc_heading_deg(
        route_position(finder,
                       along_cm > BLOCK_SPACING_CM / 2 ? along_cm - BLOCK_SPACING_CM / 2 : 0),
        route_position(finder, along_cm + BLOCK_SPACING_CM / 2));
    for (obc_anchor *anchor = anchors->items; anchor < anchors->items + anchors->count; anchor++) {
        obc_hop_read(finder->search->graph, anchor->edge, OBC_FORWARD, hop);
        if (anchor->directions == 0 ||
            !obc_node_labels_find(finder->search->labels, obc_blocked_key(&hop->edge)))
            continue;
        const obc_point *ends = &hop->line.points[anchor->spot.segment];
        const int32_t apart_deg = obc_turn_deg(route_deg, obc_heading_deg(ends[0], ends[1]));
        anchor->directions = obc_magnitude(apart_deg) > 90 ? 1U << OBC_FORWARD : 1U << OBC_BACKWARD;
    }
}

static void begin_goals(obc_ends_finder *finder)
{
    const obc_plan_request *request = finder->request;
    if (request->task == OBC_PLAN_ROUTE) {
        snap_stop(finder, OBC_ENDS_SNAP_GOAL, finder->leg + 1);
        return;
    }
    finder->last_cm = request->to_cm;
    if (request->task == OBC_PLAN_REJOIN) {
        const uint32_t off_cm =
            obc_distance_cm(request->stops_udeg[0], route_position(finder, request->from_cm));
        finder->spacing_cm =
            off_cm / 3 > REJOIN_LEAST_SPACING_CM ? off_cm / 3 : REJOIN_LEAST_SPACING_CM;
        const uint64_t last_cm =
            request->from_cm + (uint64_t)finder->spacing_cm * (REJOIN_PLACES - 1);
        finder->last_cm =
            last_cm < request->route->length_cm ? (uint32_t)last_cm : request->route->length_cm;
    }
    snap_route(finder, OBC_ENDS_SNAP_GOAL,
               request->task == OBC_PLAN_REJOIN ? request->from_cm : request->to_cm);
}

static obc_step snap(obc_ends_finder *finder, obc_hop *hop)
{
    const obc_plan_task task = finder->request->task;
    const obc_route_end end = finder->stage == OBC_ENDS_SNAP_START ? OBC_START : OBC_GOAL;
    obc_anchors *anchors = &finder->search->ends[end];
    if (obc_snap_step(&finder->snap, finder->search->graph, hop, anchors) == OBC_STEP_AGAIN)
        return OBC_STEP_AGAIN;
    if (task == OBC_PLAN_DETOUR)
        turn_anchors_away(finder, anchors, hop);
    if (end == OBC_GOAL && task == OBC_PLAN_REJOIN && finder->along_cm < finder->last_cm) {
        const uint32_t rest_cm = finder->last_cm - finder->along_cm;
        snap_route(finder, OBC_ENDS_SNAP_GOAL,
                   finder->along_cm +
                       (rest_cm < finder->spacing_cm ? rest_cm : finder->spacing_cm));
        return OBC_STEP_AGAIN;
    }
    if (anchors->count == 0 || end == OBC_GOAL)
        return anchors->count == 0 ? OBC_STEP_ENDED : OBC_STEP_FOUND;
    begin_goals(finder);
    return OBC_STEP_AGAIN;
}

obc_step obc_ends_step(obc_ends_finder *finder, obc_hop *scratch)
{
    if (finder->stage >= OBC_ENDS_SNAP_START)
        return snap(finder, scratch);
    if (finder->stage == OBC_ENDS_MATCH)
        match(finder, scratch);
    else
        block(finder, scratch);
    return OBC_STEP_AGAIN;
}
