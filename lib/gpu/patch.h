/* A patch is the part of a view that the host's stencil gave to a map. The text pass shows the
 * labels whose anchors lie in it, whole, and no others. Call these functions only between
 * obc_gl_enter and obc_gl_leave. */
#ifndef OBC_GPU_PATCH_H
#define OBC_GPU_PATCH_H

#include "gpu/engine.h"

/* It is all zero while there is none. */
typedef struct {
    GLuint texture;
    obc_viewport viewport; /* in which it was read */
} obc_gl_patch;

/* Reads the whole frame, whose lower left corner lies at `corner_px` in the framebuffer. */
void obc_gl_patch_read(obc_gl_patch *patch, const obc_viewport *viewport, obc_point corner_px,
                       uint8_t stencil);
void obc_gl_patch_clear(obc_gl_patch *patch);

/* Sets the sprite program up for a window whose top left corner is at `corner_px` of this view. */
void obc_gl_patch_use(const obc_gl_patch *patch, const obc_gl_program *program,
                      const obc_viewport *viewport, obc_point corner_px);

#endif
