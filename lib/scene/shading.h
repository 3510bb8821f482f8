/* Hill shading, lit from the north-west by a sun that is 45 degrees high. */
#ifndef OBC_SCENE_SHADING_H
#define OBC_SCENE_SHADING_H

#include "scene/terrain.h"

#define OBC_FULL_SHADE 128

/* A shade for each corner of a patch's cells, with rows from south to north. Flat ground has 0.
 * Below that is shadow, in the style's `color`, and above it is light, in its `color2`. At
 * OBC_FULL_SHADE the colour has its whole effect. */
typedef struct {
    int8_t shades[OBC_PATCH_CELLS + 1][OBC_PATCH_CELLS + 1];
} obc_shading;

/* The style's weight is the strength. Only the wanted cells get shades, and the result is false if
 * they are all 0. */
bool obc_shade_patch(obc_shading *shading, const obc_patch *patch, const obc_height_grid *grid,
                     const obc_style *style);

#endif
