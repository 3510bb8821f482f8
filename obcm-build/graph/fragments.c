#include "graph/fragments.h"

#include <glib.h>

/* A network is large if it has this length, or this share of the longest one's. */
enum { LARGE_NETWORK_DM = 200000, LARGE_SHARE = 4 };

#define UNSEEN UINT32_MAX

typedef VEC(uint32_t) node_list;

typedef struct {
    const street_graph *graph;
    bool *is_open; /* for each exit */
    node_list stack;
} walk;

/* Returns the nodes in the order in which a depth-first search leaves them. */
static node_list finishing_order(walk *work)
{
    const street_graph *graph = work->graph;
    node_list order = {0};
    g_autofree uint8_t *exits_tried = g_new0(uint8_t, graph->nodes.count);
    for (uint32_t root = 0; root < graph->nodes.count; root++) {
        if (exits_tried[root] == 0)
            vec_push(&work->stack, root);
        while (work->stack.count > 0) {
            const uint32_t node = vec_last(&work->stack);
            const uint32_t next = graph->first_exits.items[node] + exits_tried[node]++;
            if (next == graph->first_exits.items[node + 1]) {
                vec_push(&order, node);
                work->stack.count--;
                continue;
            }
            const graph_exit exit = graph->exits.items[next];
            if (work->is_open[exit] && exits_tried[exit_target(graph, exit)] == 0)
                vec_push(&work->stack, exit_target(graph, exit));
        }
    }
    return order;
}

/* Gives the mark of each node on the stack to all unseen ones that it reaches, or that reach it. */
static void spread(walk *work, uint32_t *marks, obc_direction direction)
{
    while (work->stack.count > 0) {
        const uint32_t node = work->stack.items[--work->stack.count];
        FOR_EACH_EXIT (exit, work->graph, node) {
            const uint32_t other = exit_target(work->graph, *exit);
            if (work->is_open[*exit ^ direction] && marks[other] == UNSEEN) {
                marks[other] = marks[node];
                vec_push(&work->stack, other);
            }
        }
    }
}

/* Names the strongly connected component of each node, by Kosaraju's method. */
static uint32_t *find_components(walk *work)
{
    uint32_t *components = g_new(uint32_t, work->graph->nodes.count);
    memset(components, 0xFF, work->graph->nodes.count * sizeof *components);
    node_list order = finishing_order(work);
    for (size_t i = order.count; i-- > 0;) {
        if (components[order.items[i]] != UNSEEN)
            continue;
        components[order.items[i]] = order.items[i];
        vec_push(&work->stack, order.items[i]);
        spread(work, components, OBC_BACKWARD);
    }
    vec_free(&order);
    return components;
}

static bool *find_large_networks(walk *work)
{
    const street_graph *graph = work->graph;
    g_autofree uint32_t *components = find_components(work);
    g_autofree uint64_t *lengths_dm = g_new0(uint64_t, graph->nodes.count);
    uint64_t longest_dm = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        const graph_edge *edge = &graph->edges.items[i];
        const uint32_t component = components[edge->ends[0]];
        if (component == components[edge->ends[1]] &&
            (work->is_open[2 * i] || work->is_open[2 * i + 1]))
            lengths_dm[component] += edge->traits.length_dm;
        longest_dm = MAX(longest_dm, lengths_dm[component]);
    }
    bool *is_large = g_new0(bool, graph->nodes.count);
    for (size_t i = 0; i < graph->nodes.count; i++)
        is_large[i] = lengths_dm[components[i]] >= MIN(LARGE_NETWORK_DM, longest_dm / LARGE_SHARE);
    return is_large;
}

void mark_fragments(street_graph *graph, const obc_weights *weights, obc_profile profile)
{
    g_autofree bool *is_open = g_new0(bool, graph->exits.count);
    for (graph_exit exit = 0; exit < graph->exits.count; exit++)
        is_open[exit] = exit_cost(graph, weights, exit) != OBC_NO_COST;
    walk work = {graph, is_open, {0}};
    g_autofree bool *is_large = find_large_networks(&work);
    g_autofree uint32_t *marks = g_new(uint32_t, graph->nodes.count);
    for (obc_route_end end = OBC_START; end < OBC_END_COUNT; end++) {
        for (uint32_t node = 0; node < graph->nodes.count; node++) {
            marks[node] = is_large[node] ? 0 : UNSEEN;
            if (is_large[node])
                vec_push(&work.stack, node);
        }
        spread(&work, marks, end == OBC_START ? OBC_BACKWARD : OBC_FORWARD);
        for (size_t i = 0; i < graph->edges.count; i++) {
            graph_edge *edge = &graph->edges.items[i];
            const uint32_t side = end == OBC_START;
            if (!(is_open[2 * i] && marks[edge->ends[side]] != UNSEEN) &&
                !(is_open[2 * i + 1] && marks[edge->ends[1 - side]] != UNSEEN))
                edge->cut_off |= (uint16_t)obc_cut_off_bit(profile, end);
        }
    }
    vec_free(&work.stack);
}
