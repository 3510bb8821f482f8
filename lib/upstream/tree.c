#include "upstream/tree.h"

#include "base/bytes.h"

typedef struct {
    uint64_t path;
    obc_box box_udeg;
    uint32_t index;
} waiting_node;

static uint32_t depth_of(uint64_t path)
{
    return (uint32_t)(63 - __builtin_clzll(path)) / 2;
}

static bool is_wanted(const upstream_search *search, const waiting_node *node)
{
    if (search->path == 0)
        return obc_region_touches(search->region, node->box_udeg);
    const uint32_t depth = depth_of(node->path);
    return depth <= depth_of(search->path) &&
           search->path >> 2 * (depth_of(search->path) - depth) == node->path;
}

void upstream_walk(upstream_map *map, const upstream_tree *tree, const upstream_search *search,
                   obc_faults *faults)
{
    waiting_node stack[3 * UPSTREAM_PATH_DEPTH + 1] = {{1, map->root_udeg, 0}};
    /* This budget ends the walk if damage has made branches share their nodes. */
    const uint64_t room = map->cache.storage.size_bytes / 4;
    uint64_t unvisited = tree->node_count < room ? tree->node_count : room;
    for (uint32_t count = tree->node_count > 0; count > 0;) {
        const waiting_node node = stack[--count];
        uint8_t bytes[4];
        if (!is_wanted(search, &node))
            continue;
        if (unvisited-- == 0) {
            faults->structural_failures++;
            return;
        }
        const obc_status status =
            node.index < tree->node_count
                ? upstream_read(map, tree->offset + UINT64_C(4) * node.index, bytes, sizeof bytes)
                : OBC_ERR_STRUCTURE;
        obc_faults_count(faults, status);
        const uint32_t value = status == OBC_OK ? obc_load_u32(bytes) : UPSTREAM_EMPTY_LEAF;
        const uint32_t first = value & ~UPSTREAM_BRANCH;

        if (value < UPSTREAM_EMPTY_LEAF && value < tree->chunk_count) {
            search->found(search->context, &(upstream_leaf){node.path, node.box_udeg, value});
        } else if (value & UPSTREAM_BRANCH && first > node.index &&
                   depth_of(node.path) < UPSTREAM_PATH_DEPTH) {
            for (uint32_t quarter = 4; quarter-- > 0;)
                stack[count++] =
                    (waiting_node){node.path << 2 | quarter,
                                   upstream_quarter(node.box_udeg, quarter), first + quarter};
        } else if (value != UPSTREAM_EMPTY_LEAF) {
            faults->structural_failures++;
        }
    }
}
