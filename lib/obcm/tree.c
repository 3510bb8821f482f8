#include "obcm/tree.h"

#include "base/bytes.h"

bool obcm_tree_parse(const obcm_map *map, const uint8_t *record, obcm_tree *tree)
{
    const obcm_section *section = &map->sections[OBCM_SECTION_TREES];
    const uint64_t end = section->offset + section->size;
    *tree = (obcm_tree){obc_load_u64(record), obc_load_u64(record + 8), obc_load_u16(record + 16)};
    return tree->offset >= section->offset && tree->offset <= end &&
           tree->size <= end - tree->offset && tree->root_bytes <= tree->size;
}

void obcm_walk_start_tree(obcm_walk *walk, obcm_cache *cache, const obcm_tree *tree, obcm_grid grid,
                          const obc_region *region)
{
    walk->cache = cache;
    walk->grid = grid;
    walk->tree_offset = tree->offset;
    walk->region = region;
    walk->unvisited_bytes = tree->size - tree->root_bytes;
    walk->depth = tree->root_bytes > 0;
    walk->path[0] =
        (obcm_open_index){{tree->offset + walk->unvisited_bytes, tree->root_bytes}, 0, 0};
}

void obcm_walk_start(obcm_walk *walk, obcm_map *map, uint32_t lod, obcm_tree_id which,
                     const obc_region *region)
{
    obcm_walk_start_tree(walk, &map->cache, &map->levels[lod].trees[which], map->levels[lod].grid,
                         region);
    /* For the cache, the walk over the labels is part of the same sweep as that over the
     * features. */
    if (which == OBCM_TREE_FEATURES)
        obcm_cache_start_walk(walk->cache);
}

/* One axis of the lattice on which an index block gives its children's boxes. */
typedef struct {
    int64_t origin_udeg;
    uint32_t shift;
} lattice;

static int32_t lattice_line(lattice axis, uint32_t number)
{
    return (int32_t)obc_clamp64(axis.origin_udeg + ((int64_t)number << axis.shift), INT32_MIN + 1,
                                INT32_MAX);
}

static int32_t lattice_cell(lattice axis, int32_t udeg)
{
    return (int32_t)obc_clamp64((udeg - axis.origin_udeg) >> axis.shift, -1, 256);
}

/* Moves on to the block's next child in view. Its size is 0 if there is none. */
static obc_status next_child(obcm_walk *walk, obcm_open_index *index, obcm_leaf *child,
                             obcm_block_kind *kind)
{
    /* The index block is asked for each time, since the last child may have pushed it out of the
     * cache. */
    const uint8_t *bytes = NULL;
    const obc_status status = obcm_cache_get(walk->cache, index->block, OBCM_BLOCK_INDEX, &bytes);
    if (status != OBC_OK)
        return status;
    if (index->block.size < OBCM_INDEX_HEADER_BYTES || bytes[12] > 30)
        return OBC_ERR_STRUCTURE;
    if (index->next_entry == 0)
        index->next_child_offset = obc_load_u64(bytes + 13);

    const obcm_grid grid = walk->grid;
    const lattice x = {obc_load_i32(bytes + 4) * (INT64_C(1) << grid.x_shift),
                       (uint32_t)bytes[12] + grid.x_shift};
    const lattice y = {obc_load_i32(bytes + 8) * (INT64_C(1) << grid.y_shift),
                       (uint32_t)bytes[12] + grid.y_shift};
    const uint32_t count = (index->block.size - OBCM_INDEX_HEADER_BYTES) / OBCM_INDEX_ENTRY_BYTES;
    const obc_box view = walk->region->box;
    const obc_box cells = {{lattice_cell(x, view.min.x), lattice_cell(y, view.min.y)},
                           {lattice_cell(x, view.max.x), lattice_cell(y, view.max.y)}};
    while (index->next_entry < count) {
        const uint8_t *entry =
            bytes + OBCM_INDEX_HEADER_BYTES + (size_t)index->next_entry++ * OBCM_INDEX_ENTRY_BYTES;
        const uint32_t size_and_kind = obc_load_u16(entry + 4);
        const obcm_block block = {index->next_child_offset, size_and_kind % OBCM_ENTRY_IS_INDEX};
        if (block.size == 0)
            break;
        /* Children come before their parent, so no block can be its own descendant. */
        if (block.offset < walk->tree_offset || block.offset > index->block.offset ||
            block.size > index->block.offset - block.offset)
            return OBC_ERR_STRUCTURE;
        index->next_child_offset += block.size;
        if (!obc_box_touches(cells, (obc_box){{entry[0], entry[1]}, {entry[2], entry[3]}}))
            continue;

        const obc_box box = {
            {lattice_line(x, entry[0]), lattice_line(y, entry[1])},
            {lattice_line(x, entry[2] + 1U) - 1, lattice_line(y, entry[3] + 1U) - 1}};
        if (obc_region_touches(walk->region, box)) {
            *child = (obcm_leaf){block, box};
            *kind = size_and_kind & OBCM_ENTRY_IS_INDEX ? OBCM_BLOCK_INDEX : OBCM_BLOCK_CHUNK;
            break;
        }
    }
    return OBC_OK;
}

bool obcm_walk_next(obcm_walk *walk, obcm_leaf *leaf, obc_faults *faults)
{
    while (walk->depth > 0) {
        obcm_block_kind kind = OBCM_BLOCK_CHUNK;
        leaf->block.size = 0;
        obc_faults_count(faults, next_child(walk, &walk->path[walk->depth - 1], leaf, &kind));
        if (leaf->block.size == 0) {
            walk->depth--;
            continue;
        }
        if (leaf->block.size > walk->unvisited_bytes) {
            faults->structural_failures++;
            walk->depth = 0;
            return false;
        }
        walk->unvisited_bytes -= leaf->block.size;
        if (kind == OBCM_BLOCK_CHUNK)
            return true;
        if (walk->depth < OBCM_MAX_TREE_DEPTH)
            walk->path[walk->depth++] = (obcm_open_index){leaf->block, 0, 0};
        else
            faults->structural_failures++;
    }
    return false;
}
