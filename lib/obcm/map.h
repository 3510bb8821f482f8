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
    obcm_grid grid;
    uint16_t root_bytes; /* the root is the level's last block; 0 if the level is empty */
    uint64_t offset;
    uint64_t size;
} obcm_level;

/* About 14 KiB. It points into itself, so it must not be moved or copied while open, and it serves
 * one thread at a time. There is nothing to close. */
typedef struct {
    obc_scene scene; /* hand this to a renderer */
    obcm_cache cache;
    obcm_header header;
    obcm_section sections[OBCM_SECTION_COUNT]; /* all zero where absent */
    uint8_t mask_shift;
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

/* Whether the map has data within about a kilometre of a position; less exactly for a huge map. */
obc_status obcm_covers(obcm_map *map, obc_point position_udeg, bool *is_covered);

#endif
