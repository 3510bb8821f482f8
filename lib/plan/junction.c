#include "plan/junction.h"

#include "base/checksum.h"

enum {
    STRAIGHT_DEG = 35, /* a smaller change of heading is no turn */
    CORNER_DEG = 70,
    FORK_DEG = 45, /* two ways that part by less look alike */
    SIDE_BY_SIDE_DEG = 25,
    BACK_DEG = 160,
};

typedef enum { RANK_ACCESS, RANK_TRACK, RANK_STREET, RANK_MAIN_ROAD } way_rank;

static way_rank rank_of(const obc_branch *branch)
{
    if (branch->way.way_class <= OBC_WAY_TERTIARY)
        return RANK_MAIN_ROAD;
    if (branch->way.way_class <= OBC_WAY_CYCLEWAY)
        return RANK_STREET;
    return branch->way.way_class <= OBC_WAY_PEDESTRIAN ? RANK_TRACK : RANK_ACCESS;
}

obc_branch obc_branch_of(obc_graph *graph, const obc_hop *hop,
                         char name[OBC_MAX_WAY_NAME_BYTES + 1])
{
    obc_graph_name(graph, hop->id, name);
    const obc_point ahead =
        obc_line_position(&hop->line, obc_line_spot_at(&hop->line, OBC_HEADING_CM));
    return (obc_branch){
        .way = hop->edge.traits.way,
        .direction = hop->direction,
        .length_dm = hop->edge.traits.length_dm,
        .edge_hash = obc_edge_hash(&hop->edge),
        .name_hash =
            name[0] ? obc_checksum((uint8_t *)name, OBC_MAX_WAY_NAME_BYTES + 1, 0) | 1U : 0,
        .heading_deg = obc_heading_deg(hop->line.points[0], ahead),
    };
}

/* A cycle track often has the name of the road beside it, so the name alone does not decide. */
static bool is_same_road(const obc_branch *a, const obc_branch *b)
{
    if (a->name_hash != b->name_hash)
        return false;
    return a->way.way_class == b->way.way_class ||
           (a->name_hash != 0 && obc_branch_is_road(a) && obc_branch_is_road(b));
}

static int32_t size_deg(int32_t from_deg, int32_t to_deg)
{
    return (int32_t)obc_magnitude(obc_turn_deg(from_deg, to_deg));
}

/* Returns the need for a cue that one other way out gives rise to. */
static obc_choice judge_other(const obc_branch *from, const obc_branch *taken,
                              const obc_branch *other)
{
    const int32_t turn_deg = size_deg(from->heading_deg, taken->heading_deg);
    const int32_t other_deg = size_deg(from->heading_deg, other->heading_deg);
    const int32_t apart_deg = obc_turn_deg(other->heading_deg, taken->heading_deg);
    const bool stays = is_same_road(from, taken);
    const bool is_its_equal = rank_of(other) >= rank_of(taken) &&
                              (obc_branch_is_road(other) || !obc_branch_is_road(taken));
    if (turn_deg >= STRAIGHT_DEG && !stays)
        return rank_of(other) > RANK_ACCESS || is_its_equal ? OBC_CHOICE_TURN : OBC_CHOICE_NONE;
    if (turn_deg >= STRAIGHT_DEG) {
        const bool tempts =
            turn_deg >= CORNER_DEG && other_deg < STRAIGHT_DEG && rank_of(other) >= RANK_STREET;
        return tempts || (is_its_equal && other_deg < turn_deg + STRAIGHT_DEG) ? OBC_CHOICE_TURN
                                                                               : OBC_CHOICE_NONE;
    }
    /* Either carriageway of one street will do. */
    if (stays && from->name_hash != 0 && is_same_road(from, other) &&
        obc_magnitude(apart_deg) < SIDE_BY_SIDE_DEG)
        return OBC_CHOICE_NONE;
    const bool leaves = !stays && is_same_road(from, other) && rank_of(from) >= rank_of(taken) &&
                        rank_of(from) > RANK_ACCESS;
    const bool looks_alike =
        is_its_equal && other_deg < turn_deg + (stays && !is_same_road(from, other) ? 5 : 20);
    if ((leaves || looks_alike) && obc_magnitude(apart_deg) < FORK_DEG)
        return apart_deg < 0 ? OBC_CHOICE_FORK_LEFT : OBC_CHOICE_FORK_RIGHT;
    if (leaves && rank_of(from) >= RANK_STREET &&
        (rank_of(from) > rank_of(taken) || other_deg < CORNER_DEG))
        return OBC_CHOICE_LEAVE;
    return looks_alike ? OBC_CHOICE_TURN : OBC_CHOICE_NONE;
}

