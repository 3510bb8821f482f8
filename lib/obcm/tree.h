/* The walk down a level's quadtree. It is bounded in depth and by the level's size, but never by a
 * number of chunks: what to drop is for the renderer to decide. */
#ifndef OBCM_TREE_H
#define OBCM_TREE_H

#include "obcm/map.h"

typedef struct {
    obcm_block block;
    uint32_t next_entry;
    uint64_t next_child_offset; /* 0 until the block has been read */
} obcm_open_index;

typedef struct {
    obcm_cache *cache;
    obcm_grid grid;
    uint64_t tree_offset;
    const obc_region *region;
    uint64_t unvisited_bytes; /* runs out only if damage makes the tree share blocks */
    uint32_t depth;
    obcm_open_index path[OBCM_MAX_TREE_DEPTH];
} obcm_walk;

typedef struct {
    obcm_block block;
    obc_box box_udeg; /* holds all its features */
} obcm_leaf;

/* Reads where a tree lies from a table's record. Returns false if that is outside the map's trees.
 */
bool obcm_tree_parse(const obcm_map *map, const uint8_t *record, obcm_tree *tree);

void obcm_walk_start_tree(obcm_walk *walk, obcm_cache *cache, const obcm_tree *tree, obcm_grid grid,
                          const obc_region *region);
void obcm_walk_start(obcm_walk *walk, obcm_map *map, uint32_t lod, obcm_tree_id which,
                     const obc_region *region);

/* Finds the next chunk that touches the region, and returns false at the end. An index block that
 * cannot be used is counted and passed over. */
bool obcm_walk_next(obcm_walk *walk, obcm_leaf *leaf, obc_faults *faults);

#endif
