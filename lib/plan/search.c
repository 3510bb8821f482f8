#include "plan/search.h"

#include "base/ground.h"
#include "plan/hierarchy.h"

/* The estimate must never be too high. So it is taken a little short, to allow for the rounding of
 * lengths, and measures east and west as if the route strayed this far towards the pole. */
enum { ESTIMATE_MARGIN_PCT = 99, POLEWARD_UDEG = 500000 };

static uint32_t least_of(const uint16_t *weights_pct, uint32_t count)
{
    uint32_t least = 100;
    for (uint32_t i = 0; i < count; i++)
        least = i == 0 || weights_pct[i] < least ? weights_pct[i] : least;
    return least;
}

uint32_t obc_least_weight_pct(const obc_weights *weights)
{
    const uint32_t route_pct = weights->cycle_route_pct < 100 ? weights->cycle_route_pct : 100;
    uint32_t manner_pct = least_of(weights->traffic_pct, OBC_TRAFFIC_COUNT) * route_pct / 100;
    manner_pct = weights->pushing_pct < manner_pct ? weights->pushing_pct : manner_pct;
    const uint32_t way_pct = least_of(weights->class_pct, OBC_WAY_FERRY) *
                             least_of(weights->going_pct, OBC_GOING_COUNT) / 100;
    const uint64_t land_pct = (uint64_t)way_pct * manner_pct / 100;
    const uint32_t ferry_pct = weights->class_pct[OBC_WAY_FERRY];
    return land_pct < ferry_pct ? (uint32_t)land_pct : ferry_pct;
}

static uint32_t add_costs(uint32_t a, uint32_t b)
{
    return a < OBC_MAX_COST && b < OBC_MAX_COST ? a + b : OBC_NO_COST;
}

/* Returns A*'s estimate of the cost from a position to the nearest goal. */
static uint32_t estimate_from(const obc_search *search, obc_point at)
{
    const uint64_t scale_q16 = search->cost_per_udeg_q16;
    uint64_t least = OBC_MAX_COST;
    const obc_anchors *goals = &search->ends[OBC_GOAL];
    for (const obc_anchor *goal = goals->items; goal < goals->items + goals->count; goal++) {
        const uint32_t north = obc_separation(at.y, goal->at_udeg.y);
        const uint32_t east = (uint32_t)((uint64_t)obc_separation(at.x, goal->at_udeg.x) *
                                             (uint32_t)search->aspect_q15 >>
                                         15);
        if (((east > north ? east : north) * scale_q16 >> 16) + goal->extra_cost >= least)
            continue;
        const uint64_t cost = (obc_hypot(east, north) * scale_q16 >> 16) + goal->extra_cost;
        least = cost < least ? cost : least;
    }
    return (uint32_t)least;
}

/* A label holds its cost plus this. The two ends' potentials at a node add up to a constant. */
static uint32_t potential_at(const obc_search *search, uint32_t key, obc_point at)
{
    if (search->method == OBC_SEARCH_HIERARCHY)
        return 0;
    const uint32_t estimate = estimate_from(search, at);
    return key & OBC_KEY_BACKWARD ? OBC_MAX_COST - estimate : estimate;
}

/* Returns the cost of the path on which a label from each end meet. */
static uint32_t joined_cost(const obc_search *search, uint32_t a, uint32_t b)
{
    if (a == OBC_NO_COST || b == OBC_NO_COST)
        return OBC_NO_COST;
    const uint32_t potentials = search->method == OBC_SEARCH_HIERARCHY ? 0 : OBC_MAX_COST;
    return a + b > potentials ? a + b - potentials : 0;
}

