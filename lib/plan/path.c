#include "plan/path.h"

#include "plan/hierarchy.h"

void obc_path_start(obc_path_walk *walk, obc_search *search)
{
    walk->stage = OBC_PATH_FIRST_HOP;
    walk->label = obc_node_labels_reverse(search->labels, search->meeting[OBC_START],
                                          search->meeting[OBC_GOAL]);
    walk->cost = walk->pending_count = 0;
    walk->next_bit = walk->bit_count = 0;
    walk->hops_left = search->graph->street_sector_count << OBC_SLOT_BITS;
}

static obc_step damaged(obc_path_walk *walk, obc_search *search)
{
    obc_sectors_damaged(&search->graph->sectors);
    walk->stage = OBC_PATH_ENDED;
    return OBC_STEP_ENDED;
}

/* Either anchor may be NULL, for the edge's own end. */
static void read_part(obc_graph *graph, const obc_anchor *from, const obc_anchor *to,
                      obc_direction direction, obc_hop *hop)
{
    obc_hop_read(graph, (from ? from : to)->edge, direction, hop);
    obc_spot spots[] = {{0, 0}, obc_line_end(&hop->line)};
    const obc_anchor *anchors[] = {from, to};
    for (uint32_t i = 0; i < 2; i++) {
        if (anchors[i])
            spots[i] = direction == OBC_FORWARD ? anchors[i]->spot
                                                : obc_spot_reversed(&hop->line, anchors[i]->spot);
    }
    obc_line_trim(&hop->line, spots[0], spots[1]);
    if (from)
        hop->from_node = OBC_NO_NODE;
}

/* Gives the cheapest part of an edge that joins the walk's node to one of an end's anchors. */
static obc_step take_end(obc_path_walk *walk, obc_search *search, obc_route_end end, obc_hop *hop)
{
    uint32_t least = OBC_NO_COST;
    obc_direction best = OBC_FORWARD;
    const obc_anchors *anchors = &search->ends[end];
    for (const obc_anchor *anchor = anchors->items; anchor < anchors->items + anchors->count;
         anchor++) {
        obc_graph_edge(search->graph, anchor->edge, &hop->edge);
        const bool is_at_start = hop->edge.ends[0] == walk->node;
        const obc_direction direction =
            is_at_start == (end == OBC_GOAL) ? OBC_FORWARD : OBC_BACKWARD;
        const uint32_t cost = obc_anchor_cost(search, end, anchor, &hop->edge, direction);
        if ((is_at_start || hop->edge.ends[1] == walk->node) && cost < least) {
            least = cost;
            best = direction;
            walk->ends[end] = anchor;
        }
    }
    walk->cost += least;
    if (least == OBC_NO_COST || (end == OBC_GOAL && walk->cost != search->best_cost))
        return damaged(walk, search);
    read_part(search->graph, end == OBC_START ? walk->ends[end] : NULL,
              end == OBC_GOAL ? walk->ends[end] : NULL, best, hop);
    walk->stage = end == OBC_START ? OBC_PATH_MIDDLE : OBC_PATH_ENDED;
    return OBC_STEP_FOUND;
}

static obc_step take_first_hop(obc_path_walk *walk, obc_search *search, obc_hop *hop)
{
    if (walk->label != OBC_NO_LABEL) {
        walk->node = obc_node_label_key(search->labels, walk->label) & OBC_KEY_NODE;
        return take_end(walk, search, OBC_START, hop);
    }
    for (uint32_t end = 0; end < OBC_END_COUNT; end++)
        walk->ends[end] = &search->ends[end].items[search->direct[end]];
    read_part(search->graph, walk->ends[OBC_START], walk->ends[OBC_GOAL], search->direct_direction,
              hop);
    walk->stage = OBC_PATH_ENDED;
    return OBC_STEP_FOUND;
}

static obc_step take_exit(obc_path_walk *walk, obc_search *search, const obc_exit *exit,
                          obc_hop *hop)
{
    if (!exit || walk->hops_left-- == 0)
        return damaged(walk, search);
    obc_hop_read(search->graph, exit->edge, exit->direction, hop);
    const uint32_t cost = obc_search_edge_cost(search, &hop->edge, exit->direction);
    if (cost > search->best_cost - walk->cost)
        return damaged(walk, search);
    walk->cost += cost;
    walk->previous_node = walk->node;
    walk->node = exit->to_node;
    return OBC_STEP_FOUND;
}

static obc_step take_cheapest_exit(obc_path_walk *walk, obc_search *search, uint32_t to_node,
                                   obc_hop *hop)
{
    obc_exits exits;
    obc_graph_exits(search->graph, walk->node, &exits);
    const obc_exit *best = NULL;
    uint32_t least = OBC_NO_COST;
    for (const obc_exit *exit = exits.items; exit < exits.items + exits.count; exit++) {
        if (exit->to_node != to_node)
            continue;
        obc_graph_edge(search->graph, exit->edge, &hop->edge);
        const uint32_t cost = obc_search_edge_cost(search, &hop->edge, exit->direction);
        best = cost < least ? exit : best;
        least = cost < least ? cost : least;
    }
    return take_exit(walk, search, best, hop);
}

