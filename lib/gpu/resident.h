/* A scene on the GPU, with its buffers and its draw lists. Call these functions only between
 * obc_gl_enter and obc_gl_leave. */
#ifndef OBC_GPU_RESIDENT_H
#define OBC_GPU_RESIDENT_H

#include "gpu/draw_list.h"
#include "gpu/patch.h"

typedef enum {
    OBC_GL_FILL_BUFFER,
    OBC_GL_INDEX_BUFFER,
    OBC_GL_STROKE_BUFFER,
    OBC_GL_SPRITE_BUFFER,
    OBC_GL_BUFFER_COUNT
} obc_gl_buffer;

/* This is all zero while no scene is loaded. */
typedef struct {
    obc_gl_layout layout;
    GLuint buffers[OBC_GL_BUFFER_COUNT];
    GLuint relief; /* a texture, or 0 */
    obc_gl_range_list lists[OBC_GL_LIST_COUNT];
} obc_gl_resident;

/* Uploads the mesh, and takes over its layout. If the driver has no room, it returns false and
 * leaves no scene loaded. */
bool obc_gl_resident_load(obc_gl_resident *scene, obc_gl_mesh *mesh, bool merges_draws,
                          obc_gl_stats *stats);
void obc_gl_resident_clear(obc_gl_resident *scene);

/* A window is a part of the frame, together with the place where it is drawn. */
typedef struct {
    const obc_gl_view_state *state;
    obc_box box_px;
    obc_point corner_px;       /* its lower left in the framebuffer */
    int32_t factor;            /* the framebuffer's pixels for each of the frame's */
    const obc_gl_patch *patch; /* may be NULL */
} obc_gl_window;

/* This sets the viewport, but leaves the scissor box alone. That must lie within the part. */
void obc_gl_resident_draw(const obc_gl_resident *scene, const obc_gl *engine, obc_gl_list_kind kind,
                          const obc_gl_window *window, obc_box part_px, obc_gl_stats *stats);

#endif
