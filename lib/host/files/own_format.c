#include "host/files/container.h"
#include "host/files/map_format.h"
#include "obcm/heights.h"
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
        const obc_status opened =
            obcm_chunk_open(&chunk, file->cache, file->map.levels[lod].grid, leaf.block);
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

static void scan_heights(obcm_map *map, uint32_t level, obc_faults *faults)
{
    obcm_walk walk;
    obcm_walk_start_tree(&walk, &map->cache, &map->heights.trees[level], (obcm_grid){0, 0},
                         &OBC_EVERYWHERE);
    for (obcm_leaf leaf; obcm_walk_next(&walk, &leaf, faults);) {
        obcm_chunk chunk;
        obc_height_block block;
        obc_status status = obcm_chunk_open(&chunk, &map->cache, (obcm_grid){0, 0}, leaf.block);
        for (obcm_feature feature; status == OBC_OK && obcm_chunk_has_more(&chunk);) {
            status = obcm_chunk_next(&chunk, &feature);
            if (status == OBC_OK)
                status = obcm_heights_decode(&chunk, &feature, &block);
        }
        obc_faults_count(faults, status);
    }
}

static bool check(obc_map_file *file, GError **error)
{
    if (!obc_container_check(file->cache, OBCM_MAGIC, file->path, error))
        return false;
    obc_faults faults = {0};
    const obc_terrain *terrain = &file->map.heights.terrain;
    for (uint32_t level = 0; level < terrain->level_count; level++)
        scan_heights(&file->map, level, &faults);
    /* No level has a layer of this number, so all of them are read. */
    terrain->layer(&file->map, 0, UINT32_MAX, &(obc_terrain_layer){0}, &faults);
    return obc_faults_status(&faults) == OBC_OK ||
           obc_fail(error, "%s: its heights are damaged; " OBC_REMEDY_FOR_DAMAGE, file->path);
}

const obc_map_format OBC_OWN_FORMAT = {"obcm", true, open_own, use_theme, scan_level, check};
