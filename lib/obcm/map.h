/* An open OBCM map. */
#ifndef OBCM_MAP_H
#define OBCM_MAP_H

#include "obcm/directory.h"
#include "scene/scene.h"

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

/* About 18 KiB. It points into itself, so it must not be moved or copied while open, and it serves
 * one thread at a time. There is nothing to close. */
typedef struct {
    obc_scene scene; /* hand this to a renderer */
    obcm_cache cache;
    const struct obcm_visit *visit; /* under way */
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
} obcm_map;

/* Reads and verifies the header and the tables. The cache's memory, at least OBCM_MIN_CACHE_BYTES
 * of any alignment, belongs to the map for as long as it is used. After a failure only `header` may
 * be looked at. */
obc_status obcm_open(obcm_map *map, obcm_storage storage, void *cache_memory, uint32_t cache_bytes);

/* Recolours the scene; a map opens with theme 0. After a failure it is as it was. */
obc_status obcm_use_theme(obcm_map *map, uint32_t index);

obc_status obcm_theme_name(obcm_map *map, uint32_t index, char name[OBCM_THEME_NAME_BYTES + 1]);

/* Whether the map has data within about a kilometre of a position; less exactly for a huge map. */
obc_status obcm_covers(obcm_map *map, obc_point position_udeg, bool *is_covered);

#endif
