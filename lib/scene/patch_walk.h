/* Goes through the patches in a region that have something to draw for a layer. */
#ifndef OBC_SCENE_PATCH_WALK_H
#define OBC_SCENE_PATCH_WALK_H

#include "scene/terrain.h"

typedef struct {
    const obc_scene *scene;
    const obc_terrain_layer *layer;
    obc_height_grid grid;
    obc_region region;
    obc_box patches;
    obc_point next;
} obc_patch_walk;

void obc_patch_walk_start(obc_patch_walk *walk, const obc_scene *scene, obc_height_grid grid,
                          const obc_terrain_layer *layer, const obc_region *region);
bool obc_patch_walk_next(obc_patch_walk *walk, obc_patch *patch, obc_faults *faults);

#endif
