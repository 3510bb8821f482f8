#include "graph/section.h"

#include "graph/fragments.h"
#include "graph/pack_streets.h"
#include "host/os/parallel.h"
#include "host/os/progress.h"

/* At eight nodes a sector, which is few, this many would use up the numbers of the sectors. */
#define MAX_NODES (8U << OBC_MAX_SECTOR_BITS)

typedef struct {
    street_graph graph;
    const obc_weights *weights;
    packed_hierarchy hierarchies[OBC_HIERARCHY_COUNT];
} graph_parts;

/* The last task marks the fragments, which the others do not read. */
static void make_part(void *context, size_t task, G_GNUC_UNUSED uint32_t worker)
{
    graph_parts *parts = context;
    if (task == OBC_HIERARCHY_COUNT) {
        for (uint32_t profile = 0; profile < OBC_PROFILE_COUNT; profile++)
            mark_fragments(&parts->graph, &parts->weights[profile], (obc_profile)profile);
        return;
    }
    hierarchy levels = hierarchy_new(&parts->graph, &parts->weights[task]);
    parts->hierarchies[task] = hierarchy_pack(&levels);
    hierarchy_clear(&levels);
}

static size_t sectors_in(const byte_list *section)
{
    return section->count / OBCM_SECTOR_BYTES;
}

static void put_weights(byte_list *head, const obc_weights *weights)
{
    uint16_t values[OBC_PROFILE_COUNT * sizeof *weights / 2];
    memcpy(values, weights, sizeof values);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        put_uint(head, values[i], 2);
}

static void join_parts(graph_parts *parts, byte_list *section)
{
    static const uint8_t blank[OBCM_SECTOR_BYTES];
    vec_append(section, blank, sizeof blank);
    sector_box_list boxes = streets_pack(&parts->graph, parts->hierarchies, section);
    const size_t street_sector_count = boxes.count;

    byte_list head = {0};
    begin_block(&head);
    put_uint(&head, OBC_GRAPH_VERSION, 1);
    put_uint(&head, street_index_pack(&boxes, section), 1);
    put_uint(&head, sectors_in(section) - 1, 4);
    put_uint(&head, 1, 4);
    put_uint(&head, street_sector_count, 4);
    for (size_t i = 0; i < OBC_HIERARCHY_COUNT; i++) {
        packed_hierarchy *packed = &parts->hierarchies[i];
        put_uint(&head, sectors_in(section), 4);
        put_uint(&head, packed->sector_bits, 1);
        vec_append(section, packed->sectors.items, packed->sectors.count);
        vec_free(&packed->sectors);
        g_free(packed->core_ids);
    }
    put_weights(&head, parts->weights);
    memcpy(section->items, head.items, head.count);
    vec_free(&head);
    seal_sectors(section);
}

bool graph_section_make(const road_network *network, const obc_weights weights[OBC_PROFILE_COUNT],
                        uint32_t jobs, byte_list *section, GError **error)
{
    graph_parts parts = {.graph = street_graph_new(network), .weights = weights};
    const size_t node_count = parts.graph.nodes.count;
    if (node_count > 0 && node_count <= MAX_NODES) {
        obc_progress_stage("ranking roads", GRAPH_SHARE);
        obc_parallel_for(jobs, OBC_HIERARCHY_COUNT + 1, make_part, &parts);
        join_parts(&parts, section);
    }
    street_graph_clear(&parts.graph);
    return node_count <= MAX_NODES ||
           obc_fail(error,
                    "the road graph has %zu nodes, and a map can hold %u; build a smaller "
                    "region, or use --no-routing",
                    node_count, MAX_NODES);
}
