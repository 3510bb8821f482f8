#include "graph/contract.h"

#include <glib.h>

#include "geometry/disjoint_sets.h"
#include "graph/heap.h"

/* A search for a witness gives up after this many nodes. That can only add needless shortcuts. */
enum { ESTIMATE_SETTLES = 24, CELL_SETTLES = 60, CORE_SETTLES = 600 };

/* A neighbour with more arcs than this is judged again only when its turn comes. */
enum { MOST_ARCS_TO_REJUDGE = 5 };

/* See priority_of. In the core, depth matters more, since each level costs a search a read. */
enum {
    CELL_LEVEL_WEIGHT = 500,
    CORE_LEVEL_WEIGHT = 1500,
    SHORTCUT_WEIGHT = 2000,
    LENGTH_WEIGHT = 1000
};

typedef enum { NODE_WAITING, NODE_IN_CELL, NODE_IN_CORE, NODE_RANKED } node_state;

typedef struct {
    uint32_t priority;
    uint16_t level;
    uint8_t state;
} node_work;

typedef struct {
    uint32_t from;
    uint32_t to;
    uint32_t cost;
    uint32_t halves[2];
} needed_shortcut;

/* A witness is another path to a node that costs no more than a shortcut would. */
typedef struct {
    uint32_t node;
    uint32_t cost;
    uint32_t radius; /* the last node before it on a witness costs no more than this */
} witness_target;

typedef struct {
    hierarchy *result;
    const obc_weights *weights;
    node_work *nodes;
    uint32_t *costs; /* for each node, in the search for witnesses */
    node_heap order;
    node_heap frontier;
    VEC(uint32_t) reached;
    VEC(uint32_t) last_steps;
    VEC(witness_target) targets;
    VEC(needed_shortcut) needed;
    uint32_t *cells; /* disjoint sets */
    uint8_t *cell_sizes;
} contraction;

static graph_arc *find_or_add_arc(arc_list *arcs, uint32_t other)
{
    for (uint32_t i = 0; i < arcs->count; i++) {
        if (arcs->items[i].other == other)
            return &arcs->items[i];
    }
    if (arcs->count == arcs->capacity) {
        arcs->capacity += 4 + arcs->capacity / 2;
        arcs->items = g_renew(graph_arc, arcs->items, arcs->capacity);
    }
    arcs->items[arcs->count] = (graph_arc){other, {OBC_NO_COST, OBC_NO_COST}, {0, 0}};
    return &arcs->items[arcs->count++];
}

static void offer_arc(hierarchy *levels, uint32_t from, uint32_t to, uint32_t cost, uint32_t path)
{
    const uint32_t ends[] = {from, to};
    for (size_t direction = 0; direction < OBC_DIRECTION_COUNT; direction++) {
        graph_arc *arc = find_or_add_arc(&levels->arcs[ends[direction]], ends[1 - direction]);
        if (cost < arc->costs[direction]) {
            arc->costs[direction] = cost;
            arc->paths[direction] = path;
        }
    }
}

static uint32_t edges_in(const hierarchy *levels, uint32_t path)
{
    const shortcut *own = hierarchy_shortcut(levels, path);
    return own ? own->edge_count : 1;
}

/* Drops the targets that have a witness, and returns how far the others need the search to go. */
static uint32_t open_radius(contraction *work)
{
    uint32_t radius = 0;
    for (size_t i = work->targets.count; i-- > 0;) {
        witness_target *target = &work->targets.items[i];
        if (work->costs[target->node] <= target->cost)
            *target = work->targets.items[--work->targets.count];
        else
            radius = MAX(radius, target->radius);
    }
    return radius;
}

/* Finds costs from one node without passing another, for as long as that may find a witness. */
static void search_witnesses(contraction *work, uint32_t from, uint32_t avoided, uint32_t most_cost,
                             uint32_t settles)
{
    uint32_t *costs = work->costs;
    for (size_t i = 0; i < work->reached.count; i++)
        costs[work->reached.items[i]] = OBC_NO_COST;
    work->reached.count = work->frontier.count = 0;
    costs[from] = costs[avoided] = 0;
    vec_push(&work->reached, from);
    vec_push(&work->reached, avoided);
    heap_push(&work->frontier, 0, from);
    while (work->frontier.count > 0 && settles > 0) {
        const uint32_t cost = heap_least_key(&work->frontier);
        const uint32_t node = heap_pop(&work->frontier);
        if (cost > costs[node])
            continue;
        const uint32_t radius = open_radius(work);
        if (work->targets.count == 0 || cost > radius)
            return;
        settles--;
        const arc_list *arcs = &work->result->arcs[node];
        for (const graph_arc *arc = arcs->items; arc < arcs->items + arcs->count; arc++) {
            const uint32_t further = cost + arc->costs[OBC_FORWARD];
            if (arc->costs[OBC_FORWARD] > most_cost - cost || further >= costs[arc->other])
                continue;
            if (costs[arc->other] == OBC_NO_COST)
                vec_push(&work->reached, arc->other);
            costs[arc->other] = further;
            if (further <= radius)
                heap_push(&work->frontier, further, arc->other);
        }
    }
}

