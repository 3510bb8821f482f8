/* Puts a frame together in the current context, from the GPU engine's two passes and the overlays
 * that go between and over them. */
#ifndef OBC_RENDER_CLI_GL_COMPOSITOR_H
#define OBC_RENDER_CLI_GL_COMPOSITOR_H

#include "gl/overlay_sheet.h"
#include "gpu/gpu.h"
#include "host/frames/frame_context.h"

typedef struct {
    /* This is not owned. It has the themes, the routes and the frame's counts. */
    obc_frame_context *context;
    obc_map_file *reader; /* the engine's thread needs a reader of its own */
    obc_chart *chart;     /* over that reader, if the context has one */
    obc_gl *engine;
    obc_gl_map *map;
    int64_t theme; /* the one that the engine has, or -1 at first */
    obc_gl_view view;
    obc_overlay overlay;
    overlay_sheet sheet;
} gl_compositor;

/* `redraw` is passed to obc_gl_map_new. The caller must close the compositor even if this fails. */
bool compositor_open(gl_compositor *compositor, obc_frame_context *context,
                     void (*redraw)(void *data), GError **error);
void compositor_close(gl_compositor *compositor);

/* Begins a frame. If `waits` is set, it also waits for any scene that the frame needs. */
bool compositor_begin(gl_compositor *compositor, const obc_frame_spec *spec, obc_camera camera,
                      bool waits, GError **error);

/* Draws the part of the frame that `tile_px` gives into the viewport. */
void compositor_draw(gl_compositor *compositor, obc_box tile_px);

#endif
