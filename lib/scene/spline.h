/* The heights of a grid that is finer than the stored one. They lie on a cubic B-spline. */
#ifndef OBC_SCENE_SPLINE_H
#define OBC_SCENE_SPLINE_H

#include "scene/terrain.h"

/* Returns the block's sample at or before the start of a patch, on one axis. */
int32_t obc_spline_first_sample(const obc_height_grid *grid, int32_t patch);

/* Returns the height that a patch has at one corner of its cells, counted from its south-west. */
int32_t obc_patch_height_q16(const obc_height_block *block, const obc_height_grid *grid,
                             obc_point index, obc_point corner);

/* Gives the patch those heights around all its wanted cells, and marks its rows with voids. */
void obc_spline_refine(obc_patch *patch, const obc_height_block *block,
                       const obc_height_grid *grid);

#endif
