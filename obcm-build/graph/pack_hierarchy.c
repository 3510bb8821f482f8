/* The size of a record depends on which nodes share its sector. So one pass gives out the ids, and
 * counts every later node as lying elsewhere, and a second pass writes. */
#include "graph/pack_hierarchy.h"

#include <glib.h>

/* A path of more edges than this is stored as its two halves. */
enum { MOST_LISTED_EDGES = 24 };

/* The nodes are stored in bands of rank, each a quarter as large as the one below. */
enum { BAND_BITS = 2 };

enum { RECORD_HEAD_BITS = 1 + 17, RECORD_START_BITS = 12, MAX_SLOTS = 1 << OBC_SLOT_BITS };
enum { ROOM_BITS = OBC_SECTOR_BITS - OBC_TABLES_FIRST_BIT - OBC_ROW_COUNT_BITS - OBCM_WIDTH_BITS };

/* The arcs of one node that lie in one sector. */
typedef struct {
    uint32_t node;
    uint32_t sector;
    uint32_t first_arc;
    uint32_t arc_count;
} record;

typedef struct {
    const hierarchy *levels;
    packed_hierarchy *packed;
    VEC(record) records;
    sector_bits exits;
    uint32_t previous_node;
} packer;

/* Appends the exits that a path takes. Returns false if it turns back on itself. */
static bool put_exits(packer *work, uint32_t path)
{
    const street_graph *graph = work->levels->graph;
    const shortcut *own = hierarchy_shortcut(work->levels, path);
    if (own)
        return put_exits(work, own->halves[0]) && put_exits(work, own->halves[1]);
    const uint32_t node = exit_target(graph, path ^ 1U);
    const bool is_core = work->levels->ranks[node] != NO_RANK;
    if (exit_target(graph, path) == work->previous_node)
        return false;
    uint32_t choice = 0;
    uint32_t choice_count = 0;
    FOR_EACH_EXIT (exit, graph, node) {
        choice = *exit == path ? choice_count : choice;
        choice_count += exit_target(graph, *exit) != work->previous_node;
    }
    sector_put(&work->exits, choice, obc_choice_bits(choice_count, is_core));
    work->previous_node = node;
    return true;
}

/* Returns the node at which the path is stored as two halves, or OBC_NO_NODE. Giving the exits of a
 * short path saves the planner from reading the lower ranks. */
static uint32_t middle_of(const packer *work, uint32_t path)
{
    const shortcut *own = hierarchy_shortcut(work->levels, path);
    return own && own->edge_count > MOST_LISTED_EDGES && work->levels->ranks[own->middle] != NO_RANK
               ? own->middle
               : OBC_NO_NODE;
}

static bool find_exits(packer *work, uint32_t path)
{
    work->exits.count = 0;
    work->previous_node = OBC_NO_NODE;
    return put_exits(work, path) && work->exits.count <= OBC_MAX_PATH_BITS;
}

/* A search for witnesses that gave up can leave a path with a loop in it. No route takes that. */
static void drop_loops(packer *work, arc_list *arcs)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < arcs->count; i++) {
        graph_arc arc = arcs->items[i];
        for (size_t j = 0; j < OBC_DIRECTION_COUNT; j++) {
            if (arc.costs[j] != OBC_NO_COST && middle_of(work, arc.paths[j]) == OBC_NO_NODE &&
                !find_exits(work, arc.paths[j]))
                arc.costs[j] = OBC_NO_COST;
        }
        if (arc.costs[OBC_FORWARD] != OBC_NO_COST || arc.costs[OBC_BACKWARD] != OBC_NO_COST)
            arcs->items[kept++] = arc;
    }
    arcs->count = kept;
}

static void put_node(const packer *work, uint32_t node, uint32_t sector, sector_bits *out)
{
    const uint32_t id = work->packed->core_ids[node];
    const bool is_elsewhere = id >> OBC_SLOT_BITS != sector;
    sector_put(out, is_elsewhere, 1);
    sector_put(out, id >> OBC_SLOT_BITS, is_elsewhere ? work->packed->sector_bits : 0);
    sector_put(out, id, OBC_SLOT_BITS);
}

static void put_arc(packer *work, const graph_arc *arc, uint32_t sector, sector_bits *out)
{
    const bool is_open[] = {arc->costs[0] != OBC_NO_COST, arc->costs[1] != OBC_NO_COST};
    const uint32_t cost = arc->costs[is_open[OBC_FORWARD] ? OBC_FORWARD : OBC_BACKWARD];
    put_node(work, arc->other, sector, out);
    sector_put(out, is_open[OBC_FORWARD] + 2U * is_open[OBC_BACKWARD], OBC_DIRECTION_COUNT);
    sector_put_code(out, cost, OBC_COST_CODE);
    if (is_open[OBC_FORWARD] && is_open[OBC_BACKWARD])
        sector_put_code(out, obc_zigzag((int32_t)(arc->costs[OBC_BACKWARD] - cost)),
                        obc_change_code(cost));
    uint32_t first_middle = OBC_NO_NODE;
    for (size_t i = 0; i < OBC_DIRECTION_COUNT; i++) {
        if (!is_open[i])
            continue;
        const uint32_t middle = middle_of(work, arc->paths[i]);
        if (middle == OBC_NO_NODE) {
            find_exits(work, arc->paths[i]);
            sector_put_code(out, OBC_PATH_BY_EXITS + work->exits.count, OBC_SMALL_CODE);
            sector_put_all(out, &work->exits);
        } else if (middle == first_middle) {
            sector_put_code(out, OBC_PATH_SAME_MIDDLE, OBC_SMALL_CODE);
        } else {
            sector_put_code(out, OBC_PATH_BY_MIDDLE, OBC_SMALL_CODE);
            put_node(work, middle, sector, out);
        }
        first_middle = middle;
    }
}

