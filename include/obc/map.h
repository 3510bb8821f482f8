/* Maps, as obcm-build writes them by default. OpenBikeComputer's give OBC_ERR_VERSION. */
#ifndef OBC_MAP_H
#define OBC_MAP_H

#include "obc/scene.h"

OBC_BEGIN_C

#define OBCM_MAP_BYTES (OBC_BY_PROFILE(16384, 12800) + 1024 * sizeof(void *))
#define OBCM_MIN_CACHE_BYTES 8192
#define OBCM_CACHE_BYTES (OBC_BY_PROFILE(64, 13) << 10) /* the best size for a map's cache */
#define OBCM_THEME_NAME_BYTES 24

typedef struct obcm_map obcm_map;

/* Needs OBCM_MAP_BYTES. */
obcm_map *obcm_map_in(void *memory, size_t size_bytes);

/* Reads and verifies the header and the tables. The cache's memory, at least OBCM_MIN_CACHE_BYTES
 * of any alignment, belongs to the map for as long as it is used. So does the storage. After a
 * failure the map may only be opened again. */
obc_status obcm_open(obcm_map *map, obc_storage storage, void *cache_memory, uint32_t cache_bytes);

/* For a renderer. It also has the map's bounds. */
const obc_scene *obcm_scene(const obcm_map *map);

/* The data's attribution, which its licence may oblige you to show. It is UTF-8, is cut to fit (and
 * then not verified), and is terminated even after a failure. */
obc_status obcm_credit(obcm_map *map, char *text, uint32_t capacity_bytes);

uint32_t obcm_theme_count(const obcm_map *map);

/* Recolours the scene; a map opens with theme 0. After a failure it is as it was. */
obc_status obcm_use_theme(obcm_map *map, uint32_t index);

obc_status obcm_theme_name(obcm_map *map, uint32_t index, char name[OBCM_THEME_NAME_BYTES + 1]);

/* Whether the map has data within about a kilometre of a position; less exactly for a huge map. */
obc_status obcm_covers(obcm_map *map, obc_point position_udeg, bool *is_covered);

OBC_END_C

#endif
