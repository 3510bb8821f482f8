/* Builds a scene's mesh. It calls no OpenGL, and so runs on any thread. */
#ifndef OBC_GPU_BUILD_H
#define OBC_GPU_BUILD_H

#include <stdatomic.h>

#include "gpu/atlas.h"
#include "gpu/mesh.h"

/* Features beyond this many points are counted as capacity drops. There is a limit because each
 * point can take 300 bytes of buffers. */
#define OBC_GL_MAX_POINTS (4 << 20)

typedef struct obc_gl_builder obc_gl_builder;

obc_gl_builder *obc_gl_builder_new(obc_gl_atlas *atlas);
void obc_gl_builder_free(obc_gl_builder *builder);

/* Fills the mesh, reusing the memory of its buffers. On entry its layout must hold only the plan
 * and the styles. Once `is_cancelled` is set, this returns soon, and the mesh must not be used. */
void obc_gl_build(obc_gl_builder *builder, obc_gl_mesh *mesh, const atomic_bool *is_cancelled);

#endif
