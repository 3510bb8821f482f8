/* Paints the device's own overlays on a transparent sheet, and lays that over an OpenGL frame. */
#ifndef OBC_RENDER_CLI_GL_OVERLAY_SHEET_H
#define OBC_RENDER_CLI_GL_OVERLAY_SHEET_H

#include <glib.h>

#include "gpu/gl_state.h"
#include "host/os/vec.h"
#include "render/overlay.h"

/* A sheet starts as all zero. */
typedef struct {
    obc_scene blank;
    obc_renderer *renderer;
    int32_t factor; /* the sheet's pixels for each of the frame's */
    GLuint texture;
    VEC(uint32_t) texels; /* transparent, except while a part is being painted */
    obc_box area_px;
    obc_box inked_px;
} overlay_sheet;

/* Starts the renderer on a frame that has the scene's overlay colours, and perhaps its labels, but
 * none of its features. */
void overlay_sheet_begin(overlay_sheet *sheet, obc_renderer *renderer, const obc_scene *scene,
                         obc_camera camera, bool is_smooth, bool has_labels);

/* Draws a set of obc_overlay_part. `tile_px` is the part of the frame that the viewport shows. */
void overlay_sheet_draw(overlay_sheet *sheet, const obc_overlay *overlay, uint32_t parts,
                        obc_box tile_px);

void overlay_sheet_clear(overlay_sheet *sheet);

#endif
