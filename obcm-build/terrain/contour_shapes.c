/* Shows the store as a scene, so that the engines' own tracer can run on it. */
#include "scene/contours.h"
#include "terrain/terrain.h"

typedef struct {
    height_store *store;
    obc_height_block block;
} block_source;

static const obc_height_block *read_block(void *context, uint32_t level, obc_point index,
                                          G_GNUC_UNUSED obc_faults *faults)
{
    block_source *source = context;
    height_store_block(source->store, level, index, &source->block);
    return &source->block;
}

void terrain_add_contours(map_terrain *terrain, map_input *input)
{
    if (terrain->heights.level_count == 0)
        return;
    obc_terrain_layer all = {0};
    for (size_t i = 0; i < OBC_CONTOUR_COUNT; i++)
        all.contours[i / 8] |= (uint8_t)((terrain->contours[i].choice != NULL) << i % 8);
    const obc_scene scene = {
        .styles = &(obc_style){.kind = OBC_LINE},
        .bounds = input->bounds_udeg,
        .terrain = &(obc_terrain){.source = &(block_source){.store = &terrain->heights},
                                  .block = read_block}};
    const obc_region region = obc_region_from_box(scene.bounds);
    obc_patch_walk walk;
    obc_contour_tracer tracer;
    obc_patch_walk_start(
        &walk, &scene,
        (obc_height_grid){.refinement = 1, .step_arcsec = terrain->heights.step_arcsec}, &all,
        &region);
    for (obc_patch patch; obc_patch_walk_next(&walk, &patch, &(obc_faults){0});) {
        obc_contours_start(&tracer, &walk, &patch);
        for (obc_geometry line; obc_contours_next(&tracer, &line);) {
            g_auto(path_list) lines = {0};
            for (uint32_t i = 0; i < line.count; i++)
                path_list_add_point(&lines, line.points[i]);
            path_list_end_line(&lines);
            shape_list_add(&input->shapes, terrain->contours[tracer.number].choice,
                           path_list_view(&lines));
        }
    }
}
