/* The device's own overlays, painted on a clear sheet and laid over an OpenGL frame. */
#ifndef OBC_RENDER_CLI_GL_OVERLAY_SHEET_H
#define OBC_RENDER_CLI_GL_OVERLAY_SHEET_H

#include <glib.h>

#include "gpu/gl_state.h"
#include "host/os/vec.h"
#include "render/overlay.h"

/* All zero at first. */
typedef struct {
    obc_scene blank;
    obc_renderer *renderer;
    int32_t factor; /* its pixels to one of the frame's */
    GLuint texture;
    VEC(uint32_t) texels; /* clear, except while a part is being painted */
    obc_box area_px;
    obc_box inked_px;
} overlay_sheet;

/* Starts the renderer on a frame with nothing but the scene's inks. */
void overlay_sheet_begin(overlay_sheet *sheet, obc_renderer *renderer, const obc_scene *scene,
                         obc_camera camera, bool is_smooth);

/* The viewport shows `tile_px` of the frame. */
void overlay_sheet_draw(overlay_sheet *sheet, const obc_overlay *overlay, obc_overlay_part part,
                        obc_box tile_px);

void overlay_sheet_clear(overlay_sheet *sheet);

#endif
