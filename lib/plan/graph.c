#include "plan/graph.h"

#include "base/checksum.h"
#include "base/ground.h"

static void read_weights(obc_weights *weights, const uint8_t *at)
{
    uint16_t values[sizeof *weights / 2];
    for (size_t i = 0; i < sizeof *weights / 2; i++)
        values[i] = obc_load_u16(at + 2 * i);
    __builtin_memcpy(weights, values, sizeof values);
}

bool obc_graph_open(obc_graph *graph, obcm_map *map, obc_profile profile, uint8_t *top)
{
    obc_sectors *sectors = &graph->sectors;
    obc_sectors_init(sectors, &map->cache, &map->sections[OBCM_SECTION_ROADS], top);
    if (sectors->count == 0)
        return false;
    obc_sectors_open(sectors, 0, (const uint8_t[]){0});
    const uint8_t *head = sectors->bytes;
    if (head[OBC_GRAPH_VERSION_AT] != OBC_GRAPH_VERSION)
        return false;
    graph->profile = profile;
    graph->centre_lon_udeg = obc_box_centre(map->scene.bounds).x;
    graph->index_depth = head[OBC_GRAPH_INDEX_DEPTH_AT];
    graph->index_root = obc_load_u32(head + OBC_GRAPH_INDEX_ROOT_AT);
    graph->first_street_sector = obc_load_u32(head + OBC_GRAPH_STREETS_AT);
    graph->street_sector_count = obc_load_u32(head + OBC_GRAPH_STREETS_AT + 4);
    read_weights(&graph->weights, head + OBC_GRAPH_WEIGHTS_AT + profile * sizeof(obc_weights));
    const uint8_t *hierarchy = head + OBC_GRAPH_HIERARCHIES_AT +
                               (size_t)(profile % OBC_HIERARCHY_COUNT) * OBC_GRAPH_HIERARCHY_BYTES;
    graph->first_hierarchy_sector = obc_load_u32(hierarchy);
    graph->hierarchy_sector_bits = hierarchy[4];
    if (graph->index_depth < 1 || graph->index_depth > OBC_MAX_INDEX_DEPTH ||
        graph->hierarchy_sector_bits > OBC_MAX_SECTOR_BITS ||
        graph->street_sector_count > sectors->count)
        obc_sectors_damaged(sectors);
    return sectors->fault == OBC_OK;
}

static obc_sectors *open_streets(obc_graph *graph, uint32_t sector)
{
    obc_sectors_open(&graph->sectors, graph->first_street_sector + sector, OBC_STREET_LAYOUT);
    return &graph->sectors;
}

/* The column after that of the sectors has the slots. */
static uint32_t read_id(obc_sectors *sectors, obc_street_column column, uint32_t row)
{
    return (obc_field(sectors, column, row) & obc_low_bits(OBC_MAX_SECTOR_BITS)) << OBC_SLOT_BITS |
           (obc_field(sectors, column + 1, row) & obc_low_bits(OBC_SLOT_BITS));
}

static uint32_t node_id(obc_sectors *sectors, uint32_t sector, uint32_t row)
{
    const uint32_t own_count = obc_row_count(sectors, OBC_OWN_CORES);
    if (row >= own_count)
        return read_id(sectors, OBC_FAR_SECTOR, row - own_count);
    return sector << OBC_SLOT_BITS | (row & obc_low_bits(OBC_SLOT_BITS));
}

static obc_point node_position(obc_sectors *sectors, uint32_t row)
{
    return obc_sector_position(sectors, obc_field(sectors, OBC_NODE_X, row),
                               obc_field(sectors, OBC_NODE_Y, row));
}

static uint16_t node_height(obc_sectors *sectors, uint32_t row)
{
    return (uint16_t)(obc_field(sectors, OBC_BASE_HEIGHT, 0) +
                      obc_field(sectors, OBC_NODE_HEIGHT, row));
}