/* Returns OBC_NO_COST if the pair is closed, or is too dear for any route. */
static uint32_t cost_through(const graph_arc *in, const graph_arc *out)
{
    const uint64_t sum = (uint64_t)in->costs[OBC_BACKWARD] + out->costs[OBC_FORWARD];
    return in != out && sum < OBC_MAX_COST ? (uint32_t)sum : OBC_NO_COST;
}

/* Returns the cost of the cheapest arc into a node, other than from the avoided one. */
static uint32_t cheapest_last_step(const arc_list *arcs, uint32_t avoided)
{
    uint32_t least = OBC_NO_COST;
    for (const graph_arc *arc = arcs->items; arc < arcs->items + arcs->count; arc++)
        least = arc->other != avoided ? MIN(least, arc->costs[OBC_BACKWARD]) : least;
    return least;
}

static void find_shortcuts(contraction *work, uint32_t node, uint32_t settles)
{
    const arc_list *arcs = &work->result->arcs[node];
    work->needed.count = work->last_steps.count = 0;
    if (arcs->count < 2)
        return;
    const graph_arc *end = arcs->items + arcs->count;
    for (const graph_arc *out = arcs->items; out < end; out++)
        vec_push(&work->last_steps, cheapest_last_step(&work->result->arcs[out->other], node));
    for (const graph_arc *in = arcs->items; in < end; in++) {
        uint32_t most_cost = 0;
        work->targets.count = 0;
        for (const graph_arc *out = arcs->items; out < end; out++) {
            const uint32_t cost = cost_through(in, out);
            const uint32_t last_step = work->last_steps.items[out - arcs->items];
            if (cost != OBC_NO_COST && last_step <= cost) {
                vec_push(&work->targets, (witness_target){out->other, cost, cost - last_step});
                most_cost = MAX(most_cost, cost);
            }
        }
        search_witnesses(work, in->other, node, most_cost, settles);
        for (const graph_arc *out = arcs->items; out < end; out++) {
            if (work->costs[out->other] > cost_through(in, out))
                vec_push(&work->needed,
                         (needed_shortcut){in->other,
                                           out->other,
                                           cost_through(in, out),
                                           {in->paths[OBC_BACKWARD], out->paths[OBC_FORWARD]}});
        }
    }
}

/* A node goes early if it adds few and short shortcuts for the arcs that it takes away, and if
 * little has been built on it. That keeps the hierarchy sparse and shallow. */
static uint32_t priority_of(const contraction *work, uint32_t node)
{
    const hierarchy *levels = work->result;
    uint64_t removed = 1;
    uint64_t removed_edges = 1;
    uint64_t added_edges = 0;
    for (uint32_t i = 0; i < 2 * levels->arcs[node].count; i++) {
        const graph_arc *arc = &levels->arcs[node].items[i / 2];
        if (arc->costs[i % 2] != OBC_NO_COST) {
            removed++;
            removed_edges += edges_in(levels, arc->paths[i % 2]);
        }
    }
    for (size_t i = 0; i < work->needed.count; i++)
        added_edges += edges_in(levels, work->needed.items[i].halves[0]) +
                       (uint64_t)edges_in(levels, work->needed.items[i].halves[1]);
    const uint64_t level_weight =
        work->nodes[node].state == NODE_IN_CORE ? CORE_LEVEL_WEIGHT : CELL_LEVEL_WEIGHT;
    return (uint32_t)(level_weight * work->nodes[node].level +
                      SHORTCUT_WEIGHT * work->needed.count / removed +
                      LENGTH_WEIGHT * added_edges / removed_edges);
}

static void enqueue(contraction *work, uint32_t node, uint32_t priority)
{
    work->nodes[node].priority = priority;
    heap_push(&work->order, priority, node);
}

static void judge(contraction *work, uint32_t node)
{
    find_shortcuts(work, node, ESTIMATE_SETTLES);
    enqueue(work, node, priority_of(work, node));
}

/* The shortcuts that it needs must just have been found. */
static void take_out(contraction *work, uint32_t node, node_state among)
{
    hierarchy *levels = work->result;
    for (size_t i = 0; i < work->needed.count; i++) {
        const needed_shortcut *own = &work->needed.items[i];
        offer_arc(levels, own->from, own->to, own->cost,
                  (uint32_t)(levels->graph->exits.count + levels->shortcuts.count));
        const uint32_t edge_count =
            edges_in(levels, own->halves[0]) + edges_in(levels, own->halves[1]);
        vec_push(&levels->shortcuts,
                 (shortcut){{own->halves[0], own->halves[1]}, node, edge_count});
    }
    const arc_list *arcs = &levels->arcs[node];
    for (uint32_t i = 0; i < arcs->count; i++) {
        arc_list *theirs = &levels->arcs[arcs->items[i].other];
        graph_arc *back = find_or_add_arc(theirs, node);
        *back = theirs->items[--theirs->count];
        node_work *other = &work->nodes[arcs->items[i].other];
        other->level = (uint16_t)MAX(other->level, work->nodes[node].level + 1);
    }
    for (uint32_t i = 0; i < arcs->count; i++) {
        const uint32_t other = arcs->items[i].other;
        if (work->nodes[other].state == among && levels->arcs[other].count <= MOST_ARCS_TO_REJUDGE)
            judge(work, other);
    }
}

