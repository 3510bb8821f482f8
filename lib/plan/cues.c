#include "plan/cues.h"

#include "obc/ground.h"

enum {
    MERGE_CM = 3000,
    STAGGER_CM = 2000,  /* opposite turns that are this far apart each keep their cue */
    SIDESTEP_CM = 1200, /* a smaller one is only a kink */
    TRAIL_STEP_CM = OBC_HEADING_CM / (OBC_CUE_TRAIL_POINTS - 2),
    SLIGHT_DEG = 20,
    TURN_DEG = 48,
    HARD_DEG = 100,
    SHARP_DEG = 128,
    U_TURN_DEG = 165,
};

void obc_cues_start(obc_cue_maker *maker, obc_graph *graph, obcr_writer *writer,
                    const obc_route *matched)
{
    *maker = (obc_cue_maker){.graph = graph, .writer = writer, .matched = matched};
}

static obc_turn turn_of(int32_t turn_deg)
{
    const uint32_t size_deg = obc_magnitude(turn_deg);
    if (size_deg < SLIGHT_DEG)
        return OBC_TURN_STRAIGHT;
    const obc_turn slight = turn_deg < 0 ? OBC_TURN_SLIGHT_LEFT : OBC_TURN_SLIGHT_RIGHT;
    return (obc_turn)(slight + (size_deg >= TURN_DEG) + (size_deg >= SHARP_DEG));
}

static int32_t pending_turn_deg(const obc_cue_maker *maker)
{
    if (obc_point_equal(maker->last.at, maker->after_udeg))
        return maker->sharpest_deg;
    return obc_turn_deg(maker->in_deg, obc_heading_deg(maker->last.at, maker->after_udeg));
}

/* Returns false if the turn has come to nothing. At a fork the word must pick the right branch,
 * which the angle alone may not. */
static bool name_turn(obc_cue_maker *maker)
{
    const int32_t turn_deg = pending_turn_deg(maker);
    const bool is_same_name = maker->previous.name_hash == maker->from_name_hash;
    maker->cue.turn = turn_of(turn_deg);
    /* Only the junction's own angle tells the side of a hairpin. A rider needs none to go back down
     * the same road. */
    if (obc_magnitude(turn_deg) >= U_TURN_DEG)
        maker->cue.turn = is_same_name && maker->cue.name[0]
                              ? OBC_TURN_U_TURN
                              : turn_of(maker->sharpest_deg < 0 ? -SHARP_DEG : SHARP_DEG);
    if (maker->choice >= OBC_CHOICE_FORK_LEFT && obc_magnitude(turn_deg) < TURN_DEG) {
        const int32_t side = maker->choice == OBC_CHOICE_FORK_LEFT ? -1 : 1;
        if (turn_deg * side > -SLIGHT_DEG * 3 / 2)
            maker->cue.turn = turn_of(turn_deg * side >= 5 ? side * SLIGHT_DEG : 0);
    }
    if (maker->cue.turn != OBC_TURN_STRAIGHT || maker->choice >= OBC_CHOICE_FORK_LEFT ||
        (maker->must_dismount && maker->cue.travel != OBC_TRAVEL_RIDDEN))
        return true;
    const uint32_t sidestep_cm = obc_distance_cm(maker->first_udeg, maker->last.at);
    if (is_same_name)
        return maker->choice == OBC_CHOICE_LEAVE && (sidestep_cm == 0 || !maker->cue.name[0]);
    return maker->choice == OBC_CHOICE_LEAVE || sidestep_cm >= SIDESTEP_CM;
}

/* Where ways lie side by side, a match may dart into the wrong one and back. That looks like a hard
 * turn, which the route's own line then lacks. Returns false if it has no turn there at all. */
