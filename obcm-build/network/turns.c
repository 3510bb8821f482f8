#include "network/turns.h"

/* A rider is tempted to turn round within this many metres and edges of a forbidden turn. */
enum { DODGE_M = 120, DODGE_EDGES = 3, MOST_DODGES = 12 };

enum { ROOT = 0 };

/* A sequence of arcs with which some pattern starts. */
typedef struct {
    uint32_t parent; /* the sequence without its last arc */
    uint32_t arc;
    uint32_t length;
    uint32_t suffix; /* the longest shorter state with which it ends */
    uint32_t node;   /* its copy, once it has been reached, or NO_NODE */
    bool is_forbidden;
    bool is_u_turn;
    bool has_children;
} turn_state;

typedef struct {
    VEC(turn_state) states;
    GHashTable *children; /* by parent and arc */
} turn_automaton;

static turn_automaton automaton_new(void)
{
    turn_automaton all = {.children =
                              g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    vec_push(&all.states, (turn_state){.arc = NO_ARC, .node = NO_NODE, .has_children = true});
    return all;
}

static void automaton_clear(turn_automaton *all)
{
    vec_free(&all->states);
    g_hash_table_unref(all->children);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(turn_automaton, automaton_clear)

/* Returns ROOT if the state has no such child. */
static uint32_t child_of(const turn_automaton *all, uint32_t state, uint32_t arc)
{
    const uint64_t key = (uint64_t)state << 32 | arc;
    return GPOINTER_TO_UINT(g_hash_table_lookup(all->children, &key));
}

static uint32_t add_child(turn_automaton *all, uint32_t state, uint32_t arc)
{
    uint32_t child = child_of(all, state, arc);
    if (child == ROOT) {
        const uint64_t key = (uint64_t)state << 32 | arc;
        const uint32_t length = all->states.items[state].length + 1;
        child = (uint32_t)all->states.count;
        g_hash_table_insert(all->children, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(child));
        all->states.items[state].has_children = true;
        vec_push(&all->states,
                 (turn_state){.parent = state, .arc = arc, .length = length, .node = NO_NODE});
    }
    return child;
}

static uint32_t add_path(turn_automaton *all, arc_path path)
{
    uint32_t state = ROOT;
    for (size_t i = 0; i < path.count; i++)
        state = add_child(all, state, path.arcs[i]);
    return state;
}

/* Forbids every way off the path that no required path allows. */
static void forbid_ways_off(road_draft *draft, const arc_index *index,
                            const turn_automaton *required, arc_path path, arc_paths *forbidden)
{
    uint32_t state = ROOT;
    for (size_t length = 1; length < path.count; length++) {
        state = child_of(required, state, path.arcs[length - 1]);
        const arc_path exits = arcs_from(index, arc_start(&draft->roads, path.arcs[length]));
        for (size_t i = 0; i < exits.count; i++) {
            if (!arc_is_ridden(&draft->roads, exits.arcs[i]) ||
                child_of(required, state, exits.arcs[i]) != ROOT)
                continue;
            vec_append(&forbidden->arcs, path.arcs, length);
            arc_paths_add(forbidden, (arc_path){&exits.arcs[i], 1});
        }
    }
}

void turns_settle(road_draft *draft)
{
    const road_network *roads = &draft->roads;
    g_auto(arc_index) index = arc_index_new(roads);
    g_auto(turn_automaton) required = automaton_new();
    arc_paths forbidden = {0};
    for (size_t i = 0; i < draft->forbidden.ends.count; i++) {
        if (arc_path_is_ridden(roads, arc_paths_at(&draft->forbidden, i)))
            arc_paths_add(&forbidden, arc_paths_at(&draft->forbidden, i));
    }
    for (size_t i = 0; i < draft->required.ends.count; i++) {
        if (arc_path_is_ridden(roads, arc_paths_at(&draft->required, i)))
            add_path(&required, arc_paths_at(&draft->required, i));
    }
    for (size_t i = 0; i < draft->required.ends.count; i++) {
        if (arc_path_is_ridden(roads, arc_paths_at(&draft->required, i)))
            forbid_ways_off(draft, &index, &required, arc_paths_at(&draft->required, i),
                            &forbidden);
    }
    arc_paths_clear(&draft->required);
    arc_paths_clear(&draft->forbidden);
    draft->forbidden = forbidden;
}

typedef struct {
    road_network *roads;
    arc_index index; /* of the network without its copies */
    turn_automaton all;
    VEC(uint32_t) reached; /* the states that have a copy */
    size_t dodges_left;
} turn_builder;

static bool is_forbidden(const turn_automaton *all, uint32_t state, uint32_t arc)
{
    return all->states.items[child_of(all, state, arc)].is_forbidden;
}

static uint32_t add_u_turn(turn_builder *work, uint32_t state, uint32_t back)
{
    const uint32_t turned = add_child(&work->all, state, back);
    work->all.states.items[turned].is_u_turn = true;
    return turned;
}

/* Marks turning round at the end of `arc`, and at the junctions soon after it. */
static void add_dodges(turn_builder *work, uint32_t state, uint32_t arc, double left_m,
                       size_t left_edges)
{
    const road_network *roads = work->roads;
    const uint32_t back = arc_reversed(arc);
    if (work->dodges_left == 0 || !arc_is_ridden(roads, arc) || !arc_is_ridden(roads, back) ||
        is_forbidden(&work->all, state, arc) || (left_m -= edge_length_m(roads, arc / 2)) < 0)
        return;
    work->dodges_left--;
    state = add_child(&work->all, state, arc);
    add_u_turn(work, state, back);
    const arc_path exits = arcs_from(&work->index, arc_end(roads, arc));
    for (size_t i = 0; i < exits.count && left_edges > 1; i++) {
        if (exits.arcs[i] != back)
            add_dodges(work, state, exits.arcs[i], left_m, left_edges - 1);
    }
}

/* A rider who has come this far along a forbidden path could take another arc, turn round, and go
 * on then. On a via way, turning round twice on the path itself would do as well. */
static void add_dodges_after(turn_builder *work, arc_path path, size_t length)
{
    const uint32_t wanted = path.arcs[length];
    const uint32_t back = arc_reversed(path.arcs[length - 1]);
    const uint32_t state = add_path(&work->all, (arc_path){path.arcs, length});
    const arc_path exits = arcs_from(&work->index, arc_start(work->roads, wanted));
    if (length > 1 && arc_is_ridden(work->roads, back))
        add_u_turn(work, add_u_turn(work, state, back), arc_reversed(back));
    work->dodges_left = MOST_DODGES;
    for (size_t i = 0; i < exits.count && wanted != back; i++) {
        const uint32_t out = exits.arcs[i];
        const uint32_t returned = child_of(&work->all, ROOT, arc_reversed(out));
        if (out != back && out != wanted && !is_forbidden(&work->all, returned, wanted))
            add_dodges(work, state, out, DODGE_M, DODGE_EDGES);
    }
}

/* Returns the longest state with which the state's sequence and then the arc ends. */
static uint32_t state_after(const turn_automaton *all, uint32_t state, uint32_t arc)
{
    uint32_t next = child_of(all, state, arc);
    while (next == ROOT && state != ROOT) {
        state = all->states.items[state].suffix;
        next = child_of(all, state, arc);
    }
    return next;
}

static int compare_keys(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* A state is also whatever its suffix is. Shorter states go first, since longer ones rest on them.
 */
static void link_suffixes(turn_automaton *all)
{
    VEC(uint64_t) order = {0};
    for (size_t i = ROOT + 1; i < all->states.count; i++)
        vec_push(&order, (uint64_t)all->states.items[i].length << 32 | i);
    vec_sort(&order, compare_keys);
    for (size_t i = 0; i < order.count; i++) {
        turn_state *state = &all->states.items[(uint32_t)order.items[i]];
        if (state->parent != ROOT)
            state->suffix = state_after(all, all->states.items[state->parent].suffix, state->arc);
        state->is_forbidden |= all->states.items[state->suffix].is_forbidden;
        state->is_u_turn |= all->states.items[state->suffix].is_u_turn;
    }
    vec_free(&order);
}

/* Returns the node at which a rider stands after an arc has led to this state. */
static uint32_t node_of(turn_builder *work, uint32_t number, uint32_t arc)
{
    road_network *roads = work->roads;
    while (!work->all.states.items[number].has_children)
        number = work->all.states.items[number].suffix;
    if (number == ROOT)
        return arc_end(roads, arc);
    turn_state *state = &work->all.states.items[number];
    if (state->node == NO_NODE) {
        state->node = roads_add_node(roads, roads->nodes.items[arc_end(roads, arc)]);
        vec_push(&work->reached, number);
    }
    return state->node;
}

/* Copies the arc for a rider who is in this state at the node `start`. */
static bool copy_arc(turn_builder *work, uint32_t state, uint32_t start, uint32_t arc)
{
    const uint32_t next = state_after(&work->all, state, arc);
    if (work->all.states.items[next].is_forbidden ||
        arc_passage(work->roads, arc) == OBC_PASSAGE_CLOSED)
        return false;
    road_edge copy = *arc_edge(work->roads, arc);
    const uint32_t along = arc % 2;
    copy.ends[along] = start;
    copy.ends[1 - along] = node_of(work, next, arc);
    copy.way.passage[1 - along] = OBC_PASSAGE_CLOSED;
    copy.events[1 - along] = 0;
    copy.events[along] |= work->all.states.items[next].is_u_turn ? 1U << OBC_EVENT_U_TURN : 0;
    vec_push(&work->roads->edges, copy);
    return true;
}

static void close_arc(road_network *roads, uint32_t arc)
{
    arc_edge(roads, arc)->way.passage[arc % 2] = OBC_PASSAGE_CLOSED;
    arc_edge(roads, arc)->events[arc % 2] = 0;
}

/* Whether any arc still leads to the node itself, rather than to a copy of it. */
static bool is_entered(const turn_builder *work, uint32_t node)
{
    const arc_path arcs = arcs_from(&work->index, node);
    for (size_t i = 0; i < arcs.count; i++) {
        const uint32_t in = arc_reversed(arcs.arcs[i]);
        if (arc_passage(work->roads, in) && child_of(&work->all, ROOT, in) == ROOT)
            return true;
    }
    return false;
}

/* A node that nothing leads to any more needs only the arcs that no copy of it has, for a route
 * that starts on one of them. */
static void make_copies(turn_builder *work)
{
    road_network *roads = work->roads;
    const uint32_t arc_count = 2 * (uint32_t)roads->edges.count;
    g_autofree bool *is_copied = g_new0(bool, arc_count + 1);
    const turn_state *states = work->all.states.items;
    for (uint32_t i = ROOT + 1; i < work->all.states.count; i++) {
        if (states[i].parent == ROOT)
            node_of(work, i, states[i].arc);
    }
    for (size_t i = 0; i < work->reached.count; i++) {
        const uint32_t state = work->reached.items[i];
        const arc_path exits = arcs_from(&work->index, arc_end(roads, states[state].arc));
        for (size_t j = 0; j < exits.count; j++)
            is_copied[exits.arcs[j]] |= copy_arc(work, state, states[state].node, exits.arcs[j]);
    }
    arc_list replaced = {0};
    for (uint32_t arc = 0; arc < arc_count; arc++) {
        const uint32_t start = arc_start(roads, arc);
        if ((is_copied[arc] && !is_entered(work, start)) ||
            (child_of(&work->all, ROOT, arc) != ROOT && copy_arc(work, ROOT, start, arc)))
            vec_push(&replaced, arc);
    }
    for (size_t i = 0; i < replaced.count; i++)
        close_arc(roads, replaced.items[i]);
    vec_free(&replaced);
}

void turns_forbid(road_network *roads, const arc_paths *forbidden)
{
    if (forbidden->ends.count == 0)
        return;
    turn_builder work = {.roads = roads, .index = arc_index_new(roads), .all = automaton_new()};
    for (size_t i = 0; i < forbidden->ends.count; i++) {
        if (arc_path_is_ridden(roads, arc_paths_at(forbidden, i))) {
            const uint32_t state = add_path(&work.all, arc_paths_at(forbidden, i));
            work.all.states.items[state].is_forbidden = true;
        }
    }
    for (size_t i = 0; i < forbidden->ends.count; i++) {
        const arc_path path = arc_paths_at(forbidden, i);
        for (size_t length = 1; length < path.count && arc_path_is_ridden(roads, path); length++)
            add_dodges_after(&work, path, length);
    }
    link_suffixes(&work.all);
    make_copies(&work);
    arc_index_clear(&work.index);
    automaton_clear(&work.all);
    vec_free(&work.reached);
}