void obc_graph_exits(obc_graph *graph, uint32_t node, obc_exits *exits)
{
    const uint32_t sector = node >> OBC_SLOT_BITS & obc_low_bits(OBC_MAX_SECTOR_BITS);
    const uint32_t slot = node & obc_low_bits(OBC_SLOT_BITS);
    obc_sectors *sectors = open_streets(graph, sector);
    exits->count = 0;
    for (uint32_t row = 0; row < obc_row_count(sectors, OBC_EDGE_START); row++) {
        const uint32_t start = obc_field(sectors, OBC_EDGE_START, row);
        const uint32_t end = obc_field(sectors, OBC_EDGE_END, row);
        if ((start == slot || end == slot) && exits->count < OBC_MAX_EXITS)
            exits->items[exits->count++] =
                (obc_exit){obc_edge_id_of(sector, row), start == slot ? OBC_FORWARD : OBC_BACKWARD,
                           node_id(sectors, sector, start == slot ? end : start)};
    }
}

obc_point obc_graph_position(obc_graph *graph, uint32_t node)
{
    return node_position(open_streets(graph, node >> OBC_SLOT_BITS),
                         node & obc_low_bits(OBC_SLOT_BITS));
}

static uint32_t count_bits(uint32_t nibble)
{
    return (nibble & 1U) + (nibble >> 1 & 1U) + (nibble >> 2 & 1U) + (nibble >> 3 & 1U);
}

bool obc_graph_is_core(obc_graph *graph, uint32_t node)
{
    obc_sectors *sectors = open_streets(graph, node >> OBC_SLOT_BITS);
    return obc_field(sectors, OBC_OWN_CORES, node & obc_low_bits(OBC_SLOT_BITS)) >> graph->profile &
           1U;
}

uint32_t obc_graph_core_id(obc_graph *graph, uint32_t node)
{
    if (!obc_graph_is_core(graph, node))
        return OBC_NO_NODE;
    obc_sectors *sectors = &graph->sectors;
    const uint32_t slot = node & obc_low_bits(OBC_SLOT_BITS);
    uint32_t row =
        count_bits(obc_field(sectors, OBC_OWN_CORES, slot) & obc_low_bits(graph->profile));
    for (uint32_t i = 0; i < slot; i++)
        row += count_bits(obc_field(sectors, OBC_OWN_CORES, i));
    return read_id(sectors, OBC_CORE_SECTOR, row);
}

uint32_t obc_graph_node_count(obc_graph *graph, uint32_t sector)
{
    return obc_row_count(open_streets(graph, sector), OBC_OWN_CORES);
}

uint32_t obc_graph_edge_count(obc_graph *graph, uint32_t sector)
{
    return obc_row_count(open_streets(graph, sector), OBC_EDGE_START);
}

bool obc_graph_edge_may_touch(obc_graph *graph, obc_edge_id id, obc_box box_udeg,
                              int32_t aspect_q15)
{
    obc_sectors *sectors = open_streets(graph, id.sector);
    const uint32_t start = obc_field(sectors, OBC_EDGE_START, id.row);
    if (start >= obc_row_count(sectors, OBC_OWN_CORES))
        return false;
    /* A decimetre is less than a microdegree, which leaves a margin for rounding. */
    const int32_t reach = (int32_t)(obc_field(sectors, OBC_EDGE_LENGTH, id.row) & 0x7FFFU) + 1;
    const int32_t east = (reach << 15) / aspect_q15;
    const obc_point at = node_position(sectors, start);
    return obc_box_touches(box_udeg,
                           (obc_box){{at.x - east, at.y - reach}, {at.x + east, at.y + reach}});
}

typedef struct {
    uint32_t first;
    uint32_t count;
} row_range;

/* Reads from a column that says where each row's share of another table ends. */
static row_range range_of(obc_sectors *sectors, obc_street_column column, uint32_t row,
                          uint32_t most)
{
    const uint32_t first = row > 0 ? obc_field(sectors, column, row - 1) : 0;
    const uint32_t count = obc_field(sectors, column, row) - first;
    return (row_range){first, count <= most ? count : obc_sectors_damaged(sectors)};
}

static uint16_t next_height(obc_sectors *sectors, uint16_t height, uint32_t point_row)
{
    return (uint16_t)(height + obc_unzigzag(obc_field(sectors, OBC_POINT_RISE, point_row)));
}