/* An arc never turns back, so the exits to the node before are not counted. */
static obc_step take_named_exit(obc_path_walk *walk, obc_search *search, bool is_core, obc_hop *hop)
{
    obc_exits exits;
    obc_graph_exits(search->graph, walk->node, &exits);
    uint32_t count = 0;
    for (uint32_t i = 0; i < exits.count; i++) {
        if (exits.items[i].to_node != walk->previous_node)
            exits.items[count++] = exits.items[i];
    }
    const uint32_t bits = obc_choice_bits(count, is_core);
    const uint32_t choice = obc_load_bits(walk->exit_bits, walk->next_bit) & obc_low_bits(bits);
    walk->next_bit = (uint16_t)(walk->next_bit + bits);
    const bool is_sound = choice < count && walk->next_bit <= walk->bit_count;
    return take_exit(walk, search, is_sound ? &exits.items[choice] : NULL, hop);
}

static void push_arc(obc_path_walk *walk, uint32_t lower, uint32_t higher)
{
    walk->pending[walk->pending_count].lower = lower;
    walk->pending[walk->pending_count++].higher = higher;
}

static obc_step unpack_arc(obc_path_walk *walk, obc_search *search)
{
    const uint32_t lower = walk->pending[--walk->pending_count].lower;
    const uint32_t higher = walk->pending[walk->pending_count].higher & OBC_KEY_NODE;
    const bool descends = walk->pending[walk->pending_count].higher & OBC_KEY_BACKWARD;
    obc_arc_reader reader = obc_arcs_of(search->graph, lower);
    obc_arc arc;
    do {
        if (!obc_arcs_next(search->graph, &reader, &arc))
            return damaged(walk, search);
    } while (arc.other != higher);
    if (arc.costs[descends] == OBC_NO_COST)
        return damaged(walk, search);

    const uint32_t middle = arc.paths[descends].middle;
    if (middle != OBC_NO_NODE) {
        if (walk->pending_count + 2 > OBC_MAX_PENDING_ARCS)
            return damaged(walk, search);
        push_arc(walk, middle, descends ? lower : higher);
        push_arc(walk, middle, (descends ? higher : lower) | OBC_KEY_BACKWARD);
        return OBC_STEP_AGAIN;
    }
    if (arc.paths[descends].bit_count == 0)
        return damaged(walk, search);
    const uint32_t first_bit = arc.paths[descends].first_bit;
    walk->next_bit = first_bit % 8;
    walk->bit_count = (uint16_t)(walk->next_bit + arc.paths[descends].bit_count);
    walk->previous_node = OBC_NO_NODE;
    __builtin_memcpy(walk->exit_bits, search->graph->sectors.bytes + first_bit / 8,
                     (walk->bit_count + 7U) / 8);
    return OBC_STEP_AGAIN;
}

/* Between two labels lies an edge, an arc, or just the change from the streets to the core or from
 * one end's search to the other's. */
static obc_step follow_label(obc_path_walk *walk, obc_search *search, obc_hop *hop)
{
    const uint32_t from = obc_node_label_key(search->labels, walk->label);
    walk->label = obc_node_label_parent(search->labels, walk->label);
    if (walk->label == OBC_NO_LABEL)
        return take_end(walk, search, OBC_GOAL, hop);
    const uint32_t to = obc_node_label_key(search->labels, walk->label);
    if ((from ^ to) & ~OBC_KEY_NODE)
        return OBC_STEP_AGAIN;
    if (!(to & OBC_KEY_CORE))
        return take_cheapest_exit(walk, search, to & OBC_KEY_NODE, hop);
    if (to & OBC_KEY_BACKWARD)
        push_arc(walk, to & OBC_KEY_NODE, (from & OBC_KEY_NODE) | OBC_KEY_BACKWARD);
    else
        push_arc(walk, from & OBC_KEY_NODE, to & OBC_KEY_NODE);
    return OBC_STEP_AGAIN;
}

obc_step obc_path_next(obc_path_walk *walk, obc_search *search, obc_hop *hop)
{
    if (walk->stage != OBC_PATH_MIDDLE)
        return walk->stage == OBC_PATH_ENDED ? OBC_STEP_ENDED : take_first_hop(walk, search, hop);
    if (walk->bit_count > 0) {
        const bool is_core = obc_graph_is_core(search->graph, walk->node);
        if (!is_core || walk->next_bit < walk->bit_count)
            return take_named_exit(walk, search, is_core, hop);
        walk->bit_count = 0;
    }
    return walk->pending_count > 0 ? unpack_arc(walk, search) : follow_label(walk, search, hop);
}