/* Lists the cells that a node touches, and returns the size that they would have with it. */
static uint32_t touched_cells(contraction *work, uint32_t node, uint32_t *cells, size_t *count)
{
    const street_graph *graph = work->result->graph;
    uint32_t size = 1;
    *count = 0;
    FOR_EACH_EXIT (exit, graph, node) {
        if (work->nodes[exit_target(graph, *exit)].state != NODE_IN_CELL ||
            (exit_cost(graph, work->weights, *exit) == OBC_NO_COST &&
             exit_cost(graph, work->weights, *exit ^ 1U) == OBC_NO_COST))
            continue;
        cells[*count] = sets_leader(work->cells, exit_target(graph, *exit));
        size_t same = 0;
        while (cells[same] != cells[*count])
            same++;
        if (same == *count)
            size += work->cell_sizes[cells[(*count)++]];
    }
    return size;
}

/* Returns the next node of this state with its shortcuts found, or OBC_NO_NODE. */
static uint32_t next_node(contraction *work, node_state among, uint32_t settles)
{
    while (work->order.count > 0) {
        const uint32_t old_priority = heap_least_key(&work->order);
        const uint32_t node = heap_pop(&work->order);
        if (work->nodes[node].state != among || work->nodes[node].priority != old_priority)
            continue;
        find_shortcuts(work, node, settles);
        const uint32_t priority = priority_of(work, node);
        if (work->order.count == 0 || priority <= heap_least_key(&work->order))
            return node;
        enqueue(work, node, priority);
    }
    return OBC_NO_NODE;
}

static void form_cells(contraction *work)
{
    hierarchy *levels = work->result;
    for (uint32_t node = 0; node < levels->graph->nodes.count; node++)
        judge(work, node);
    for (uint32_t node; (node = next_node(work, NODE_WAITING, CELL_SETTLES)) != OBC_NO_NODE;) {
        uint32_t cells[OBC_MAX_EXITS];
        size_t cell_count = 0;
        const uint32_t size = touched_cells(work, node, cells, &cell_count);
        if (size > OBC_MAX_CELL_NODES) {
            work->nodes[node].state = NODE_IN_CORE;
            levels->core_count++;
            continue;
        }
        for (size_t i = 0; i < cell_count; i++)
            sets_unite(work->cells, node, cells[i]);
        work->cell_sizes[sets_leader(work->cells, node)] = (uint8_t)size;
        work->nodes[node].state = NODE_IN_CELL;
        take_out(work, node, NODE_WAITING);
        g_free(levels->arcs[node].items);
        levels->arcs[node] = (arc_list){0};
    }
}

static void rank_core(contraction *work)
{
    hierarchy *levels = work->result;
    for (uint32_t node = 0; node < levels->graph->nodes.count; node++) {
        work->nodes[node].level = 0;
        if (work->nodes[node].state == NODE_IN_CORE)
            judge(work, node);
    }
    uint32_t rank = levels->core_count;
    for (uint32_t node; (node = next_node(work, NODE_IN_CORE, CORE_SETTLES)) != OBC_NO_NODE;) {
        work->nodes[node].state = NODE_RANKED;
        levels->ranks[node] = --rank;
        take_out(work, node, NODE_IN_CORE);
    }
}

hierarchy hierarchy_new(const street_graph *graph, const obc_weights *weights)
{
    const size_t count = graph->nodes.count;
    hierarchy levels = {
        .graph = graph, .arcs = g_new0(arc_list, count), .ranks = g_new(uint32_t, count)};
    g_autofree node_work *nodes = g_new0(node_work, count);
    g_autofree uint32_t *costs = g_new(uint32_t, count);
    g_autofree uint32_t *cells = sets_new(count);
    g_autofree uint8_t *cell_sizes = g_new0(uint8_t, count);
    for (uint32_t node = 0; node < count; node++) {
        costs[node] = OBC_NO_COST;
        levels.ranks[node] = NO_RANK;
        FOR_EACH_EXIT (exit, graph, node) {
            const uint32_t cost = exit_cost(graph, weights, *exit);
            if (cost != OBC_NO_COST)
                offer_arc(&levels, node, exit_target(graph, *exit), cost, *exit);
        }
    }
    contraction work = {.result = &levels,
                        .weights = weights,
                        .nodes = nodes,
                        .costs = costs,
                        .cells = cells,
                        .cell_sizes = cell_sizes};
    form_cells(&work);
    rank_core(&work);
    vec_free(&work.order);
    vec_free(&work.frontier);
    vec_free(&work.reached);
    vec_free(&work.last_steps);
    vec_free(&work.targets);
    vec_free(&work.needed);
    return levels;
}

void hierarchy_clear(hierarchy *levels)
{
    for (size_t i = 0; i < levels->graph->nodes.count; i++)
        g_free(levels->arcs[i].items);
    g_free(levels->arcs);
    g_free(levels->ranks);
    vec_free(&levels->shortcuts);
}
