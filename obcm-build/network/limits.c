#include "network/limits.h"

#include <math.h>

#include "geometry/disjoint_sets.h"

enum {
    /* Less than this is taken for the roads of an estate, which the private ways serve. */
    LARGE_NETWORK_M = 10000,
    /* Less than this is taken for the drives and yards within a limited area. */
    OUTSIDE_WORLD_M = 1000,
};

/* The parts into which the network falls without the edges that have some limit. */
typedef struct {
    uint32_t *leaders;
    float *lengths_m; /* by leader */
} network_parts;

static void network_parts_clear(network_parts *parts)
{
    g_free(parts->leaders);
    g_free(parts->lengths_m);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(network_parts, network_parts_clear)

static bool is_limited(const road_draft *draft, uint32_t arc, road_limit limit)
{
    return arc_passage(&draft->roads, arc) != OBC_PASSAGE_CLOSED &&
           draft->notes.items[arc / 2].limits[arc % 2] >= limit;
}

static bool is_free(const road_draft *draft, uint32_t edge, road_limit limit)
{
    for (uint32_t arc = 2 * edge; arc < 2 * edge + 2; arc++) {
        if (arc_passage(&draft->roads, arc) != OBC_PASSAGE_CLOSED && !is_limited(draft, arc, limit))
            return true;
    }
    return false;
}

static network_parts find_parts(const road_draft *draft, road_limit limit)
{
    const road_network *roads = &draft->roads;
    const network_parts parts = {sets_new(roads->nodes.count), g_new0(float, roads->nodes.count)};
    for (uint32_t i = 0; i < roads->edges.count; i++) {
        if (is_free(draft, i, limit))
            sets_unite(parts.leaders, roads->edges.items[i].ends[0], roads->edges.items[i].ends[1]);
    }
    for (uint32_t i = 0; i < roads->edges.count; i++) {
        if (is_free(draft, i, limit))
            parts.lengths_m[sets_leader(parts.leaders, roads->edges.items[i].ends[0])] +=
                (float)edge_length_m(roads, i);
    }
    return parts;
}

/* Returns the length of the large network that the node belongs to, or 0. */
static float large_length_m(const network_parts *parts, uint32_t node)
{
    const float length_m = parts->lengths_m[sets_leader(parts->leaders, node)];
    return length_m >= LARGE_NETWORK_M ? length_m : 0;
}

typedef struct {
    float network_m;
    uint32_t arc; /* it starts at the smaller of its networks, or at its only one */
} private_link;

/* The links within private land come first, and then those to the largest networks. */
static int compare_links(const void *first, const void *second)
{
    const private_link *a = first;
    const private_link *b = second;
    return a->network_m != b->network_m ? COMPARE(b->network_m, a->network_m)
                                        : COMPARE(a->arc, b->arc);
}

void network_cut_private_links(road_draft *draft)
{
    road_network *roads = &draft->roads;
    g_auto(network_parts) parts = find_parts(draft, LIMIT_PRIVATE);
    VEC(private_link) links = {0};
    for (uint32_t i = 0; i < roads->edges.count; i++) {
        if (!edge_is_open(&roads->edges.items[i]) || is_free(draft, i, LIMIT_PRIVATE))
            continue;
        private_link link = {INFINITY, 2 * i};
        for (uint32_t arc = 2 * i; arc < 2 * i + 2; arc++) {
            const float network_m = large_length_m(&parts, arc_start(roads, arc));
            if (network_m > 0 && network_m < link.network_m)
                link = (private_link){network_m, arc};
        }
        vec_push(&links, link);
    }
    vec_sort(&links, compare_links);
    for (size_t i = 0; i < links.count; i++) {
        const uint32_t arc = links.items[i].arc;
        const uint32_t a = sets_leader(parts.leaders, arc_start(roads, arc));
        const uint32_t b = sets_leader(parts.leaders, arc_end(roads, arc));
        if (a != b && large_length_m(&parts, a) > 0 && large_length_m(&parts, b) > 0) {
            arc_detach(roads, arc);
        } else {
            sets_unite(parts.leaders, a, b);
            parts.lengths_m[MIN(a, b)] = MAX(parts.lengths_m[a], parts.lengths_m[b]);
        }
    }
    vec_free(&links);
}

/* Returns, by leader, whether a part lies outside the limited areas. The longest part of a piece
 * of the network does so however short it is. */
static bool *find_outside(const road_network *roads, const network_parts *parts)
{
    g_autofree uint32_t *pieces = sets_new(roads->nodes.count);
    g_autofree float *longest_m = g_new0(float, roads->nodes.count);
    for (const road_edge *edge = roads->edges.items; edge < roads->edges.items + roads->edges.count;
         edge++) {
        if (edge_is_open(edge))
            sets_unite(pieces, edge->ends[0], edge->ends[1]);
    }
    for (uint32_t node = 0; node < roads->nodes.count; node++) {
        float *longest = &longest_m[sets_leader(pieces, node)];
        *longest = MAX(*longest, parts->lengths_m[node]);
    }
    bool *is_outside = g_new0(bool, roads->nodes.count);
    for (uint32_t node = 0; node < roads->nodes.count; node++) {
        const float length_m = parts->lengths_m[node];
        is_outside[node] = length_m >= OUTSIDE_WORLD_M ||
                           (length_m > 0 && length_m == longest_m[sets_leader(pieces, node)]);
    }
    return is_outside;
}

static void mark_entrances(road_draft *draft, road_limit limit, obc_event event)
{
    road_network *roads = &draft->roads;
    g_auto(network_parts) parts = find_parts(draft, limit);
    g_autofree bool *is_outside = find_outside(roads, &parts);
    for (uint32_t arc = 0; arc < 2 * roads->edges.count; arc++) {
        if (is_limited(draft, arc, limit) && !is_limited(draft, arc, limit + 1) &&
            is_outside[sets_leader(parts.leaders, arc_start(roads, arc))])
            arc_add_event(roads, arc, event);
    }
}

void network_mark_entrances(road_draft *draft)
{
    mark_entrances(draft, LIMIT_DESTINATION, OBC_EVENT_DESTINATION);
    mark_entrances(draft, LIMIT_PRIVATE, OBC_EVENT_PRIVATE);
}
