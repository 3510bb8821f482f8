/* The state that all the maps in one context share. Call these functions only between obc_gl_enter
 * and obc_gl_leave. */
#ifndef OBC_GPU_ENGINE_H
#define OBC_GPU_ENGINE_H

#include <glib.h>

#include "gpu/atlas.h"
#include "gpu/programs.h"
#include "host/os/vec.h"

struct obc_gl {
    obc_gl_settings settings; /* with the default supersampling filled in */
    obc_gl_driver driver;
    bool merges_draws; /* a test turns this off, to show that merging changes no pixel */
    obc_gl_program programs[OBC_GL_PROGRAM_COUNT];
    obc_gl_atlas *atlas;
    VEC(GLuint) pages;
    GLuint patterns;

    /* This is the square target for supersampling, which is made when it is first needed. */
    GLuint framebuffer;
    GLuint color_texture;
    GLuint depth_buffer;
    int32_t side_px;
    int32_t most_side_px;
};

/* Reports a line, if the settings ask for that. */
void obc_gl_log(const obc_gl *engine, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fills the viewport. Unlike glClear, this minds the stencil. */
void obc_gl_cover(const obc_gl *engine, const uint8_t rgb[3]);

/* The format is GL_RGBA or GL_ALPHA. The new texture is left bound. */
GLuint obc_gl_new_texture(GLint filter, GLenum format, int32_t width_px, int32_t height_px,
                          const uint8_t *texels);

/* Brings the atlas's pages up to date, and returns how many bytes it uploaded. */
uint64_t obc_gl_upload_atlas(obc_gl *engine);

/* Binds the supersampling target, and grows it as near to `wanted_px` a side as it can. Returns
 * false if the driver cannot provide one. */
bool obc_gl_bind_target(obc_gl *engine, int32_t wanted_px);

/* Shrinks the target's lower left part into the viewport. `corner_px` is the viewport's corner in
 * the framebuffer. */
void obc_gl_shrink_target(const obc_gl *engine, obc_point corner_px);

#endif
