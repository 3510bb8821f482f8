#include "graph/pack_streets.h"

#include <glib.h>

#include "base/ground.h"

enum { MAX_SLOTS = 1 << OBC_SLOT_BITS, MAX_ROWS = MAX_SLOTS * (OBC_MAX_EXITS + 1) };

/* A sector would rather reach this much farther than have one more edge lead out of it. */
enum { CUT_EDGE_UDEG = 1000 };

/* What goes into one sector. */
typedef struct {
    const street_graph *graph;
    const packed_hierarchy *hierarchies;
    uint32_t *ids;        /* for each node, or OBC_NO_NODE until it has a sector */
    uint32_t last_sector; /* while the ids are given out, no sector's number needs more bits */
    uint16_t *rows;       /* for each node, its row here, which is stale unless `nodes` agrees */
    uint32_t nodes[MAX_ROWS];
    uint32_t node_count;
    uint32_t own_count;
    uint32_t edges[MAX_ROWS];
    uint32_t edge_count;
    uint32_t names[MAX_ROWS];
    sector_tables tables;
} street_sector;

static bool has_node(const street_sector *sector, uint32_t node)
{
    return sector->rows[node] < sector->node_count && sector->nodes[sector->rows[node]] == node;
}

static void add_node(street_sector *sector, uint32_t node)
{
    sector->rows[node] = (uint16_t)sector->node_count;
    sector->nodes[sector->node_count++] = node;
}

static void gather(street_sector *sector, const uint32_t *own, uint32_t own_count)
{
    const street_graph *graph = sector->graph;
    sector->node_count = sector->edge_count = 0;
    sector->own_count = own_count;
    for (uint32_t i = 0; i < own_count; i++)
        add_node(sector, own[i]);
    for (uint32_t i = 0; i < own_count; i++) {
        FOR_EACH_EXIT (exit, graph, own[i]) {
            const uint32_t other = exit_target(graph, *exit);
            if (!has_node(sector, other))
                add_node(sector, other);
            if (sector->rows[other] > i)
                sector->edges[sector->edge_count++] = *exit / 2;
        }
    }
}

static void add_id(sector_tables *tables, obc_street_column column, uint32_t id)
{
    tables_add(tables, column, id >> OBC_SLOT_BITS);
    tables_add(tables, column + 1, id & obc_low_bits(OBC_SLOT_BITS));
}

static void tabulate_nodes(street_sector *sector)
{
    sector_tables *tables = &sector->tables;
    obc_box box = obc_box_empty();
    uint16_t lowest = UINT16_MAX;
    for (uint32_t i = 0; i < sector->node_count; i++) {
        const road_point point = sector->graph->nodes.items[sector->nodes[i]];
        box = obc_box_add(box, point.at);
        lowest = MIN(lowest, stored_height(point));
    }
    tables->origin_udeg = box.min;
    tables_add(tables, OBC_BASE_HEIGHT, lowest);
    for (uint32_t i = 0; i < sector->node_count; i++) {
        const uint32_t node = sector->nodes[i];
        const road_point point = sector->graph->nodes.items[node];
        tables_add(tables, OBC_NODE_X, (uint32_t)(point.at.x - box.min.x) / OBC_GRAPH_STEP_UDEG);
        tables_add(tables, OBC_NODE_Y, (uint32_t)(point.at.y - box.min.y) / OBC_GRAPH_STEP_UDEG);
        tables_add(tables, OBC_NODE_HEIGHT, (uint32_t)(stored_height(point) - lowest));
        if (i >= sector->own_count) {
            const uint32_t widest_id = sector->last_sector << OBC_SLOT_BITS | (MAX_SLOTS - 1);
            add_id(tables, OBC_FAR_SECTOR, MIN(sector->ids[node], widest_id));
            continue;
        }
        uint32_t cores = 0;
        for (uint32_t profile = 0; profile < OBC_HIERARCHY_COUNT; profile++) {
            const uint32_t core_id = sector->hierarchies[profile].core_ids[node];
            if (core_id != OBC_NO_NODE) {
                cores |= 1U << profile;
                add_id(tables, OBC_CORE_SECTOR, core_id);
            }
        }
        tables_add(tables, OBC_OWN_CORES, cores);
    }
}

/* Names are numbered from 1. */
static uint32_t tabulate_name(street_sector *sector, uint32_t name)
{
    sector_tables *tables = &sector->tables;
    const uint32_t count = tables->columns[OBC_NAME_END].count;
    if (name == 0)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        if (sector->names[i] == name)
            return i + 1;
    }
    for (const char *at = sector->graph->names + name; *at; at++)
        tables_add(tables, OBC_NAME_BYTE, (uint8_t)*at);
    tables_add(tables, OBC_NAME_END, tables->columns[OBC_NAME_BYTE].count);
    sector->names[count] = name;
    return count + 1;
}