static void offer(obc_search *search, uint32_t key, uint32_t cost, uint32_t parent, obc_point at)
{
    obc_node_labels *labels = search->labels;
    const obc_route_end end = key & OBC_KEY_BACKWARD ? OBC_GOAL : OBC_START;
    if (cost >= search->best_cost || cost >= OBC_MAX_COST)
        return;
    const uint32_t total = cost + potential_at(search, key, at);
    const uint32_t opposite = obc_node_labels_find(labels, key ^ OBC_KEY_BACKWARD);
    /* The other end cannot get here for less than the cheapest label that it has left. */
    if (search->method == OBC_SEARCH_A_STAR && parent && !opposite &&
        joined_cost(search, total, obc_node_labels_least_cost(labels, !end)) >= search->best_cost)
        return;
    const uint32_t label = obc_node_labels_find_or_add(labels, key);
    if (label == OBC_NO_LABEL || total >= obc_node_label_cost(labels, label))
        return;
    /* A bold estimate settles labels too early. Reopening them would undo what it saves. */
    if (search->method >= OBC_SEARCH_BOLD && obc_node_label_cost(labels, label) != OBC_NO_COST &&
        !obc_node_label_is_queued(labels, label))
        return;
    obc_node_label_lower(labels, label, total, parent, end);

    const uint32_t whole =
        opposite ? joined_cost(search, total, obc_node_label_cost(labels, opposite)) : OBC_NO_COST;
    if (whole < search->best_cost) {
        search->best_cost = whole;
        search->meeting[end] = label;
        search->meeting[!end] = opposite;
    }
}

uint32_t obc_search_edge_cost(const obc_search *search, const obc_edge *edge,
                              obc_direction direction)
{
    if (search->blocked_count > 0 && obc_node_labels_find(search->labels, obc_blocked_key(edge)))
        return OBC_NO_COST;
    return obc_edge_cost(&search->graph->weights, &edge->traits, direction);
}

/* The offsets are from the edge's own start, and the part may be travelled in `directions`. */
static uint32_t part_cost(const obc_search *search, const obc_edge *edge, uint32_t from_dm,
                          uint32_t to_dm, uint32_t directions)
{
    const obc_direction direction = from_dm < to_dm ? OBC_FORWARD : OBC_BACKWARD;
    const uint32_t length_dm = edge->traits.length_dm;
    if (from_dm == to_dm || !(directions >> direction & 1U))
        return from_dm == to_dm ? 0 : OBC_NO_COST;
    return obc_part_cost(&search->graph->weights, &edge->traits, direction,
                         direction == OBC_FORWARD ? from_dm : length_dm - from_dm,
                         direction == OBC_FORWARD ? to_dm : length_dm - to_dm);
}

uint32_t obc_anchor_cost(const obc_search *search, obc_route_end end, const obc_anchor *anchor,
                         const obc_edge *edge, obc_direction direction)
{
    const uint32_t node_dm =
        (end == OBC_START) == (direction == OBC_FORWARD) ? edge->traits.length_dm : 0;
    return add_costs(anchor->extra_cost,
                     part_cost(search, edge, end == OBC_START ? anchor->offset_dm : node_dm,
                               end == OBC_START ? node_dm : anchor->offset_dm, anchor->directions));
}

static void seek_direct_path(obc_search *search, uint32_t start_index, const obc_edge *edge)
{
    const obc_anchor *start = &search->ends[OBC_START].items[start_index];
    for (uint32_t i = 0; i < search->ends[OBC_GOAL].count; i++) {
        const obc_anchor *goal = &search->ends[OBC_GOAL].items[i];
        if (goal->edge.sector != start->edge.sector || goal->edge.row != start->edge.row)
            continue;
        const obc_direction direction =
            goal->offset_dm >= start->offset_dm ? OBC_FORWARD : OBC_BACKWARD;
        const uint32_t cost = add_costs(add_costs(start->extra_cost, goal->extra_cost),
                                        part_cost(search, edge, start->offset_dm, goal->offset_dm,
                                                  start->directions & goal->directions));
        if (cost < search->best_cost) {
            search->best_cost = cost;
            search->meeting[OBC_START] = search->meeting[OBC_GOAL] = OBC_NO_LABEL;
            search->direct[OBC_START] = (uint8_t)start_index;
            search->direct[OBC_GOAL] = (uint8_t)i;
            search->direct_direction = direction;
        }
    }
}

