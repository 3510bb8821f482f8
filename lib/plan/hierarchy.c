#include "plan/hierarchy.h"

OBC_INLINE uint32_t take_bits(obc_sectors *sectors, obc_arc_reader *reader, uint32_t count)
{
    const uint32_t first = reader->bit;
    reader->bit += count;
    if (reader->bit > OBC_SECTOR_BITS)
        return obc_sectors_damaged(sectors);
    return obc_load_bits(sectors->bytes, first) & obc_low_bits(count);
}

/* An exponential Golomb code has N zeros, a one, N more bits, and then the number's low bits. */
static uint32_t take_code(obc_sectors *sectors, obc_arc_reader *reader, uint32_t low_bits)
{
    if (reader->bit > OBC_SECTOR_BITS)
        return obc_sectors_damaged(sectors);
    const uint32_t zeros =
        (uint32_t)__builtin_ctz(obc_load_bits(sectors->bytes, reader->bit) | 1U << 24);
    reader->bit += zeros + 1;
    const uint32_t high = obc_low_bits(zeros) + take_bits(sectors, reader, zeros);
    return high << low_bits | take_bits(sectors, reader, low_bits);
}

static uint32_t take_node(obc_graph *graph, obc_arc_reader *reader)
{
    obc_sectors *sectors = &graph->sectors;
    const uint32_t sector = take_bits(sectors, reader, 1)
                                ? take_bits(sectors, reader, graph->hierarchy_sector_bits)
                                : reader->sector & obc_low_bits(OBC_MAX_SECTOR_BITS);
    return sector << OBC_SLOT_BITS | take_bits(sectors, reader, OBC_SLOT_BITS);
}

obc_arc_reader obc_arcs_of(obc_graph *graph, uint32_t core_id)
{
    obc_sectors *sectors = &graph->sectors;
    obc_arc_reader reader = {.sector = core_id >> OBC_SLOT_BITS};
    obc_sectors_open(sectors, graph->first_hierarchy_sector + reader.sector, OBC_HIERARCHY_LAYOUT);
    const obc_column *starts = &sectors->columns[OBC_RECORD_FIRST_BIT];
    reader.bit = obc_field(sectors, OBC_RECORD_FIRST_BIT, core_id & obc_low_bits(OBC_SLOT_BITS));
    reader.bit += starts->first_bit + (uint32_t)starts->count * starts->bits;
    reader.continues = take_bits(sectors, &reader, 1);
    reader.arcs_left = take_code(sectors, &reader, OBC_SMALL_CODE);
    return reader;
}

static void take_path(obc_graph *graph, obc_arc_reader *reader, obc_arc *arc,
                      obc_direction direction)
{
    const uint32_t kind = take_code(&graph->sectors, reader, OBC_SMALL_CODE);
    arc->paths[direction].bit_count = 0;
    if (kind == OBC_PATH_BY_MIDDLE) {
        arc->paths[direction].middle = take_node(graph, reader);
    } else if (kind == OBC_PATH_SAME_MIDDLE) {
        arc->paths[direction].middle = arc->paths[OBC_FORWARD].middle;
    } else if (kind - OBC_PATH_BY_EXITS <= OBC_MAX_PATH_BITS &&
               reader->bit + kind - OBC_PATH_BY_EXITS <= OBC_SECTOR_BITS) {
        arc->paths[direction].first_bit = (uint16_t)reader->bit;
        arc->paths[direction].bit_count = (uint16_t)(kind - OBC_PATH_BY_EXITS);
        reader->bit += kind - OBC_PATH_BY_EXITS;
    } else {
        obc_sectors_damaged(&graph->sectors);
    }
}

bool obc_arcs_next(obc_graph *graph, obc_arc_reader *reader, obc_arc *arc)
{
    obc_sectors *sectors = &graph->sectors;
    if (reader->arcs_left == 0 && reader->continues)
        *reader = obc_arcs_of(graph, (reader->sector + 1) << OBC_SLOT_BITS);
    if (reader->arcs_left == 0)
        return false;
    reader->arcs_left--;
    arc->other = take_node(graph, reader);
    const uint32_t directions = take_bits(sectors, reader, OBC_DIRECTION_COUNT);
    const uint32_t cost = take_code(sectors, reader, OBC_COST_CODE);
    arc->costs[OBC_FORWARD] = directions & 1U ? cost : OBC_NO_COST;
    arc->costs[OBC_BACKWARD] = directions & 2U ? cost : OBC_NO_COST;
    if (directions == 3) {
        const uint32_t change = take_code(sectors, reader, obc_change_code(cost));
        arc->costs[OBC_BACKWARD] += (uint32_t)obc_unzigzag(change);
    }
    arc->paths[OBC_FORWARD].middle = arc->paths[OBC_BACKWARD].middle = OBC_NO_NODE;
    for (obc_direction i = OBC_FORWARD; i < OBC_DIRECTION_COUNT; i++) {
        if (directions >> i & 1U)
            take_path(graph, reader, arc, i);
    }
    return sectors->fault == OBC_OK;
}
