/* Maps, as obcm-build writes them by default. OpenBikeComputer's give OBC_ERR_VERSION. */
#ifndef OBC_MAP_H
#define OBC_MAP_H

#include "obc/scene.h"

OBC_BEGIN_C

#define OBCM_MAP_BYTES (OBC_BY_PROFILE(17408, 14848) + 1024 * sizeof(void *))
#define OBCM_MIN_CACHE_BYTES 8192
#define OBCM_CACHE_BYTES (OBC_BY_PROFILE(64, 13) << 10) /* enough for a small screen */
#define OBCM_THEME_NAME_BYTES 24

typedef struct obcm_map obcm_map;

/* Needs OBCM_MAP_BYTES. */
obcm_map *obcm_map_in(void *memory, size_t size_bytes);

/* Reads and verifies the header and the tables. The cache needs at least OBCM_MIN_CACHE_BYTES, of
 * any alignment, and uses however much more you give it. Its memory and the storage belong to the
 * map for as long as the map is used. After a failure, the map can be opened again. */
obc_status obcm_open(obcm_map *map, obc_storage storage, void *cache_memory, uint32_t cache_bytes);

/* This is what a renderer draws. It also has the map's bounds. */
const obc_scene *obcm_scene(const obcm_map *map);

/* A checksum of the whole file, known without reading all of it. Copies of a map have the same id
 * whatever their names, and different maps almost never do. */
uint32_t obcm_id(const obcm_map *map);

/* The data's attribution, which its licence may oblige you to show. It is UTF-8, is cut to fit (and
 * then not verified), and is terminated even after a failure. */
obc_status obcm_credit(obcm_map *map, char *text, uint32_t capacity_bytes);

uint32_t obcm_theme_count(const obcm_map *map);

/* Recolours the scene; a map opens with theme 0. After a failure it is as it was. */
obc_status obcm_use_theme(obcm_map *map, uint32_t index);

obc_status obcm_theme_name(obcm_map *map, uint32_t index, char name[OBCM_THEME_NAME_BYTES + 1]);

/* Finds whether the map has data within about a kilometre of a position. A huge map knows that less
 * exactly. */
obc_status obcm_covers(obcm_map *map, obc_point position_udeg, bool *is_covered);

#define OBCM_NO_HEIGHT INT32_MIN

/* Finds the height above sea level at a position, between the four samples around it. It is
 * OBCM_NO_HEIGHT where the map has none, which is no error. Positions near each other are quick to
 * look up one after another. */
obc_status obcm_height_at(obcm_map *map, obc_point position_udeg, int32_t *height_cm);

/* What reading a map or a route has cost. */
typedef struct {
    uint64_t bytes_read;     /* in whole sectors of 512 bytes, as a card delivers them */
    uint32_t reads;          /* calls to the storage */
    uint32_t cache_hits;     /* blocks that did not have to be read again */
    uint32_t chunks_visited; /* blocks of a map's features or labels that were looked through */
} obcm_counters;

/* Returns the counts since the last call, or since the map was opened, and starts them again. */
obcm_counters obcm_take_counters(obcm_map *map);

/* Makes the map forget all that it has cached. Call it to measure a frame from cold, or after you
 * have borrowed the cache's memory between two frames. */
void obcm_clear_cache(obcm_map *map);

OBC_END_C

#endif