static void seed(obc_search *search, obc_route_end end)
{
    for (uint32_t i = 0; i < search->ends[end].count; i++) {
        const obc_anchor *anchor = &search->ends[end].items[i];
        obc_edge edge;
        obc_graph_edge(search->graph, anchor->edge, &edge);
        if (end == OBC_START)
            seek_direct_path(search, i, &edge);
        for (obc_direction direction = OBC_FORWARD; direction < OBC_DIRECTION_COUNT; direction++) {
            const uint32_t side = end == OBC_START ? obc_reverse(direction) : direction;
            offer(search, edge.ends[side] | (end == OBC_GOAL ? OBC_KEY_BACKWARD : 0),
                  obc_anchor_cost(search, end, anchor, &edge, direction), OBC_NO_LABEL,
                  edge.ends_udeg[side]);
        }
    }
}

void obc_search_start(obc_search *search, obc_search_method method)
{
    static const uint16_t estimates_pct[] = {[OBC_SEARCH_A_STAR] = ESTIMATE_MARGIN_PCT,
                                             [OBC_SEARCH_BOLD] = 200,
                                             [OBC_SEARCH_BOLDEST] = 800};
    int32_t poleward_udeg = 0;
    for (uint32_t end = 0; end < OBC_END_COUNT; end++) {
        for (uint32_t i = 0; i < search->ends[end].count; i++)
            poleward_udeg = obc_max(poleward_udeg,
                                    (int32_t)obc_magnitude(search->ends[end].items[i].at_udeg.y));
    }
    /* A microdegree is 0.11132 m, which is 7,295 in 16 bits of fraction. */
    const uint32_t per_udeg_q16 = obc_least_weight_pct(&search->graph->weights) * 7295 / 100;
    search->cost_per_udeg_q16 = per_udeg_q16 * estimates_pct[method] / 100;
    search->aspect_q15 = obc_ground_aspect_q30(poleward_udeg + POLEWARD_UDEG) >> 15;
    search->method = method;
    search->best_cost = OBC_NO_COST;
    obc_node_labels_keep(search->labels, search->blocked_count);
    seed(search, OBC_GOAL);
    seed(search, OBC_START);
}

/* A dead end needs no label unless the other end starts there. Only A* is short of labels, and only
 * a node in the same sector can be told without a read. */
static bool is_needless(obc_search *search, uint32_t from_key, uint32_t key)
{
    if (search->method == OBC_SEARCH_HIERARCHY || (from_key ^ key) >> OBC_SLOT_BITS != 0 ||
        obc_node_labels_find(search->labels, key) ||
        obc_node_labels_find(search->labels, key ^ OBC_KEY_BACKWARD))
        return false;
    obc_exits exits;
    obc_graph_exits(search->graph, key & OBC_KEY_NODE, &exits);
    return exits.count == 1;
}

static void settle_street(obc_search *search, uint32_t label)
{
    obc_graph *graph = search->graph;
    const uint32_t key = obc_node_label_key(search->labels, label);
    const uint32_t side = key & OBC_KEY_BACKWARD;
    const uint32_t node = key & OBC_KEY_NODE;
    const obc_point at = obc_graph_position(graph, node);
    const uint32_t cost =
        obc_node_label_cost(search->labels, label) - potential_at(search, key, at);
    const uint32_t core_id =
        search->method == OBC_SEARCH_HIERARCHY ? obc_graph_core_id(graph, node) : OBC_NO_NODE;
    if (core_id != OBC_NO_NODE) {
        offer(search, side | OBC_KEY_CORE | core_id, cost, label, at);
        return;
    }
    const uint32_t parent = obc_node_label_parent(search->labels, label);
    const uint32_t came_from = parent ? obc_node_label_key(search->labels, parent) : OBC_NO_NODE;
    obc_exits exits;
    obc_graph_exits(graph, node, &exits);
    for (const obc_exit *exit = exits.items; exit < exits.items + exits.count; exit++) {
        if ((side | exit->to_node) == came_from || is_needless(search, key, side | exit->to_node))
            continue;
        obc_edge edge;
        obc_graph_edge(graph, exit->edge, &edge);
        const obc_direction travel = side ? obc_reverse(exit->direction) : exit->direction;
        offer(search, side | exit->to_node,
              add_costs(cost, obc_search_edge_cost(search, &edge, travel)), label,
              edge.ends_udeg[obc_reverse(exit->direction)]);
    }
}

