/* An open OBCM map. */
#ifndef OBCM_MAP_H
#define OBCM_MAP_H

#include "obc/map.h"
#include "obcm/directory.h"
#include "scene/terrain.h"

/* A level stores coordinates in steps of 2^shift microdegrees. */
typedef struct {
    uint8_t x_shift;
    uint8_t y_shift;
} obcm_grid;

typedef struct {
    uint64_t offset;
    uint64_t size;
    uint16_t root_bytes; /* the root is the tree's last block; 0 if the tree is empty */
} obcm_tree;

typedef struct {
    obcm_grid grid;
    obcm_tree trees[OBCM_TREE_COUNT];
} obcm_level;

#define OBCM_NO_BLOCK UINT32_MAX

typedef struct {
    obc_terrain terrain;
    obcm_tree trees[OBC_MAX_HEIGHT_LEVELS];
    uint32_t block_level; /* of the block that was decoded last, or OBCM_NO_BLOCK */
    obc_point block_index;
    obc_height_block block;
} obcm_heights;

/* It holds pointers into itself, and so cannot be moved. */
struct obcm_map {
    obc_scene scene; /* hand this to a renderer */
    obcm_cache cache;
    const struct obcm_visit *visit; /* the one that is under way, if any */
    obcm_header header;
    obcm_section sections[OBCM_SECTION_COUNT]; /* all zero where absent */
    uint8_t mask_shift;
    uint8_t theme_count;
    uint8_t theme; /* the one in use */
    uint16_t symbol_block_bytes;
    obcm_level levels[OBCM_MAX_LODS];
    float lod_max_mpp[OBCM_MAX_LODS];
    obc_style styles[OBCM_MAX_LAYERS];
    obc_width_stop stops[OBCM_MAX_WIDTH_STOPS];
    uint32_t stop_count;
    obcm_heights heights;
};

/* An open map has at least one theme, and obcm_open resets the count if it fails. */
static inline bool obcm_is_open(const obcm_map *map)
{
    return map && map->theme_count > 0;
}

_Static_assert(sizeof(obcm_map) + 8 <= OBCM_MAP_BYTES, "a map outgrew its memory");

#endif
