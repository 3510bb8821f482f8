/* Leaves out the parts of a range that lie outside the pixels being drawn. A scene covers about
 * three views, and a host that pans often asks for only a thin strip of one. */
#ifndef OBC_GPU_CULLING_H
#define OBC_GPU_CULLING_H

#include "gpu/gl_state.h"
#include "gpu/mesh.h"

/* Fills the layout's boxes from the finished buffers. */
void obc_gl_measure_batches(obc_gl_mesh *mesh);

/* This leads from a mesh's positions to the pixels of a window. The matrix is by columns. */
typedef struct {
    GLfloat ground[4];
    GLfloat origin_px[2];
} obc_gl_projection;

/* These are the arguments of glMultiDrawArrays and glMultiDrawElements. */
typedef struct {
    VEC(GLint) firsts;
    VEC(const void *) offsets;
    VEC(GLsizei) counts;
    uint32_t total;
} obc_gl_runs;

void obc_gl_cull(const obc_gl_layout *layout, obc_gl_range range, const obc_gl_projection *to_px,
                 obc_box part_px, obc_gl_runs *runs);
void obc_gl_runs_clear(obc_gl_runs *runs);

#endif
