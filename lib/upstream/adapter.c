#include "upstream/adapter.h"

#include "base/bytes.h"
#include "upstream/tree.h"

/* A feature's token is its leaf's path, which also gives the leaf's box, followed by its number in
 * the chunk. */
enum { NUMBER_BITS = 12, LEAST_FEATURE_BYTES = 7 };

_Static_assert(sizeof(upstream_chunk) / LEAST_FEATURE_BYTES < 1 << NUMBER_BITS &&
                   2 * UPSTREAM_PATH_DEPTH + 1 + NUMBER_BITS <= 64,
               "a token holds any feature");

typedef struct {
    upstream_map *map;
    uint32_t lod;
    const obc_query *query; /* NULL to load a chunk and no more */
    obc_faults *faults;
} visitor;

static obc_status locate(upstream_map *map, uint32_t lod, uint32_t number, obcm_block *block)
{
    const upstream_tree *level = &map->levels[lod];
    const uint64_t start = upstream_chunks_offset(map, level);
    *block = (obcm_block){start + (uint64_t)number * level->chunk_bytes, level->chunk_bytes};
    if (map->version < UPSTREAM_TABLES_VERSION)
        return OBC_OK;

    uint8_t entries[8];
    const obc_status status = upstream_read(
        map, level->offset + 4 * ((uint64_t)level->node_count + number), entries, sizeof entries);
    if (status != OBC_OK)
        return status;
    const uint64_t from = start + upstream_offset(map, entries);
    const uint64_t to = start + upstream_offset(map, entries + 4);
    if (from > to || to > level->offset + map->level_bytes[lod] ||
        to - from > upstream_align(map, level->chunk_bytes))
        return OBC_ERR_STRUCTURE;
    *block =
        (obcm_block){from, (uint32_t)obc_min((int32_t)(to - from), (int32_t)level->chunk_bytes)};
    return OBC_OK;
}

static void pass_feature(upstream_chunk *chunk, const upstream_feature *feature)
{
    chunk->next += feature->stored_bytes;
    chunk->next_number++;
}

static void report_features(const visitor *work)
{
    upstream_map *map = work->map;
    upstream_chunk *chunk = &map->chunk;
    map->cache.counters.chunks_visited++;
    for (upstream_feature feature; upstream_chunk_has_more(map); pass_feature(chunk, &feature)) {
        if (!upstream_feature_read(map, &feature, NULL)) {
            work->faults->malformed_features++;
            return;
        }
        const uint32_t style = map->style_numbers[feature.style_id];
        const obc_candidate candidate = {.token = chunk->path << NUMBER_BITS | chunk->next_number,
                                         .box = feature.box_udeg,
                                         .point_count = feature.point_count,
                                         .layer = (uint16_t)(2 * style - 1 - feature.is_area)};
        if (style == 0)
            work->faults->malformed_features++;
        else if (obc_region_touches(&work->query->region, feature.box_udeg))
            work->query->found(work->query->context, &candidate);
    }
}

static void take_leaf(void *context, const upstream_leaf *leaf)
{
    const visitor *work = context;
    upstream_chunk *chunk = &work->map->chunk;
    obcm_block block;
    obc_status status = locate(work->map, work->lod, leaf->chunk, &block);
    if (status == OBC_OK)
        status = obcm_cache_read(&work->map->cache, block, chunk->bytes);
    obc_faults_count(work->faults, status);

    chunk->path = status == OBC_OK ? leaf->path : 0;
    chunk->lod = work->lod;
    chunk->box_udeg = leaf->box_udeg;
    chunk->size = block.size;
    chunk->next = chunk->next_number = 0;
    if (status == OBC_OK && work->query)
        report_features(work);
}

static void visit_upstream(void *source, const obc_query *query, obc_faults *faults)
{
    upstream_map *map = source;
    if (query->lod < map->scene.lod_count)
        upstream_walk(map, &map->levels[query->lod],
                      &(upstream_search){&query->region, 0, take_leaf,
                                         &(visitor){map, query->lod, query, faults}},
                      faults);
}

static obc_status decode_upstream(void *source, uint32_t lod, obc_token token,
                                  obc_geometry *geometry)
{
    upstream_map *map = source;
    upstream_chunk *chunk = &map->chunk;
    const uint64_t path = token >> NUMBER_BITS;
    const uint32_t number = (uint32_t)token & obc_low_bits(NUMBER_BITS);
    if (lod >= map->scene.lod_count || path == 0)
        return OBC_ERR_ARGUMENT;
    if (chunk->path != path || chunk->lod != lod) {
        obc_faults faults = {0};
        chunk->path = 0;
        upstream_walk(
            map, &map->levels[lod],
            &(upstream_search){NULL, path, take_leaf, &(visitor){map, lod, NULL, &faults}},
            &faults);
        if (chunk->path != path)
            return faults.read_failures > 0 ? OBC_ERR_READ : OBC_ERR_STRUCTURE;
    }
    if (chunk->next_number > number)
        chunk->next = chunk->next_number = 0;

    for (upstream_feature feature;; pass_feature(chunk, &feature)) {
        const bool is_wanted = chunk->next_number == number;
        if (!upstream_feature_read(map, &feature, is_wanted ? geometry : NULL))
            return OBC_ERR_MALFORMED;
        if (is_wanted) {
            geometry->count = feature.point_count;
            geometry->along_udeg = 0;
            return feature.point_count <= geometry->capacity ? OBC_OK : OBC_ERR_CAPACITY;
        }
    }
}

obc_status upstream_open(upstream_map *map, obc_storage storage)
{
    const obc_status status = upstream_read_tables(map, storage);
    map->scene.source = map;
    map->scene.visit = visit_upstream;
    map->scene.decode = decode_upstream;
    map->scene.styles = map->styles;
    map->scene.lod_max_mpp = map->lod_max_mpp;
    return status;
}
