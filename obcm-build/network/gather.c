#include "network/gather.h"

#include <math.h>

#include "network/relations.h"
#include "style/text.h"

/* This is the speed of a ferry whose crossing has no stated duration. */
enum { FERRY_METRES_PER_MINUTE = 250 };

typedef struct {
    road_draft *draft;
    const road_nodes *nodes;
    GHashTable *name_offsets; /* by each spelling that has been met */
} gatherer;

static char *fit_name(const char *raw)
{
    char *name = text_tidy(raw);
    while (name && strlen(name) > OBC_MAX_WAY_NAME_BYTES) {
        g_autofree char *longer = name;
        name = text_shorten(longer);
    }
    return name ? name : g_strdup("");
}

static uint32_t add_name(gatherer *work, const char *raw)
{
    void *offset = NULL;
    if (g_hash_table_lookup_extended(work->name_offsets, raw, NULL, &offset))
        return GPOINTER_TO_UINT(offset);
    g_autofree char *name = fit_name(raw);
    if (!g_hash_table_lookup_extended(work->name_offsets, name, NULL, &offset)) {
        road_network *roads = &work->draft->roads;
        offset = GSIZE_TO_POINTER(roads->names.count);
        vec_append(&roads->names, name, strlen(name) + 1);
        g_hash_table_insert(work->name_offsets, g_strdup(name), offset);
    }
    g_hash_table_insert(work->name_offsets, g_strdup(raw), offset);
    return GPOINTER_TO_UINT(offset);
}

/* Signals stop the rider who comes to them, so those at a junction belong to the arriving arc. */
static void add_signals(road_edge *edge, obstacle_meaning obstacle, obc_direction direction)
{
    edge->events[direction] |= obstacle.has_signals[direction] ? 1U << OBC_EVENT_SIGNALS : 0;
}

static void add_edges(gatherer *work, const node_indexes *way, const road_meaning *meaning,
                      uint32_t name)
{
    road_network *roads = &work->draft->roads;
    const uint8_t ford = meaning->is_ford ? 1U << OBC_EVENT_BARRIER : 0;
    const edge_note note = {{meaning->limits[OBC_FORWARD], meaning->limits[OBC_BACKWARD]},
                            meaning->is_off_ground};
    road_edge edge = {.ends = {NO_NODE}};
    for (size_t i = 0; i < way->count; i++) {
        const size_t index = way->items[i];
        if (index == NO_NODE_INDEX) {
            edge.ends[0] = NO_NODE;
            continue;
        }
        const uint32_t node = road_nodes_junction(work->nodes, index);
        const obstacle_meaning obstacle = road_nodes_obstacle(work->nodes, index);
        add_signals(&edge, obstacle, OBC_FORWARD);
        if (node == NO_NODE) {
            vec_push(&roads->points,
                     (road_point){road_nodes_position(work->nodes, index), ROAD_NO_HEIGHT});
            edge.point_count++;
        } else {
            edge.ends[1] = node;
            if (edge.ends[0] != NO_NODE) {
                vec_push(&roads->edges, edge);
                vec_push(&work->draft->notes, note);
            }
            edge = (road_edge){.ends = {node},
                               .first_point = (uint32_t)roads->points.count,
                               .name = name,
                               .way = meaning->way,
                               .events = {ford, ford}};
        }
        add_signals(&edge, obstacle, OBC_BACKWARD);
    }
}

/* Shares a crossing's minutes among its edges, by their lengths. */
static void time_ferry(road_network *roads, edge_range edges, double minutes)
{
    double total_m = 0;
    for (size_t i = edges.first; i < edges.end; i++)
        total_m += edge_length_m(roads, i);
    minutes = minutes > 0 ? minutes : fmin(ceil(total_m / FERRY_METRES_PER_MINUTE), UINT16_MAX);
    double so_far_m = 0;
    long given = 0;
    for (size_t i = edges.first; i < edges.end && total_m > 0; i++) {
        so_far_m += edge_length_m(roads, i);
        const long due = lround(minutes * so_far_m / total_m);
        roads->edges.items[i].ferry_minutes = (uint16_t)(due - given);
        given = due;
    }
}

void network_gather(road_draft *draft, const map_input *input)
{
    const osm_data *data = &input->osm;
    if (data->roads.ways.count == 0 || obc_box_is_empty(input->bounds_udeg))
        return;
    vec_spill(&draft->roads.points, vec_spill_pool(&data->ways));
    g_auto(road_nodes) nodes = road_nodes_new(data, input->bounds_udeg, draft);
    g_autoptr(GHashTable) offsets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree edge_range *ranges = g_new0(edge_range, data->roads.ways.count);
    gatherer work = {draft, &nodes, offsets};
    add_name(&work, "");
    node_indexes indexes = {0};
    for (size_t i = 0; i < data->ways.count; i++) {
        const osm_object *way = &data->ways.items[i];
        if (!way->road)
            continue;
        const osm_road *road = &data->roads.ways.items[way->road - 1];
        road_nodes_of_way(&nodes, way, &indexes);
        if (indexes.count == 0)
            continue;
        edge_range *edges = &ranges[way->road - 1];
        edges->first = (uint32_t)draft->roads.edges.count;
        add_edges(&work, &indexes, &road->meaning,
                  add_name(&work, data->roads.text.items + road->name));
        edges->end = (uint32_t)draft->roads.edges.count;
        if (road->meaning.way.way_class == OBC_WAY_FERRY)
            time_ferry(&draft->roads, *edges, road->meaning.ferry_minutes);
    }
    vec_free(&indexes);
    relations_apply(draft, &nodes, ranges, input->settings.repairs);
}
