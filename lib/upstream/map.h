/* This is an open map in upstream's format. Like ours, it needs no heap and serves one thread. It
 * holds pointers into itself, so it must not be copied. */
#ifndef OBC_UPSTREAM_MAP_H
#define OBC_UPSTREAM_MAP_H

#include "obcm/cache.h"
#include "scene/scene.h"
#include "upstream/format.h"

typedef struct {
    uint64_t offset;
    uint32_t node_count;
    uint32_t chunk_count;
    uint32_t chunk_bytes;
} upstream_tree;

/* One leaf's chunk, and how far it has been read. */
typedef struct {
    uint64_t path; /* 0 if there is none */
    uint32_t lod;
    obc_box box_udeg;
    uint32_t size;
    uint32_t next;        /* the offset of a feature */
    uint32_t next_number; /* and its number */
    uint8_t bytes[UPSTREAM_MAX_CHUNK_BYTES + (1 << UPSTREAM_MAX_SCALE)];
} upstream_chunk;

/* A style may serve both areas and lines, so each has two layers, in that order. */
typedef struct {
    obc_scene scene;
    obcm_cache cache; /* only reads and counts */
    uint8_t header[UPSTREAM_HEADER_BYTES];
    uint8_t version;
    uint8_t scale;
    uint8_t theme_count;
    uint8_t theme;
    bool is_cut_short; /* a level is not wholly in the file; what is there can be drawn */
    obc_box root_udeg;
    upstream_tree levels[UPSTREAM_MAX_LODS];
    uint64_t level_bytes[UPSTREAM_MAX_LODS];
    float lod_max_mpp[UPSTREAM_MAX_LODS];
    uint8_t style_numbers[UINT8_MAX + 1]; /* by id, from 1 */
    uint8_t style_ids[UPSTREAM_MAX_STYLES];
    obc_style styles[2 * UPSTREAM_MAX_STYLES];
    obc_width_stop widths[UPSTREAM_MAX_STYLES];
    upstream_chunk chunk;
} upstream_map;

/* Reads the header, the levels and the styles. upstream_open adds the scene's functions. */
obc_status upstream_read_tables(upstream_map *map, obc_storage storage);

/* From version 19 on there is a second theme, which is dark. */
obc_status upstream_use_theme(upstream_map *map, uint32_t index);

/* Reads a field that counts units, and returns it in bytes. */
uint64_t upstream_offset(const upstream_map *map, const uint8_t *field);
uint64_t upstream_align(const upstream_map *map, uint64_t offset);

/* Says whether the range lies between the end of the header and the end of the file. */
bool upstream_holds(const upstream_map *map, uint64_t offset, uint64_t size);

obc_status upstream_read(upstream_map *map, uint64_t offset, void *buffer, uint32_t size);

/* This reads only from a range that upstream_holds accepts. */
bool upstream_read_within(upstream_map *map, uint64_t offset, void *buffer, uint32_t size);

/* Returns where a level's chunks start, which is after its nodes and any table of offsets. */
uint64_t upstream_chunks_offset(const upstream_map *map, const upstream_tree *level);

#endif