/* A node need not be followed up if a higher one shows that it was reached too dearly. */
static bool is_stalled(obc_search *search, uint32_t key, uint32_t cost)
{
    const obc_direction inward = key & OBC_KEY_BACKWARD ? OBC_FORWARD : OBC_BACKWARD;
    obc_arc_reader reader = obc_arcs_of(search->graph, key & OBC_KEY_NODE);
    for (obc_arc arc; obc_arcs_next(search->graph, &reader, &arc);) {
        const uint32_t other =
            obc_node_labels_find(search->labels, (key & ~OBC_KEY_NODE) | arc.other);
        if (other &&
            add_costs(obc_node_label_cost(search->labels, other), arc.costs[inward]) < cost)
            return true;
    }
    return false;
}

static void settle_core(obc_search *search, uint32_t label)
{
    const uint32_t key = obc_node_label_key(search->labels, label);
    const uint32_t cost = obc_node_label_cost(search->labels, label);
    if (is_stalled(search, key, cost))
        return;
    const obc_direction onward = key & OBC_KEY_BACKWARD ? OBC_BACKWARD : OBC_FORWARD;
    obc_arc_reader reader = obc_arcs_of(search->graph, key & OBC_KEY_NODE);
    for (obc_arc arc; obc_arcs_next(search->graph, &reader, &arc);)
        offer(search, (key & ~OBC_KEY_NODE) | arc.other, add_costs(cost, arc.costs[onward]), label,
              (obc_point){0, 0});
}

/* Returns the end whose turn it is, or OBC_END_COUNT if neither could still find a cheaper path.
 * A* searches from the goal only while that has far fewer ways to follow. So it runs down a valley
 * rather than through a town, and soon finds out if either end is shut in. */
static obc_route_end next_end(const obc_search *search)
{
    const uint32_t *counts = search->labels->queued_counts;
    const uint32_t forward = obc_node_labels_least_cost(search->labels, OBC_START);
    const uint32_t backward = obc_node_labels_least_cost(search->labels, OBC_GOAL);
    if (search->method == OBC_SEARCH_A_STAR) {
        if (joined_cost(search, forward, backward) >= search->best_cost)
            return OBC_END_COUNT;
        return 2 * counts[OBC_GOAL] < counts[OBC_START] ? OBC_GOAL : OBC_START;
    }
    if (search->method == OBC_SEARCH_HIERARCHY && backward < forward)
        return backward < search->best_cost ? OBC_GOAL : OBC_END_COUNT;
    return forward < search->best_cost ? OBC_START : OBC_END_COUNT;
}

obc_step obc_search_step(obc_search *search)
{
    if (search->labels->has_overflowed)
        return OBC_STEP_ENDED;
    const obc_route_end end = next_end(search);
    if (end == OBC_END_COUNT)
        return search->best_cost != OBC_NO_COST ? OBC_STEP_FOUND : OBC_STEP_ENDED;
    const uint32_t label = obc_node_labels_pop(search->labels, end);
    if (obc_node_label_key(search->labels, label) & OBC_KEY_CORE)
        settle_core(search, label);
    else
        settle_street(search, label);
    return OBC_STEP_AGAIN;
}
