/* Draws single features in one pass of their layer's style. */
#ifndef OBC_RENDER_BRUSH_H
#define OBC_RENDER_BRUSH_H

#include "raster/fill.h"
#include "raster/stroke.h"
#include "render/viewport.h"
#include "scene/paint_order.h"

typedef enum {
    OBC_BRUSH_FILL,
    OBC_BRUSH_OUTLINE,
    OBC_BRUSH_SOLID,
    OBC_BRUSH_DASHED,
    OBC_BRUSH_ARROWS
} obc_brush_kind;

typedef struct {
    obc_canvas canvas;
    obc_brush_kind kind;
    obc_cap cap;
    obc_dash_rhythm rhythm;
    int32_t offset_subpx;
    obc_stencil stencil;
    obc_pen pen;
    obc_fill_scratch fill;
} obc_brush;

/* The canvas must have been set up. */
void obc_brush_load(obc_brush *brush, const obc_scene *scene, uint32_t layer, obc_scale scale,
                    obc_pass pass, int32_t bridge_level);

/* Draws a feature whose points are in subpixels. That cannot be a dashed or offset line, since
 * those are measured on the ground. */
void obc_brush_draw_projected(obc_brush *brush, const obc_geometry *geometry);

/* Draws a feature whose points are in microdegrees, and may overwrite them. */
void obc_brush_draw(obc_brush *brush, const obc_viewport *viewport, obc_geometry *geometry);

#endif