static uint32_t tabulate_way(street_sector *sector, const graph_edge *edge)
{
    const uint32_t fields[] = {obc_way_pack(&edge->traits.way), edge->cut_off,
                               tabulate_name(sector, edge->name)};
    const table_column *columns = &sector->tables.columns[OBC_WAY_KIND];
    for (uint32_t row = 0; row < MIN(columns->count, G_N_ELEMENTS(columns->fields)); row++) {
        if (columns[0].fields[row] == fields[0] && columns[1].fields[row] == fields[1] &&
            columns[2].fields[row] == fields[2])
            return row;
    }
    for (uint32_t i = 0; i < G_N_ELEMENTS(fields); i++)
        tables_add(&sector->tables, OBC_WAY_KIND + i, fields[i]);
    return columns->count - 1;
}

static void tabulate_edge(street_sector *sector, const graph_edge *edge)
{
    sector_tables *tables = &sector->tables;
    road_point before = sector->graph->nodes.items[edge->ends[0]];
    for (uint32_t i = 0; i < edge->point_count; i++) {
        const road_point point = sector->graph->points.items[edge->first_point + i];
        tables_add(tables, OBC_POINT_DX,
                   obc_zigzag((point.at.x - before.at.x) / OBC_GRAPH_STEP_UDEG));
        tables_add(tables, OBC_POINT_DY,
                   obc_zigzag((point.at.y - before.at.y) / OBC_GRAPH_STEP_UDEG));
        tables_add(tables, OBC_POINT_RISE, obc_zigzag(point.height_m - before.height_m));
        before = point;
    }
    tables_add(tables, OBC_EDGE_START, sector->rows[edge->ends[0]]);
    tables_add(tables, OBC_EDGE_END, sector->rows[edge->ends[1]]);
    tables_add(tables, OBC_EDGE_WAY, tabulate_way(sector, edge));
    tables_add(tables, OBC_EDGE_LENGTH, edge->traits.length_dm);
    tables_add(tables, OBC_EDGE_FORWARD_EVENTS, edge->traits.events[OBC_FORWARD]);
    tables_add(tables, OBC_EDGE_BACKWARD_EVENTS, edge->traits.events[OBC_BACKWARD]);
    tables_add(tables, OBC_EDGE_MINUTES, edge->traits.ferry_minutes);
    tables_add(tables, OBC_EDGE_POINTS_END, tables->columns[OBC_POINT_DX].count);
}

static void tabulate(street_sector *sector)
{
    tables_reset(&sector->tables, OBC_STREET_LAYOUT);
    tabulate_nodes(sector);
    for (uint32_t i = 0; i < sector->edge_count; i++)
        tabulate_edge(sector, &sector->graph->edges.items[sector->edges[i]]);
}

/* Returns a free neighbour that is near the sector's first node, and adds few edges that lead out
 * of the sector, since those are stored twice. */
static uint32_t best_neighbour(const street_sector *sector)
{
    const street_graph *graph = sector->graph;
    const obc_point first = graph->nodes.items[sector->nodes[0]].at;
    uint32_t best = OBC_NO_NODE;
    int64_t best_score = INT64_MAX;
    for (uint32_t i = sector->own_count; i < sector->node_count; i++) {
        const uint32_t node = sector->nodes[i];
        if (sector->ids[node] != OBC_NO_NODE)
            continue;
        const obc_point at = graph->nodes.items[node].at;
        int64_t score = obc_hypot(obc_separation(at.x, first.x), obc_separation(at.y, first.y));
        FOR_EACH_EXIT (exit, graph, node)
            score += sector->ids[exit_target(graph, *exit)] == OBC_NO_NODE ? CUT_EDGE_UDEG
                                                                           : -CUT_EDGE_UDEG;
        if (score < best_score) {
            best = node;
            best_score = score;
        }
    }
    return best;
}

/* Grows each sector along the edges from the first free node, until it is full. `order` gets the
 * nodes sector by sector. Returns the number of sectors. */
