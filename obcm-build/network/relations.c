#include "network/relations.h"

#include <math.h>

/* No real restriction comes near these limits, which keep the search for its arcs short. */
enum { MOST_MEMBERS = 40, MOST_MEETINGS = 4, BEARING_M = 20 };

typedef VEC(edge_range) range_list;

typedef struct {
    road_draft *draft;
    const road_nodes *nodes;
    const edge_range *ranges;

    /* The rest describes one restriction. */
    rule_meaning meaning;
    range_list ways[ROLE_TO + 1]; /* by role */
    uint32_t via_node;
    size_t role_counts[ROLE_TO + 1];
    bool do_members_meet;
    bool is_guessed;
    arc_list via;
    arc_paths readings; /* the turns that one `from` and one `to` could mean */
} resolver;

/* The range is empty for a way that is absent, outside the map, or closed to bicycles. */
static edge_range edges_of(const resolver *work, int64_t way_id)
{
    const osm_object *way = osm_find_way(work->nodes->data, way_id);
    return way && way->road ? work->ranges[way->road - 1] : (edge_range){0};
}

static size_t find_arcs_from(const road_network *roads, edge_range way, uint32_t node,
                             uint32_t arcs[MOST_MEETINGS])
{
    size_t count = 0;
    for (uint32_t arc = 2 * way.first; arc < 2 * way.end && count < MOST_MEETINGS; arc++) {
        if (arc_start(roads, arc) == node)
            arcs[count++] = arc;
    }
    return count;
}

/* Adds each ridden path that comes by `from` to `start`, follows the via arcs, and leaves by `to`.
 */
static void add_readings(resolver *work, edge_range from, uint32_t start, edge_range to)
{
    const road_network *roads = &work->draft->roads;
    const uint32_t end = work->via.count > 0 ? arc_end(roads, vec_last(&work->via)) : start;
    uint32_t backs[MOST_MEETINGS];
    uint32_t exits[MOST_MEETINGS];
    const size_t back_count = find_arcs_from(roads, from, start, backs);
    const size_t exit_count = find_arcs_from(roads, to, end, exits);
    arc_paths *readings = &work->readings;
    for (size_t i = 0; i < back_count * exit_count; i++) {
        const size_t first = readings->arcs.count;
        work->do_members_meet = true;
        vec_push(&readings->arcs, arc_reversed(backs[i / exit_count]));
        for (size_t j = 0; j < work->via.count; j++)
            vec_push(&readings->arcs, work->via.items[j]);
        vec_push(&readings->arcs, exits[i % exit_count]);
        if (arc_path_is_ridden(roads,
                               (arc_path){readings->arcs.items + first, work->via.count + 2}))
            vec_push(&readings->ends, (uint32_t)readings->arcs.count);
        else
            readings->arcs.count = first;
    }
}

static uint32_t first_arc_of(edge_range way, obc_direction direction)
{
    return arc_of(direction == OBC_FORWARD ? way.first : way.end - 1, direction);
}

/* Chains the via ways, which may be listed in any order. A choice is twice the number of one of
 * them, plus a direction. Returns whether they all join. */
static bool chain_via_ways(resolver *work, size_t choice)
{
    const road_network *roads = &work->draft->roads;
    const range_list *ways = &work->ways[ROLE_VIA_WAY];
    bool is_taken[MOST_MEMBERS] = {0};
    size_t taken = 0;
    for (work->via.count = 0; choice < 2 * ways->count; taken++) {
        const edge_range way = ways->items[choice / 2];
        is_taken[choice / 2] = true;
        for (uint32_t i = 0; i < way.end - way.first; i++)
            vec_push(&work->via, choice % 2 == OBC_FORWARD ? arc_of(way.first + i, OBC_FORWARD)
                                                           : arc_of(way.end - 1 - i, OBC_BACKWARD));
        const uint32_t end = arc_end(roads, vec_last(&work->via));
        for (choice = 0; choice < 2 * ways->count; choice++) {
            if (!is_taken[choice / 2] &&
                arc_start(roads, first_arc_of(ways->items[choice / 2], choice % 2)) == end)
                break;
        }
    }
    return taken == ways->count;
}

static ground_step bearing_of(const road_network *roads, uint32_t arc)
{
    const obc_point start = arc_point(roads, arc, 0);
    size_t index = 1;
    while (index <= arc_edge(roads, arc)->point_count &&
           distance_m(start, arc_point(roads, arc, index)) < BEARING_M)
        index++;
    return step_between(start, arc_point(roads, arc, index));
}

/* The sides overlap, because signs call a fork or a bend now one thing and now the other. */
static bool goes_to_side(const road_network *roads, arc_path turn, turn_side side)
{
    const ground_step back = bearing_of(roads, arc_reversed(turn.arcs[0]));
    const ground_step out = bearing_of(roads, turn.arcs[turn.count - 1]);
    const double ahead = -(back.east_m * out.east_m + back.north_m * out.north_m);
    const double left = back.north_m * out.east_m - back.east_m * out.north_m;
    if (side == TURN_LEFT || side == TURN_RIGHT)
        return (side == TURN_LEFT ? left : -left) > fabs(ahead) / 8;
    return side == TURN_ANY || (side == TURN_STRAIGHT ? ahead : -ahead) > fabs(left);
}

