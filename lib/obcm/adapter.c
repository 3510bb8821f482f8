#include "obcm/adapter.h"

#include "obcm/chunk.h"
#include "obcm/contour_labels.h"
#include "obcm/labels.h"
#include "obcm/tree.h"

/* A token is the chunk's offset, its size less one, and the feature's offset in it. That is all
 * that decoding needs, so the second pass never touches the index. */
enum { FIELD_BITS = 12, FIELD_MASK = (1 << FIELD_BITS) - 1 };
_Static_assert(OBCM_MAX_BLOCK_BYTES <= 1 << FIELD_BITS, "a token holds any place in a chunk");

/* This describes the candidate that is being reported, so that it can be decoded without being
 * looked up again. */
struct obcm_visit {
    obcm_chunk chunk;
    obcm_feature feature;
    obc_candidate candidate;
};

static void visit_chunk(obcm_map *map, obcm_block block, const obc_query *query, obc_faults *faults)
{
    struct obcm_visit visit;
    obcm_chunk *const chunk = &visit.chunk;
    const obcm_feature *const feature = &visit.feature;
    const obc_status opened =
        obcm_chunk_open(chunk, &map->cache, map->levels[query->lod].grid, block);
    obc_faults_count(faults, opened);
    if (opened != OBC_OK)
        return;
    map->cache.counters.chunks_visited++;
    map->visit = &visit;
    const obc_token chunk_token = (block.offset << FIELD_BITS | (block.size - 1)) << FIELD_BITS;
    while (obcm_chunk_has_more(chunk)) {
        if (obcm_chunk_next(chunk, &visit.feature) != OBC_OK ||
            chunk->layer >= map->scene.layer_count) {
            faults->malformed_features++;
        } else if (obc_region_touches(&query->region, feature->box_udeg)) {
            visit.candidate = (obc_candidate){chunk_token | feature->offset, feature->box_udeg,
                                              feature->point_count,          chunk->layer,
                                              chunk->bridge_level,           chunk->coarsest};
            query->found(query->context, &visit.candidate);
        }
    }
    map->visit = NULL;
}

static void visit_map(void *source, const obc_query *query, obc_faults *faults)
{
    obcm_map *map = source;
    if (query->lod >= map->scene.lod_count)
        return;
    obcm_walk walk;
    obcm_leaf leaf;
    obcm_walk_start(&walk, map, query->lod, OBCM_TREE_FEATURES, &query->region);
    while (obcm_walk_next(&walk, &leaf, faults))
        visit_chunk(map, leaf.block, query, faults);
}

static obc_status decode_feature(void *source, uint32_t lod, obc_token token,
                                 obc_geometry *geometry)
{
    obcm_map *map = source;
    obc_cursor rest;
    if (map->visit)
        return token == map->visit->candidate.token
                   ? obcm_feature_decode(&map->visit->chunk, &map->visit->feature, geometry, &rest)
                   : OBC_ERR_ARGUMENT;
    if (lod >= map->scene.lod_count)
        return OBC_ERR_ARGUMENT;
    const obcm_block block = {token >> 2 * FIELD_BITS,
                              (uint32_t)(token >> FIELD_BITS & FIELD_MASK) + 1};
    obcm_chunk chunk;
    obcm_feature feature;
    obc_status status = obcm_chunk_open(&chunk, &map->cache, map->levels[lod].grid, block);
    if (status == OBC_OK)
        status = obcm_chunk_seek(&chunk, (uint32_t)(token & FIELD_MASK), &feature);
    return status == OBC_OK ? obcm_feature_decode(&chunk, &feature, geometry, &rest) : status;
}

void obcm_connect_scene(obcm_map *map)
{
    map->visit = NULL;
    map->scene.source = map;
    map->scene.visit = visit_map;
    map->scene.decode = decode_feature;
    map->scene.visit_labels = obcm_visit_all_labels;
    map->scene.symbol = obcm_load_symbol;
    map->scene.styles = map->styles;
    map->scene.lod_max_mpp = map->lod_max_mpp;
}