static void put_record_head(const packer *work, const record *own, sector_bits *out)
{
    sector_put(out, own->first_arc + own->arc_count < work->levels->arcs[own->node].count, 1);
    sector_put_code(out, own->arc_count, OBC_SMALL_CODE);
}

/* Gives the record as many of its node's remaining arcs as fit, and returns the bits it takes. */
static uint32_t fill_record(packer *work, record *own, uint32_t room_bits)
{
    const arc_list *arcs = &work->levels->arcs[own->node];
    sector_bits out;
    uint32_t body_bits = RECORD_START_BITS;
    for (own->arc_count = 0; own->first_arc + own->arc_count < arcs->count; own->arc_count++) {
        out.count = 0;
        put_arc(work, &arcs->items[own->first_arc + own->arc_count], own->sector, &out);
        if (RECORD_HEAD_BITS + body_bits + out.count > room_bits)
            break;
        body_bits += out.count;
    }
    out.count = 0;
    put_record_head(work, own, &out);
    return body_bits + out.count;
}

/* Returns the number of sectors. */
static uint32_t place_records(packer *work, const uint64_t *order, size_t count)
{
    const hierarchy *levels = work->levels;
    memset(work->packed->core_ids, 0xFF, levels->graph->nodes.count * sizeof(uint32_t));
    work->records.count = 0;
    uint32_t sector = 0;
    uint32_t slot = 0;
    uint32_t room_bits = ROOM_BITS;
    for (size_t i = 0; i < count; i++) {
        record own = {.node = (uint32_t)order[i]};
        for (bool is_done = false; !is_done;) {
            own.sector = sector;
            const uint32_t bits = fill_record(work, &own, room_bits);
            is_done = own.first_arc + own.arc_count == levels->arcs[own.node].count &&
                      bits <= room_bits && slot < MAX_SLOTS;
            /* Only a record that needs more than a whole sector is divided. */
            if (is_done || slot == 0) {
                if (own.first_arc == 0)
                    work->packed->core_ids[own.node] = sector << OBC_SLOT_BITS | slot;
                vec_push(&work->records, own);
                own.first_arc += own.arc_count;
            }
            sector += !is_done;
            slot = is_done ? slot + 1 : 0;
            room_bits = is_done ? room_bits - bits : ROOM_BITS;
        }
    }
    return sector + (slot > 0);
}

static void write_records(packer *work)
{
    g_autofree sector_tables *tables = g_new(sector_tables, 1);
    for (size_t i = 0; i < work->records.count;) {
        const uint32_t sector = work->records.items[i].sector;
        sector_bits bodies = {0};
        tables_reset(tables, OBC_HIERARCHY_LAYOUT);
        for (; i < work->records.count && work->records.items[i].sector == sector; i++) {
            const record *own = &work->records.items[i];
            tables_add(tables, OBC_RECORD_FIRST_BIT, bodies.count);
            put_record_head(work, own, &bodies);
            for (uint32_t j = own->first_arc; j < own->first_arc + own->arc_count; j++)
                put_arc(work, &work->levels->arcs[own->node].items[j], sector, &bodies);
        }
        tables_write(tables, &bodies, &work->packed->sectors);
    }
}

static int compare_orders(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

packed_hierarchy hierarchy_pack(const hierarchy *levels)
{
    const size_t node_count = levels->graph->nodes.count;
    packed_hierarchy packed = {.core_ids = g_new(uint32_t, node_count)};
    packer work = {.levels = levels, .packed = &packed};

    /* The highest band comes first, so most arcs lead to nodes that already have their ids. */
    VEC(uint64_t) order = {0};
    for (uint32_t node = 0; node < node_count; node++) {
        if (levels->ranks[node] == NO_RANK)
            continue;
        drop_loops(&work, &levels->arcs[node]);
        const uint32_t from_bottom =
            (uint32_t)obc_bit_length(levels->core_count / (levels->ranks[node] + 1));
        vec_push(&order, (uint64_t)(32 - (from_bottom - 1) / BAND_BITS) << 32 | node);
    }
    vec_sort(&order, compare_orders);
    packed.sector_bits = (uint32_t)obc_bit_length(levels->core_count / 16);
    while (place_records(&work, order.items, order.count) > 1U << packed.sector_bits)
        packed.sector_bits++;
    write_records(&work);
    vec_free(&order);
    vec_free(&work.records);
    return packed;
}
