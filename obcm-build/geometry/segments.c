#include "geometry/segments.h"

void segments_add(segment_list *list, obc_point a, obc_point b)
{
    if (!obc_point_equal(a, b))
        vec_push(list, (segment){a, b});
}

void segments_add_line(segment_list *list, path line)
{
    vec_reserve(list, line.count);
    for (size_t i = 1; i < line.count; i++)
        segments_add(list, line.points[i - 1], line.points[i]);
}

void segments_add_lines(segment_list *list, paths lines)
{
    for (size_t i = 0; i < lines.count; i++)
        segments_add_line(list, paths_at(lines, i));
}

void segments_add_rings(segment_list *list, paths rings)
{
    segments_add_lines(list, rings);
    for (size_t i = 0; i < rings.count; i++)
        segments_add(list, path_last(paths_at(rings, i)), paths_at(rings, i).points[0]);
}

void segments_clear(segment_list *list)
{
    vec_free(list);
}

static void sort_undirected(segment_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = segment_undirected(list->items[i].a, list->items[i].b);
    vec_sort_by_key(list, point_key, segment_compare);
}

typedef struct {
    obc_point at;
    uint32_t number; /* twice its segment's, plus one for the far end */
} segment_end;

typedef struct {
    obc_point at;
    uint32_t next_end; /* the first of its ends that may be unused */
    uint32_t unused;
    uint32_t depth; /* its place in the trail plus one, or 0 */
} graph_node;

typedef struct {
    VEC(segment_end) ends; /* sorted, so each node's are together */
    VEC(graph_node) nodes;
    uint32_t *node_of_end;
    bool *is_used; /* by segment */
    VEC(uint32_t) trail;
} graph;

static void build_graph(graph *net, const segment_list *sorted, duplicate_rule rule)
{
    vec_reserve(&net->ends, 2 * sorted->count);
    for (size_t first = 0, end = 0; first < sorted->count; first = end) {
        while (end < sorted->count && segments_are_equal(sorted->items[first], sorted->items[end]))
            end++;
        if (rule == DUPLICATES_MERGE || (end - first) % 2 == 1) {
            const uint32_t number = (uint32_t)net->ends.count;
            vec_push(&net->ends, (segment_end){sorted->items[first].a, number});
            vec_push(&net->ends, (segment_end){sorted->items[first].b, number + 1});
        }
    }
    vec_sort_by_key(&net->ends, point_key, NULL);
    vec_reserve(&net->nodes, net->ends.count / 2);
    vec_reserve(&net->trail, net->ends.count / 2 + 1);
    net->node_of_end = g_new(uint32_t, net->ends.count);
    net->is_used = g_new0(bool, net->ends.count / 2);
    for (uint32_t i = 0; i < net->ends.count; i++) {
        const segment_end end = net->ends.items[i];
        if (i == 0 || !obc_point_equal(end.at, vec_last(&net->nodes).at))
            vec_push(&net->nodes, (graph_node){end.at, i, 0, 0});
        vec_last(&net->nodes).unused++;
        net->node_of_end[end.number] = (uint32_t)net->nodes.count - 1;
    }
}

/* Removes the trail's nodes from `start` onward, and appends their points to `out` unless that is
 * NULL. */
static void unwind(graph *net, size_t start, path_list *out)
{
    for (size_t i = start; i < net->trail.count; i++) {
        graph_node *node = &net->nodes.items[net->trail.items[i]];
        node->depth = 0;
        if (out)
            path_list_add_point(out, node->at);
    }
    net->trail.count = start;
}

/* Follows unused segments until there is none, and cuts off a ring whenever it returns to a node of
 * its own trail. */
static void walk_from(graph *net, uint32_t at, path_list *rings, path_list *chains)
{
    for (;;) {
        graph_node *node = &net->nodes.items[at];
        if (node->depth > 0) {
            unwind(net, node->depth - 1, rings);
            path_list_end_ring(rings);
        }
        vec_push(&net->trail, at);
        node->depth = (uint32_t)net->trail.count;
        if (node->unused == 0)
            break;
        while (net->is_used[net->ends.items[node->next_end].number / 2])
            node->next_end++;
        const uint32_t end = net->ends.items[node->next_end].number;
        net->is_used[end / 2] = true;
        at = net->node_of_end[end ^ 1U];
        node->unused--;
        net->nodes.items[at].unused--;
    }
    unwind(net, 0, chains);
    if (chains)
        path_list_end_line(chains);
}

void segments_trace(segment_list *list, duplicate_rule rule, path_list *rings, path_list *chains)
{
    graph net = {0};
    sort_undirected(list);
    build_graph(&net, list, rule);
    vec_reserve(&rings->points, net.nodes.count);
    for (uint32_t i = 0; i < net.nodes.count; i++) {
        if (net.nodes.items[i].unused % 2 == 1)
            walk_from(&net, i, rings, chains);
    }
    for (uint32_t i = 0; i < net.nodes.count; i++) {
        if (net.nodes.items[i].unused > 0)
            walk_from(&net, i, rings, chains);
    }
    vec_free(&net.ends);
    vec_free(&net.nodes);
    vec_free(&net.trail);
    g_free(net.node_of_end);
    g_free(net.is_used);
}

static bool straddles(segment line, segment other)
{
    return COMPARE(turn_of(line.a, line.b, other.a), 0) *
               COMPARE(turn_of(line.a, line.b, other.b), 0) <
           0;
}

bool segments_cross(segment p, segment q)
{
    return straddles(p, q) && straddles(q, p);
}

static bool holds_inside(segment line, obc_point point)
{
    return turn_of(line.a, line.b, point) == 0 && point_order(line.a, point) < 0 &&
           point_order(point, line.b) < 0;
}

bool segments_meet_inside(segment p, segment q)
{
    if (MAX(p.a.y, p.b.y) < MIN(q.a.y, q.b.y) || MAX(q.a.y, q.b.y) < MIN(p.a.y, p.b.y))
        return false;
    return segments_cross(p, q) || holds_inside(p, q.a) || holds_inside(p, q.b) ||
           holds_inside(q, p.a) || holds_inside(q, p.b);
}
