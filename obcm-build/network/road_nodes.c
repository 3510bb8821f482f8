#include "network/road_nodes.h"

#include "base/ground.h"
#include "geometry/paths.h"

static uint64_t bit_of(size_t index)
{
    return UINT64_C(1) << index % 64;
}

/* Where a way gives no ids, its nodes meet others that have the same position. These ids lie far
 * above any of OSM's. */
static int64_t id_of_position(obc_point at)
{
    return (INT64_C(1) << 62) + at.y * (INT64_C(1) << 30) + at.x;
}

static int64_t node_id_of(const osm_data *data, const osm_object *way, size_t number)
{
    const osm_ref ref = data->refs.items[way->first_ref + number];
    if (!way->has_positions)
        return ref.id;
    const osm_road *road = &data->roads.ways.items[way->road - 1];
    const int64_t id = number < road->node_id_count
                           ? data->roads.node_ids.items[road->first_node_id + number]
                           : OSM_NO_ID;
    return id == OSM_NO_ID ? id_of_position(ref.at) : id;
}

static int compare_nodes(const void *first, const void *second)
{
    const osm_node *a = first;
    const osm_node *b = second;
    return a->id != b->id ? COMPARE(a->id, b->id) : point_order(a->at, b->at);
}

static void store_carried_nodes(road_nodes *nodes)
{
    const osm_data *data = nodes->data;
    VEC(osm_node) all = {0};
    vec_spill(&all, vec_spill_pool(&data->ways));
    for (size_t i = 0; i < data->ways.count; i++) {
        const osm_object *way = &data->ways.items[i];
        for (size_t j = 0; way->road && way->has_positions && j < way->ref_count; j++) {
            const obc_point at = data->refs.items[way->first_ref + j].at;
            if (!obc_point_equal(at, OSM_NOWHERE))
                vec_push(&all, (osm_node){node_id_of(data, way, j), at});
        }
    }
    vec_sort(&all, compare_nodes);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (count == 0 || all.items[i].id != all.items[count - 1].id)
            all.items[count++] = all.items[i];
    }
    node_store_fill(&nodes->carried, all.items, count);
    vec_free(&all);
}

static size_t index_of(const road_nodes *nodes, int64_t id, size_t *hint)
{
    const node_store *listed = &nodes->data->positions;
    size_t index = node_store_index(listed, id, hint);
    if (index != NO_NODE_INDEX)
        return obc_point_equal(listed->positions[index], OSM_NOWHERE) ? NO_NODE_INDEX : index;
    index = node_store_index(&nodes->carried, id, &(size_t){0});
    return index == NO_NODE_INDEX ? index : listed->count + index;
}

static obc_point stored_position(const road_nodes *nodes, size_t index)
{
    const node_store *listed = &nodes->data->positions;
    return index < listed->count ? listed->positions[index]
                                 : nodes->carried.positions[index - listed->count];
}

/* Roads know a listed node by its id, or else by its position. */
static size_t index_on_roads(const road_nodes *nodes, int64_t id)
{
    const size_t index = index_of(nodes, id, &(size_t){0});
    if (index == NO_NODE_INDEX || nodes->marks[index / 64].is_used & bit_of(index))
        return index;
    return index_of(nodes, id_of_position(stored_position(nodes, index)), &(size_t){0});
}

obc_point road_nodes_position(const road_nodes *nodes, size_t index)
{
    const obc_point at = stored_position(nodes, index);
    return (obc_point){obc_longitude_near(at.x, obc_box_centre(nodes->bounds_udeg).x), at.y};
}

void road_nodes_of_way(const road_nodes *nodes, const osm_object *way, node_indexes *indexes)
{
    obc_box box = obc_box_empty();
    size_t hint = 0;
    indexes->count = 0;
    for (size_t i = 0; i < way->ref_count; i++) {
        const size_t index = index_of(nodes, node_id_of(nodes->data, way, i), &hint);
        if (indexes->count == 0 || index != vec_last(indexes))
            vec_push(indexes, index);
        if (index != NO_NODE_INDEX) {
            const obc_point at = road_nodes_position(nodes, index);
            box = obc_box_union(box, (obc_box){at, at});
        }
    }
    if (obc_box_is_empty(box) || !obc_box_touches(box, nodes->bounds_udeg))
        indexes->count = 0;
}