static bool check_hard_turn(obc_cue_maker *maker)
{
    const obc_route *route = maker->matched;
    obc_cue *cue = &maker->cue;
    if (!route || cue->along_cm < OBC_HEADING_CM ||
        cue->along_cm + OBC_HEADING_CM > route->length_cm ||
        (cue->turn != OBC_TURN_U_TURN && cue->turn != OBC_TURN_SHARP_LEFT &&
         cue->turn != OBC_TURN_SHARP_RIGHT))
        return true;
    obc_point at[3];
    for (uint32_t i = 0; i < 3; i++) {
        const obc_status status =
            obc_route_locate(route, cue->along_cm + i * OBC_HEADING_CM - OBC_HEADING_CM, &at[i]);
        if (status != OBC_OK) {
            obc_sectors_fail(&maker->graph->sectors, status);
            return false;
        }
    }
    const int32_t turn_deg =
        obc_turn_deg(obc_heading_deg(at[0], at[1]), obc_heading_deg(at[1], at[2]));
    if (obc_magnitude(turn_deg) < HARD_DEG && obc_distance_cm(at[0], at[2]) > OBC_HEADING_CM)
        cue->turn = turn_of(turn_deg);
    return obc_magnitude(turn_deg) >= TURN_DEG || cue->turn == OBC_TURN_U_TURN ||
           cue->travel != OBC_TRAVEL_RIDDEN;
}

/* A route that ends in a roundabout has no exit to count. */
static void flush(obc_cue_maker *maker)
{
    if (maker->state == OBC_CUE_AFTER_ROUNDABOUT ||
        (maker->state == OBC_CUE_TURN && name_turn(maker) && check_hard_turn(maker)))
        obcr_writer_add_cue(maker->writer, &maker->cue);
    maker->state = OBC_CUE_NONE;
}

static void add_point(obc_cue_maker *maker, obc_route_point point)
{
    const obc_route_point before = maker->trail[0];
    const uint32_t sighted_cm = maker->last.along_cm + OBC_HEADING_CM;
    if (maker->trail_count > 0 && before.along_cm < sighted_cm)
        maker->after_udeg = obc_route_between(before, point, sighted_cm);
    if (maker->trail_count < 2 || before.along_cm - maker->trail[1].along_cm >= TRAIL_STEP_CM) {
        __builtin_memmove(maker->trail + 1, maker->trail, sizeof maker->trail - sizeof point);
        maker->trail_count += maker->trail_count < OBC_CUE_TRAIL_POINTS;
    }
    maker->trail[0] = point;
}

static int32_t arrival_heading_deg(const obc_cue_maker *maker)
{
    const obc_route_point *trail = maker->trail;
    const uint32_t from_cm =
        trail[0].along_cm > OBC_HEADING_CM ? trail[0].along_cm - OBC_HEADING_CM : 0;
    uint32_t i = 1;
    while (i + 1 < maker->trail_count && trail[i].along_cm > from_cm)
        i++;
    return obc_heading_deg(obc_route_between(trail[i], trail[i - 1], from_cm), trail[0].at);
}

static obc_travel travel_on(const obc_branch *branch)
{
    if (branch->way.way_class == OBC_WAY_FERRY)
        return OBC_TRAVEL_FERRY;
    return branch->way.passage[branch->direction] == OBC_PASSAGE_PUSHED ? OBC_TRAVEL_PUSHED
                                                                        : OBC_TRAVEL_RIDDEN;
}

/* A rider who was not told would ride on against the traffic. */
static bool is_pushed_against_traffic(const obc_branch *branch)
{
    return travel_on(branch) == OBC_TRAVEL_PUSHED && obc_branch_is_road(branch) &&
           branch->way.passage[obc_reverse(branch->direction)] == OBC_PASSAGE_RIDDEN;
}

static void mark_junction(obc_cue_maker *maker, const char *name)
{
    maker->last = maker->trail[0];
    maker->after_udeg = maker->last.at;
    __builtin_memcpy(maker->cue.name, name, sizeof maker->cue.name);
}