static void add_ascents(obc_sectors *sectors, uint32_t row, obc_edge_traits *traits)
{
    const row_range points = range_of(sectors, OBC_EDGE_POINTS_END, row, OBC_MAX_INNER_POINTS);
    uint16_t height = node_height(sectors, obc_field(sectors, OBC_EDGE_START, row));
    for (uint32_t i = 0; i < points.count; i++) {
        const uint16_t next = next_height(sectors, height, points.first + i);
        obc_add_rise(traits, height, next);
        height = next;
    }
    obc_add_rise(traits, height, node_height(sectors, obc_field(sectors, OBC_EDGE_END, row)));
}

void obc_graph_edge(obc_graph *graph, obc_edge_id id, obc_edge *edge)
{
    obc_sectors *sectors = open_streets(graph, id.sector);
    const uint32_t way = obc_field(sectors, OBC_EDGE_WAY, id.row);
    edge->traits = (obc_edge_traits){
        .way = obc_way_unpack(obc_field(sectors, OBC_WAY_KIND, way)),
        .events = {(uint8_t)obc_field(sectors, OBC_EDGE_FORWARD_EVENTS, id.row),
                   (uint8_t)obc_field(sectors, OBC_EDGE_BACKWARD_EVENTS, id.row)},
        .ferry_minutes = (uint16_t)obc_field(sectors, OBC_EDGE_MINUTES, id.row),
        .length_dm = (uint16_t)obc_field(sectors, OBC_EDGE_LENGTH, id.row),
    };
    edge->cut_off = (uint16_t)obc_field(sectors, OBC_WAY_CUT_OFF, way);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t row = obc_field(sectors, OBC_EDGE_START + i, id.row);
        edge->ends[i] = node_id(sectors, id.sector, row);
        edge->ends_udeg[i] = node_position(sectors, row);
    }
    if (sectors->columns[OBC_NODE_HEIGHT].bits > 0 || sectors->columns[OBC_POINT_RISE].bits > 0)
        add_ascents(sectors, id.row, &edge->traits);
}

void obc_graph_line(obc_graph *graph, obc_edge_id id, obc_direction direction, obc_edge_line *line)
{
    obc_sectors *sectors = open_streets(graph, id.sector);
    const row_range points = range_of(sectors, OBC_EDGE_POINTS_END, id.row, OBC_MAX_INNER_POINTS);
    uint32_t x = 0;
    uint32_t y = 0;
    uint16_t height = 0;
    line->count = points.count + 2;
    for (uint32_t i = 0; i < line->count; i++) {
        if (i == 0 || i > points.count) {
            const uint32_t node =
                obc_field(sectors, i == 0 ? OBC_EDGE_START : OBC_EDGE_END, id.row);
            x = obc_field(sectors, OBC_NODE_X, node);
            y = obc_field(sectors, OBC_NODE_Y, node);
            height = node_height(sectors, node);
        } else {
            x += (uint32_t)obc_unzigzag(obc_field(sectors, OBC_POINT_DX, points.first + i - 1));
            y += (uint32_t)obc_unzigzag(obc_field(sectors, OBC_POINT_DY, points.first + i - 1));
            height = next_height(sectors, height, points.first + i - 1);
        }
        const uint32_t place = direction == OBC_FORWARD ? i : line->count - 1 - i;
        line->points[place] = obc_sector_position(sectors, x, y);
        line->heights_cm[place] = height ? 100 * (height - OBC_HEIGHT_BIAS_M) : OBCM_NO_HEIGHT;
    }
}

void obc_graph_name(obc_graph *graph, obc_edge_id id, char name[OBC_MAX_WAY_NAME_BYTES + 1])
{
    obc_sectors *sectors = open_streets(graph, id.sector);
    const uint32_t number =
        obc_field(sectors, OBC_WAY_NAME, obc_field(sectors, OBC_EDGE_WAY, id.row));
    row_range bytes = {0, 0};
    if (number > 0)
        bytes = range_of(sectors, OBC_NAME_END, number - 1, OBC_MAX_WAY_NAME_BYTES);
    __builtin_memset(name, 0, OBC_MAX_WAY_NAME_BYTES + 1);
    for (uint32_t i = 0; i < bytes.count; i++)
        name[i] = (char)obc_field(sectors, OBC_NAME_BYTE, bytes.first + i);
}

uint32_t obc_edge_hash(const obc_edge *edge)
{
    return obc_scramble(obc_scramble(obc_scramble(edge->ends[0]) + edge->ends[1]) +
                        edge->traits.length_dm);
}