static void mark_ways(road_nodes *nodes)
{
    const osm_object_list *ways = &nodes->data->ways;
    node_indexes way = {0};
    for (size_t i = 0; i < ways->count; i++) {
        if (!ways->items[i].road)
            continue;
        road_nodes_of_way(nodes, &ways->items[i], &way);
        for (size_t j = 0; j < way.count; j++) {
            const size_t index = way.items[j];
            if (index == NO_NODE_INDEX)
                continue;
            const bool is_end = j == 0 || j + 1 == way.count || way.items[j - 1] == NO_NODE_INDEX ||
                                way.items[j + 1] == NO_NODE_INDEX;
            node_marks *marks = &nodes->marks[index / 64];
            marks->is_junction |= bit_of(index) & (is_end ? UINT64_MAX : marks->is_used);
            marks->is_used |= bit_of(index);
        }
    }
    vec_free(&way);
}

static void mark_via_nodes(road_nodes *nodes)
{
    const osm_roads *roads = &nodes->data->roads;
    for (size_t i = 0; i < roads->members.count; i++) {
        const rule_member member = roads->members.items[i];
        const size_t index =
            member.role == ROLE_VIA_NODE ? index_on_roads(nodes, member.id) : NO_NODE_INDEX;
        if (index != NO_NODE_INDEX)
            nodes->marks[index / 64].is_junction |= bit_of(index);
    }
}

static bool is_barrier(obstacle_meaning meaning)
{
    return meaning.barrier != BARRIER_NONE || meaning.limit != LIMIT_NONE;
}

static int compare_obstacles(const void *a, const void *b)
{
    return COMPARE(((const node_obstacle *)a)->index, ((const node_obstacle *)b)->index);
}

static void mark_obstacles(road_nodes *nodes)
{
    const osm_data *data = nodes->data;
    for (size_t i = 0; i < data->places.count; i++) {
        const osm_object *place = &data->places.items[i];
        const size_t index = place->road ? index_on_roads(nodes, place->id) : NO_NODE_INDEX;
        if (index == NO_NODE_INDEX || nodes->marks[index / 64].is_obstacle & bit_of(index))
            continue;
        const obstacle_meaning meaning = data->roads.nodes.items[place->road - 1];
        nodes->marks[index / 64].is_obstacle |= bit_of(index);
        nodes->marks[index / 64].is_junction |= is_barrier(meaning) ? bit_of(index) : 0;
        vec_push(&nodes->obstacles, (node_obstacle){index, meaning});
    }
    vec_sort(&nodes->obstacles, compare_obstacles);
}

road_nodes road_nodes_new(const osm_data *data, obc_box bounds_udeg, road_draft *draft)
{
    road_nodes nodes = {.data = data, .bounds_udeg = bounds_udeg};
    store_carried_nodes(&nodes);
    const size_t word_count = (data->positions.count + nodes.carried.count) / 64 + 1;
    nodes.marks = g_new0(node_marks, word_count);
    mark_ways(&nodes);
    mark_via_nodes(&nodes);
    mark_obstacles(&nodes);
    for (size_t i = 0; i < word_count; i++) {
        nodes.marks[i].junctions_before = (uint32_t)draft->roads.nodes.count;
        for (uint64_t bits = nodes.marks[i].is_junction; bits; bits &= bits - 1) {
            const obc_point at =
                road_nodes_position(&nodes, 64 * i + (size_t)__builtin_ctzll(bits));
            roads_add_node(&draft->roads, (road_point){at, ROAD_NO_HEIGHT});
        }
    }
    for (size_t i = 0; i < nodes.obstacles.count; i++) {
        const node_obstacle item = nodes.obstacles.items[i];
        if (is_barrier(item.meaning))
            vec_push(&draft->barriers,
                     (road_barrier){road_nodes_junction(&nodes, item.index), item.meaning});
    }
    return nodes;
}

void road_nodes_clear(road_nodes *nodes)
{
    node_store_clear(&nodes->carried);
    g_free(nodes->marks);
    vec_free(&nodes->obstacles);
}

uint32_t road_nodes_junction(const road_nodes *nodes, size_t index)
{
    const node_marks *marks = &nodes->marks[index / 64];
    if (!(marks->is_junction & bit_of(index)))
        return NO_NODE;
    return marks->junctions_before +
           (uint32_t)__builtin_popcountll(marks->is_junction & (bit_of(index) - 1));
}

uint32_t road_nodes_junction_by_id(const road_nodes *nodes, int64_t id)
{
    const size_t index = index_on_roads(nodes, id);
    return index == NO_NODE_INDEX ? NO_NODE : road_nodes_junction(nodes, index);
}

obstacle_meaning road_nodes_obstacle(const road_nodes *nodes, size_t index)
{
    const node_obstacle *found =
        nodes->marks[index / 64].is_obstacle & bit_of(index)
            ? bsearch(&(node_obstacle){.index = index}, nodes->obstacles.items,
                      nodes->obstacles.count, sizeof *found, compare_obstacles)
            : NULL;
    return found ? found->meaning : (obstacle_meaning){0};
}
