/* Turns labels into quads for their icons, shields and glyphs. */
#ifndef OBC_GPU_SPRITES_H
#define OBC_GPU_SPRITES_H

#include "gpu/atlas.h"
#include "gpu/mesh.h"

/* Adds the quads and ranges of the labels in the region, for the mesh's plan and styles. */
void obc_gl_add_labels(obc_gl_mesh *mesh, obc_gl_atlas *atlas, const obc_region *region,
                       double margin_udeg);

#endif