/* A way for pushing is a choice only to a rider who is sent along one. */
static bool is_open(const obc_edge *edge, obc_direction direction, const obc_branch *taken)
{
    const uint8_t passage = edge->traits.way.passage[direction];
    return !(edge->traits.events[direction] >> OBC_EVENT_PRIVATE & 1U) &&
           (passage == OBC_PASSAGE_RIDDEN ||
            (passage == OBC_PASSAGE_PUSHED &&
             taken->way.passage[taken->direction] != OBC_PASSAGE_RIDDEN));
}

/* Whether the rider's own street goes straight on from a node, by a way that may be forbidden. */
static bool street_goes_on(obc_graph *graph, uint32_t node, const obc_branch *from)
{
    obc_exits exits;
    obc_graph_exits(graph, node, &exits);
    for (const obc_exit *exit = exits.items; exit < exits.items + exits.count; exit++) {
        obc_hop hop;
        char name[OBC_MAX_WAY_NAME_BYTES + 1];
        obc_hop_read(graph, exit->edge, exit->direction, &hop);
        const obc_branch other = obc_branch_of(graph, &hop, name);
        if (is_same_road(from, &other) &&
            size_deg(from->heading_deg, other.heading_deg) < STRAIGHT_DEG)
            return true;
    }
    return false;
}

/* A rider who has no other way to take may still see one, and ride on into it. The graph lacks the
 * ways that are closed altogether, but a main road does not just end. A forbidden turn's way leaves
 * from another node at the same place. */
static obc_choice judge_forbidden(obc_graph *graph, uint32_t node, const obc_branch *from,
                                  const obc_branch *taken)
{
    const bool turns = size_deg(from->heading_deg, taken->heading_deg) >= STRAIGHT_DEG;
    if (!obc_branch_is_road(from) || is_same_road(from, taken))
        return OBC_CHOICE_NONE;
    if (rank_of(from) == RANK_MAIN_ROAD && rank_of(taken) < RANK_MAIN_ROAD &&
        (turns || !obc_branch_is_road(taken)))
        return turns ? OBC_CHOICE_TURN : OBC_CHOICE_LEAVE;
    const obc_point at = obc_graph_position(graph, node);
    const uint32_t first = node & ~obc_low_bits(OBC_SLOT_BITS);
    const uint32_t count = turns ? obc_graph_node_count(graph, node >> OBC_SLOT_BITS) : 0;
    for (uint32_t twin = first; twin < first + count; twin++) {
        if (obc_point_equal(obc_graph_position(graph, twin), at) &&
            street_goes_on(graph, twin, from))
            return OBC_CHOICE_TURN;
    }
    return OBC_CHOICE_NONE;
}

obc_junction obc_junction_judge(obc_graph *graph, uint32_t node, const obc_branch *from,
                                const obc_branch *taken)
{
    obc_junction junction = {OBC_CHOICE_NONE, false};
    obc_exits exits;
    obc_graph_exits(graph, node, &exits);
    for (const obc_exit *exit = exits.items; exit < exits.items + exits.count && exits.count > 2;
         exit++) {
        obc_hop hop;
        obc_graph_edge(graph, exit->edge, &hop.edge);
        const uint32_t hash = obc_edge_hash(&hop.edge);
        if (hash == from->edge_hash || hash == taken->edge_hash ||
            !is_open(&hop.edge, exit->direction, taken))
            continue;
        char name[OBC_MAX_WAY_NAME_BYTES + 1];
        obc_hop_read(graph, exit->edge, exit->direction, &hop);
        const obc_branch other = obc_branch_of(graph, &hop, name);
        /* A turn restriction makes copies of the edges that the route itself uses. */
        const bool is_copy =
            other.length_dm == taken->length_dm && other.heading_deg == taken->heading_deg;
        if (is_copy || size_deg(from->heading_deg, other.heading_deg) > BACK_DEG)
            continue;
        junction.has_other_exit |= !other.way.is_roundabout && rank_of(&other) > RANK_ACCESS;
        const obc_choice choice = judge_other(from, taken, &other);
        junction.choice = choice > junction.choice ? choice : junction.choice;
    }
    if (junction.choice == OBC_CHOICE_NONE)
        junction.choice = judge_forbidden(graph, node, from, taken);
    return junction;
}