static void begin_cue(obc_cue_maker *maker, obc_cue_state state)
{
    flush(maker);
    maker->state = state;
    maker->cue = (obc_cue){.along_cm = maker->trail[0].along_cm, .turn = OBC_TURN_ROUNDABOUT};
    maker->choice = OBC_CHOICE_NONE;
    maker->in_deg = maker->previous.heading_deg;
    maker->sharpest_deg = 0;
    maker->must_dismount = false;
    maker->from_name_hash = maker->previous.name_hash;
    maker->first_udeg = maker->trail[0].at;
}

static void add_choice(obc_cue_maker *maker, obc_choice choice, int32_t turn_deg, const char *name)
{
    const uint32_t gap_cm = maker->trail[0].along_cm - maker->last.along_cm;
    const bool is_turn = obc_magnitude(turn_deg) >= TURN_DEG;
    if (maker->state == OBC_CUE_AFTER_ROUNDABOUT && (!is_turn || gap_cm < SIDESTEP_CM)) {
        __builtin_memcpy(maker->cue.name, name, sizeof maker->cue.name);
        return;
    }
    const int32_t so_far_deg = maker->state == OBC_CUE_TURN ? pending_turn_deg(maker) : 0;
    const bool staggers = is_turn && gap_cm >= STAGGER_CM &&
                          obc_magnitude(so_far_deg) >= TURN_DEG &&
                          (so_far_deg < 0) != (turn_deg < 0);
    const bool drags_on =
        gap_cm >= STAGGER_CM && maker->trail[0].along_cm - maker->cue.along_cm > 3 * MERGE_CM / 2;
    if (maker->state != OBC_CUE_TURN || staggers || drags_on)
        begin_cue(maker, OBC_CUE_TURN);
    if (obc_magnitude(turn_deg) > obc_magnitude(maker->sharpest_deg) * 3 / 2) {
        maker->sharpest_deg = turn_deg;
        maker->cue.along_cm = maker->trail[0].along_cm;
    }
    maker->choice =
        maker->choice < OBC_CHOICE_FORK_LEFT && choice > maker->choice ? choice : maker->choice;
    mark_junction(maker, name);
}

static void pass_roundabout(obc_cue_maker *maker, const obc_branch *taken, bool has_other_exit,
                            const char *name)
{
    if (maker->state != OBC_CUE_IN_ROUNDABOUT) {
        /* The lanes that lead into a roundabout need no cue of their own. */
        if (maker->state == OBC_CUE_TURN && obc_magnitude(pending_turn_deg(maker)) < TURN_DEG)
            maker->state = OBC_CUE_NONE;
        begin_cue(maker, OBC_CUE_IN_ROUNDABOUT);
        return;
    }
    if ((has_other_exit || !taken->way.is_roundabout) && maker->cue.exit < UINT8_MAX)
        maker->cue.exit++;
    if (!taken->way.is_roundabout) {
        maker->state = OBC_CUE_AFTER_ROUNDABOUT;
        mark_junction(maker, name);
    }
}

