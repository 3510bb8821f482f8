#include "host/files/container.h"
#include "host/files/map_format.h"
#include "obcm/chunk.h"
#include "obcm/tree.h"

/* A file that is cut short is opened as if it were whole. What it lacks then reads as damage. */
static obc_status open_own(obc_map_file *file, obc_storage storage)
{
    obc_status status = obcm_open(&file->map, storage, file->memory, sizeof file->memory);
    file->is_cut_short = file->map.header.file_bytes > storage.size_bytes;
    storage.size_bytes = file->map.header.file_bytes;
    if (file->is_cut_short)
        status = obcm_open(&file->map, storage, file->memory, sizeof file->memory);
    file->scene = &file->map.scene;
    file->cache = &file->map.cache;
    return status;
}

static obc_status use_theme(obc_map_file *file, uint32_t index)
{
    return index == file->map.theme ? OBC_OK : obcm_use_theme(&file->map, index);
}

static uint64_t scan_level(obc_map_file *file, uint32_t lod, obc_map_scan *scan)
{
    obc_point points[OBCM_MAX_POINTS];
    uint8_t marks[OBCM_MAX_POINTS];
    obc_geometry geometry = {points, marks, OBCM_MAX_POINTS, 0, 0};
    obcm_walk walk;
    obcm_walk_start(&walk, &file->map, lod, OBCM_TREE_FEATURES, &OBC_EVERYWHERE);
    for (obcm_leaf leaf; obcm_walk_next(&walk, &leaf, &scan->faults);) {
        obcm_chunk chunk;
        const obc_status opened = obcm_chunk_open(&chunk, &file->map, lod, leaf.block);
        obc_faults_count(&scan->faults, opened);
        for (obcm_feature feature; opened == OBC_OK && obcm_chunk_has_more(&chunk);) {
            if (obcm_chunk_next(&chunk, &feature) != OBC_OK ||
                obcm_feature_decode(&chunk, &feature, &geometry, &(obc_cursor){0}) != OBC_OK ||
                chunk.layer >= file->scene->layer_count ||
                !obc_box_covers(leaf.box_udeg, feature.box_udeg))
                scan->faults.malformed_features++;
            else
                scan->feature(scan->context,
                              &(obc_stored_feature){chunk.layer, chunk.bridge_level, chunk.coarsest,
                                                    chunk.next - feature.offset, &geometry});
        }
    }
    if (walk.unvisited_bytes > 0 && obc_faults_status(&scan->faults) == OBC_OK)
        scan->faults.structural_failures++;
    const obcm_tree *trees = file->map.levels[lod].trees;
    return trees[OBCM_TREE_FEATURES].size + trees[OBCM_TREE_LABELS].size;
}

static bool check(obc_map_file *file, GError **error)
{
    return obc_container_check(file->cache, OBCM_MAGIC, file->path, error);
}

const obc_map_format OBC_OWN_FORMAT = {"obcm", true, open_own, use_theme, scan_level, check};