/* A way that is not split where the turn is can be read in two ways, and the side then decides. */
static void add_turns(resolver *work, edge_range from, edge_range to)
{
    road_draft *draft = work->draft;
    work->readings.arcs.count = work->readings.ends.count = work->via.count = 0;
    if (work->role_counts[ROLE_VIA_NODE] > 0)
        add_readings(work, from, work->via_node, to);
    for (size_t choice = 0; choice < 2 * work->ways[ROLE_VIA_WAY].count; choice++) {
        if (chain_via_ways(work, choice))
            add_readings(work, from, arc_start(&draft->roads, work->via.items[0]), to);
    }
    const bool is_open_to_doubt = work->readings.ends.count > 1;
    work->is_guessed |= is_open_to_doubt;
    for (size_t i = 0; i < work->readings.ends.count; i++) {
        const arc_path turn = arc_paths_at(&work->readings, i);
        if (!is_open_to_doubt || goes_to_side(&draft->roads, turn, work->meaning.side))
            arc_paths_add(work->meaning.kind == RULE_NO_TURN ? &draft->forbidden : &draft->required,
                          turn);
    }
}

static void sort_members(resolver *work, const rule_member *members, size_t count)
{
    for (size_t role = 0; role <= ROLE_TO; role++)
        work->ways[role].count = work->role_counts[role] = 0;
    for (const rule_member *member = members; member < members + count; member++) {
        work->role_counts[member->role]++;
        if (member->role == ROLE_VIA_NODE) {
            work->via_node = road_nodes_junction_by_id(work->nodes, member->id);
            continue;
        }
        const edge_range way = edges_of(work, member->id);
        if (way.end > way.first)
            vec_push(&work->ways[member->role], way);
    }
}

/* A restriction that names a way which the network lacks is not broken. It only does not apply. */
static finding add_restriction(resolver *work)
{
    const road_draft *draft = work->draft;
    const range_list *from = &work->ways[ROLE_FROM];
    const range_list *to = &work->ways[ROLE_TO];
    const size_t *counts = work->role_counts;
    if (from->count + to->count == 0)
        return (finding){0};
    const edge_range known = from->count > 0 ? from->items[0] : to->items[0];
    const obc_point place = arc_point(&draft->roads, arc_of(known.first, OBC_FORWARD), 0);
    if (counts[ROLE_FROM] == 0 || counts[ROLE_TO] == 0 ||
        counts[ROLE_VIA_NODE] + (counts[ROLE_VIA_WAY] > 0) != 1)
        return (finding){OUTCOME_OMITTED, "a turn restriction needs a from, one via and a to",
                         place};
    if (counts[ROLE_FROM] + counts[ROLE_VIA_WAY] + counts[ROLE_TO] > MOST_MEMBERS)
        return (finding){OUTCOME_OMITTED, "the turn restriction has too many members", place};
    if (from->count == 0 || to->count == 0 ||
        work->ways[ROLE_VIA_WAY].count < counts[ROLE_VIA_WAY] ||
        (counts[ROLE_VIA_NODE] > 0 && work->via_node == NO_NODE))
        return (finding){0};

    const size_t before = draft->forbidden.ends.count + draft->required.ends.count;
    work->do_members_meet = work->is_guessed = false;
    for (size_t i = 0; i < from->count * to->count; i++)
        add_turns(work, from->items[i / to->count], to->items[i % to->count]);
    if (!work->do_members_meet)
        return (finding){OUTCOME_OMITTED, "the turn restriction's members do not meet", place};
    if (!work->is_guessed)
        return (finding){0};
    return draft->forbidden.ends.count + draft->required.ends.count > before
               ? (finding){OUTCOME_REPAIRED, "the turn restriction's ways are not split", place}
               : (finding){OUTCOME_OMITTED, "the turn restriction fits no turn", place};
}

static void mark_cycle_route(const resolver *work, const rule_member *members, size_t count)
{
    for (const rule_member *member = members; member < members + count; member++) {
        const edge_range way =
            member->role == ROLE_VIA_NODE ? (edge_range){0} : edges_of(work, member->id);
        for (size_t i = way.first; i < way.end; i++)
            work->draft->roads.edges.items[i].way.is_cycle_route = true;
    }
}

void relations_apply(road_draft *draft, const road_nodes *nodes, const edge_range *ranges,
                     repair_log *repairs)
{
    const osm_data *data = nodes->data;
    resolver work = {.draft = draft, .nodes = nodes, .ranges = ranges};
    for (size_t i = 0; i < data->relations.count; i++) {
        const osm_object *relation = &data->relations.items[i];
        if (!relation->road)
            continue;
        const osm_rule *rule = &data->roads.relations.items[relation->road - 1];
        const rule_member *members = data->roads.members.items + rule->first_member;
        work.meaning = rule->meaning;
        if (rule->meaning.kind == RULE_CYCLE_ROUTE) {
            mark_cycle_route(&work, members, rule->member_count);
        } else {
            sort_members(&work, members, rule->member_count);
            repair_log_add(repairs, "relation", osm_given_id(relation), add_restriction(&work));
        }
    }
    for (size_t role = 0; role <= ROLE_TO; role++)
        vec_free(&work.ways[role]);
    vec_free(&work.via);
    arc_paths_clear(&work.readings);
}
