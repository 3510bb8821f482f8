/* The atlas holds the pictures of glyphs and icons. They are looked up by their content, so maps
 * share them. An icon has a picture for each pair of colours and each size. Any thread may add to
 * the atlas. */
#ifndef OBC_GPU_ATLAS_H
#define OBC_GPU_ATLAS_H

#include "scene/label.h"
#include "scene/portrayal.h"

#define OBC_GL_PAGE_PX 1024

typedef struct obc_gl_atlas obc_gl_atlas;

typedef struct {
    uint32_t page;
    obc_point corner; /* its top left texel in the page */
    /* The box is relative to the anchor, in texels with y down. Its right and bottom are
     * exclusive. */
    obc_box box;
} obc_gl_cell;

obc_gl_atlas *obc_gl_atlas_new(void);
void obc_gl_atlas_free(obc_gl_atlas *atlas);

obc_gl_cell obc_gl_atlas_glyph(obc_gl_atlas *atlas, const obc_outline *glyph);
obc_gl_cell obc_gl_atlas_icon(obc_gl_atlas *atlas, const obc_symbol *icon, const obc_style *style,
                              float ratio);

obc_gl_cell obc_gl_atlas_picture(obc_gl_atlas *atlas, const obc_sprite_picture *picture);

typedef enum { OBC_GL_ALPHA_BYTES = 1, OBC_GL_RGBA_BYTES = 4 } obc_gl_texel_size;

/* The rows run from the top. A picture is premultiplied RGBA, and a glyph's distance field is alpha
 * alone. */
typedef void (*obc_gl_take_cell)(void *context, obc_gl_cell cell, const uint8_t *texels,
                                 obc_gl_texel_size texel_size);

/* Hands over the cells that are new since the last call. */
void obc_gl_atlas_drain(obc_gl_atlas *atlas, obc_gl_take_cell take, void *context);

#endif