static void pass_junction(obc_cue_maker *maker, const obc_hop *hop, const obc_branch *taken,
                          const char *name)
{
    obc_branch *from = &maker->previous;
    from->heading_deg = arrival_heading_deg(maker);
    const int32_t turn_deg = obc_turn_deg(from->heading_deg, taken->heading_deg);
    const bool is_same_edge = taken->edge_hash == from->edge_hash;
    if (is_same_edge
            ? taken->direction != from->direction
            : taken->length_dm == from->length_dm && obc_magnitude(turn_deg) >= U_TURN_DEG) {
        begin_cue(maker, OBC_CUE_NONE);
        maker->cue.turn = OBC_TURN_U_TURN;
        mark_junction(maker, name);
        if (check_hard_turn(maker))
            obcr_writer_add_cue(maker->writer, &maker->cue);
        return;
    }
    const obc_travel travel = travel_on(taken);
    if (hop->from_node == OBC_NO_NODE || (travel == OBC_TRAVEL_FERRY && travel_on(from) == travel))
        return;
    const obc_junction junction = obc_junction_judge(maker->graph, hop->from_node, from, taken);
    const bool dismounts = travel == OBC_TRAVEL_FERRY ||
                           (is_pushed_against_traffic(taken) && !is_pushed_against_traffic(from));
    if (maker->state == OBC_CUE_IN_ROUNDABOUT ||
        (taken->way.is_roundabout && !from->way.is_roundabout))
        pass_roundabout(maker, taken, junction.has_other_exit, name);
    else if (dismounts || (junction.choice != OBC_CHOICE_NONE && !taken->way.is_roundabout))
        add_choice(maker, junction.choice, turn_deg, name);
    else if (maker->state != OBC_CUE_NONE && name[0] != '\0' &&
             (maker->cue.name[0] == '\0' ||
              maker->trail[0].along_cm - maker->last.along_cm < SIDESTEP_CM))
        __builtin_memcpy(maker->cue.name, name, sizeof maker->cue.name);
    maker->must_dismount |= dismounts;
    /* A few metres across a pavement are not worth a word. */
    if (dismounts || (maker->state != OBC_CUE_NONE &&
                      (travel == OBC_TRAVEL_RIDDEN
                           ? maker->trail[0].along_cm - maker->last.along_cm < SIDESTEP_CM
                           : maker->trail[0].along_cm == maker->last.along_cm)))
        maker->cue.travel = travel;
}

/* A route that starts against the traffic meets no junction at which that could be told. */
static void warn_at_start(obc_cue_maker *maker, const obc_hop *hop, const char *name)
{
    maker->cue = (obc_cue){.along_cm = hop->from_cm, .travel = OBC_TRAVEL_PUSHED};
    __builtin_memcpy(maker->cue.name, name, sizeof maker->cue.name);
    obcr_writer_add_cue(maker->writer, &maker->cue);
}

void obc_cues_add(obc_cue_maker *maker, const obc_hop *hop)
{
    const uint32_t length_cm = obc_line_offset_cm(&hop->line, obc_line_end(&hop->line));
    if (length_cm == 0)
        return;
    char name[OBC_MAX_WAY_NAME_BYTES + 1];
    const obc_branch taken = obc_branch_of(maker->graph, hop, name);
    if (maker->trail_count > 0 &&
        obc_distance_cm(maker->trail[0].at, hop->line.points[0]) > MERGE_CM) {
        flush(maker);
        maker->trail_count = 0;
    }
    if (maker->trail_count > 0)
        pass_junction(maker, hop, &taken, name);
    else if (is_pushed_against_traffic(&taken))
        warn_at_start(maker, hop, name);
    maker->previous = taken;

    const uint32_t span_cm = hop->to_cm - hop->from_cm;
    uint32_t offset_cm = 0;
    for (uint32_t i = 0; i < hop->line.count; i++) {
        offset_cm += i > 0 ? obc_distance_cm(hop->line.points[i - 1], hop->line.points[i]) : 0;
        const uint32_t part_cm = (uint32_t)((float)span_cm * (float)offset_cm / (float)length_cm);
        add_point(maker,
                  (obc_route_point){hop->line.points[i], offset_cm < length_cm && part_cm < span_cm
                                                             ? hop->from_cm + part_cm
                                                             : hop->to_cm});
    }
    if (maker->state != OBC_CUE_IN_ROUNDABOUT && hop->to_cm >= maker->last.along_cm + MERGE_CM)
        flush(maker);
}

void obc_cues_finish(obc_cue_maker *maker, uint32_t length_cm)
{
    flush(maker);
    obcr_writer_add_cue(maker->writer, &(obc_cue){.along_cm = length_cm, .turn = OBC_TURN_ARRIVE});
}