static uint32_t give_ids(street_sector *sector, uint32_t *order)
{
    const size_t node_count = sector->graph->nodes.count;
    memset(sector->ids, 0xFF, node_count * sizeof *sector->ids);
    uint32_t number = 0;
    uint32_t slot = 0;
    uint32_t first_free = 0;
    for (size_t placed = 0; placed < node_count;) {
        while (sector->ids[first_free] != OBC_NO_NODE)
            first_free++;
        const uint32_t neighbour = slot > 0 ? best_neighbour(sector) : OBC_NO_NODE;
        order[placed] = neighbour != OBC_NO_NODE ? neighbour : first_free;
        gather(sector, order + placed - slot, slot + 1);
        tabulate(sector);
        const bool fits = slot == 0 || tables_bits(&sector->tables) <= OBC_SECTOR_BITS;
        if (fits)
            sector->ids[order[placed++]] = number << OBC_SLOT_BITS | slot++;
        if (!fits || slot == MAX_SLOTS) {
            number++;
            slot = 0;
        }
    }
    return number + (slot > 0);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static obc_box box_of(const street_sector *sector)
{
    const street_graph *graph = sector->graph;
    obc_box box = obc_box_add(obc_box_empty(), graph->nodes.items[sector->nodes[0]].at);
    for (uint32_t i = 0; i < sector->edge_count; i++) {
        const graph_edge *edge = &graph->edges.items[sector->edges[i]];
        if (sector->rows[edge->ends[0]] >= sector->own_count)
            continue;
        box = obc_box_add(box, graph->nodes.items[edge->ends[0]].at);
        box = obc_box_add(box, graph->nodes.items[edge->ends[1]].at);
        for (uint32_t j = 0; j < edge->point_count; j++)
            box = obc_box_add(box, graph->points.items[edge->first_point + j].at);
    }
    return box;
}

sector_box_list streets_pack(const street_graph *graph, const packed_hierarchy *hierarchies,
                             byte_list *section)
{
    const size_t node_count = graph->nodes.count;
    g_autofree uint32_t *order = g_new(uint32_t, node_count);
    g_autofree uint32_t *ids = g_new(uint32_t, node_count);
    g_autofree uint16_t *rows = g_new0(uint16_t, node_count);
    g_autofree street_sector *sector = g_new0(street_sector, 1);
    sector->graph = graph;
    sector->hierarchies = hierarchies;
    sector->ids = ids;
    sector->rows = rows;
    sector->last_sector = obc_low_bits((uint32_t)obc_bit_length((uint32_t)(node_count / 8)));
    while (give_ids(sector, order) > sector->last_sector + 1)
        sector->last_sector = 2 * sector->last_sector + 1;

    sector_box_list boxes = {0};
    for (size_t first = 0, end = 0; first < node_count; first = end) {
        while (end < node_count && ids[order[end]] >> OBC_SLOT_BITS == boxes.count)
            end++;
        gather(sector, order + first, (uint32_t)(end - first));
        qsort(sector->edges, sector->edge_count, sizeof *sector->edges, compare_numbers);
        tabulate(sector);
        tables_write(&sector->tables, NULL, section);
        vec_push(&boxes, box_of(sector));
    }
    return boxes;
}

/* Writes one sector of the index, and returns the box around its children. */
static obc_box put_index(sector_tables *tables, const obc_box *boxes, size_t count,
                         size_t first_child, byte_list *section)
{
    obc_box all = obc_box_empty();
    for (size_t i = 0; i < count; i++)
        all = obc_box_union(all, boxes[i]);
    const uint32_t span =
        obc_separation(all.min.x, all.max.x) | obc_separation(all.min.y, all.max.y);
    const uint32_t shift = (uint32_t)obc_max(obc_bit_length(span) - OBC_INDEX_BOX_BITS, 0);
    tables_reset(tables, OBC_INDEX_LAYOUT);
    tables->origin_udeg = all.min;
    tables_add(tables, OBC_INDEX_FIRST_CHILD, (uint32_t)first_child);
    tables_add(tables, OBC_INDEX_SHIFT, shift);
    for (size_t i = 0; i < count; i++) {
        tables_add(tables, OBC_BOX_WEST, obc_separation(boxes[i].min.x, all.min.x) >> shift);
        tables_add(tables, OBC_BOX_SOUTH, obc_separation(boxes[i].min.y, all.min.y) >> shift);
        tables_add(tables, OBC_BOX_EAST, obc_separation(boxes[i].max.x, all.min.x) >> shift);
        tables_add(tables, OBC_BOX_NORTH, obc_separation(boxes[i].max.y, all.min.y) >> shift);
    }
    tables_write(tables, NULL, section);
    return all;
}

uint32_t street_index_pack(sector_box_list *boxes, byte_list *section)
{
    g_autofree sector_tables *tables = g_new(sector_tables, 1);
    uint32_t depth = 0;
    for (; depth == 0 || boxes->count > 1; depth++) {
        const size_t first_child = section->count / OBCM_SECTOR_BYTES - boxes->count;
        size_t made = 0;
        for (size_t i = 0; i < boxes->count; i += OBC_INDEX_CHILDREN) {
            const obc_box all =
                put_index(tables, boxes->items + i, MIN(boxes->count - i, OBC_INDEX_CHILDREN),
                          first_child + i, section);
            boxes->items[made++] = all;
        }
        boxes->count = made;
    }
    vec_free(boxes);
    return depth;
}
