/* Hill shading as one texture for a whole scene, with a texel for each corner of the grid of
 * heights. */
#ifndef OBC_GPU_RELIEF_H
#define OBC_GPU_RELIEF_H

#include "gpu/mesh.h"
#include "scene/terrain.h"

/* Fills the mesh's texture, and adds a range for each of its parts. */
void obc_gl_add_relief(obc_gl_mesh *mesh, const obc_terrain_layer *layer, const obc_region *region,
                       obc_gl_paint paint);

#endif
