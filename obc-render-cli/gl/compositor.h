/* Frames drawn by the GPU engine in the current context, with their overlays between its passes. */
#ifndef OBC_RENDER_CLI_GL_COMPOSITOR_H
#define OBC_RENDER_CLI_GL_COMPOSITOR_H

#include "gl/overlay_sheet.h"
#include "gpu/gpu.h"
#include "host/frames/frame_context.h"

typedef struct {
    obc_frame_context
        *context;         /* not owned; it has the themes, the routes and the frame's counts */
    obc_map_file *reader; /* the engine's own */
    obc_gl *engine;
    obc_gl_map *map;
    int64_t theme; /* that the engine has; -1 at first */
    obc_gl_view view;
    obc_overlay overlay;
    overlay_sheet sheet;
} gl_compositor;

/* `redraw` is as for obc_gl_map_new. After a failure too, the compositor is to be closed. */
bool compositor_open(gl_compositor *compositor, obc_frame_context *context,
                     void (*redraw)(void *data), GError **error);
void compositor_close(gl_compositor *compositor);

/* Begins a frame. With `waits`, that includes any scene that it needs. */
bool compositor_begin(gl_compositor *compositor, const obc_frame_spec *spec, obc_camera camera,
                      bool waits, GError **error);

/* The viewport shows this part of the frame. */
void compositor_draw(gl_compositor *compositor, obc_box tile_px);

#endif
