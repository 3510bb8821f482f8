#include "inspect/scan.h"

#include <string.h>

#include "obcm/chunk.h"
#include "obcm/tree.h"

typedef struct {
    obcm_map *map;
    uint32_t lod;
    feature_visitor visit;
    void *context;
    obc_faults faults;
} scanner;

static void scan_chunk(scanner *work, const obcm_leaf *leaf)
{
    obc_point points[OBCM_MAX_POINTS];
    uint8_t marks[OBCM_MAX_POINTS];
    obc_geometry geometry = {points, marks, OBCM_MAX_POINTS, 0, 0};
    obcm_chunk chunk;
    const obc_status opened = obcm_chunk_open(&chunk, work->map, work->lod, leaf->block);
    obc_faults_count(&work->faults, opened);
    while (opened == OBC_OK && obcm_chunk_has_more(&chunk)) {
        obcm_feature feature;
        if (obcm_chunk_next(&chunk, &feature) != OBC_OK ||
            obcm_feature_decode(&feature, chunk.grid, &geometry) != OBC_OK ||
            chunk.layer >= work->map->scene.layer_count ||
            chunk.bridge_level < OBC_MIN_BRIDGE_LEVEL ||
            chunk.bridge_level > OBC_MAX_BRIDGE_LEVEL ||
            !obc_box_covers(leaf->box_udeg, feature.box_udeg)) {
            work->faults.malformed_features++;
        } else {
            const uint32_t end = (uint32_t)(chunk.rest.at - chunk.bytes);
            work->visit(work->context, &(scanned_feature){chunk.layer, chunk.bridge_level,
                                                          end - feature.offset, &geometry});
        }
    }
}

bool scan_level(obc_map_file *file, uint32_t lod, feature_visitor visit, void *context,
                GError **error)
{
    const obc_region everywhere =
        obc_region_from_box((obc_box){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}});
    scanner work = {&file->map, lod, visit, context, {0}};
    obcm_walk walk;
    obcm_leaf leaf;
    obcm_walk_start(&walk, &file->map, lod, &everywhere);
    while (obcm_walk_next(&walk, &leaf, &work.faults))
        scan_chunk(&work, &leaf);
    if (walk.unvisited_bytes > 0 && obc_faults_status(&work.faults) == OBC_OK)
        work.faults.structural_failures++;
    return obc_blame_damage(file->path, &work.faults, error);
}

GStrv scan_layer_names(obc_map_file *file, GError **error)
{
    g_autofree char *text = obc_map_file_section(file, OBCM_SECTION_NAMES, error);
    if (!text)
        return NULL;
    const size_t size = file->map.sections[OBCM_SECTION_NAMES].size;
    GStrv names = g_new0(char *, file->map.scene.layer_count + 1);
    for (size_t layer = 0, at = 0; layer < file->map.scene.layer_count; layer++) {
        names[layer] = at < size ? g_utf8_make_valid(text + at, -1) : g_strdup_printf("%zu", layer);
        at += at < size ? strlen(text + at) + 1 : 0;
    }
    return names;
}
