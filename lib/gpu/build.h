/* Builds a scene's mesh. It calls no OpenGL, and so runs on any thread. */
#ifndef OBC_GPU_BUILD_H
#define OBC_GPU_BUILD_H

#include <stdatomic.h>

#include "gpu/atlas.h"
#include "gpu/mesh.h"

/* Further features are counted as capacity drops. Each point can take 300 bytes of buffers. */
#define OBC_GL_MAX_POINTS (4 << 20)

typedef struct obc_gl_builder obc_gl_builder;

obc_gl_builder *obc_gl_builder_new(obc_gl_atlas *atlas);
void obc_gl_builder_free(obc_gl_builder *builder);

/* Fills the mesh, whose layout has only its plan and styles, and reuses its buffers' memory. Once
 * `is_cancelled` is set, it soon returns with a mesh of no use. */
void obc_gl_build(obc_gl_builder *builder, obc_gl_mesh *mesh, const atomic_bool *is_cancelled);

#endif
