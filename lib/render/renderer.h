/* The state that the stages of a frame share. It needs no initialising. */
#ifndef OBC_RENDER_RENDERER_H
#define OBC_RENDER_RENDERER_H

#include "obc/render.h"
#include "render/brush.h"
#include "render/label_layout.h"
#include "render/label_room.h"
#include "render/store.h"
#include "scene/contours.h"
#include "scene/shading.h"

/* A listener is told of each label that is drawn, once in a frame. It must not use the scene. */
typedef struct obc_label_listener {
    void (*drawn)(void *context, const obc_label *label, obc_box box_px);
    void *context;
} obc_label_listener;

/* This tells a label from any other that shows. Two may start at one junction, but not end
 * together. */
typedef struct {
    uint32_t layer;
    obc_point ends[2];
} obc_label_key;

/* A label that has left its place for a route, and waits to learn what else is near. */
typedef struct {
    obc_label_room room;
    obc_box surroundings; /* the ground on which its neighbours have their points */
    obc_label_key key;
} obc_moved_label;

#define OBC_MOVED_LABELS 8 /* at a time; any more take further rounds */

typedef struct {
    obc_moved_label moved[OBC_MOVED_LABELS];
    obc_label label;
    obc_glyph_place places[OBC_MAX_LABEL_GLYPHS];
    obc_box boxes_px[OBC_MAX_LABEL_GLYPHS];
} obc_label_scratch;

typedef struct {
    obc_patch patch;
    union {
        obc_contour_tracer tracer;
        obc_shading shading;
    };
} obc_terrain_scratch;

struct obc_renderer {
    obc_render_stats stats;
    obc_viewport viewport;

    const obc_scene *scene; /* NULL after a refused obc_render_begin */
    obc_scale scale;
    int32_t margin_px;        /* how far the widest stroke reaches from its centre line */
    uint32_t near_limit_udeg; /* a visible box is near if its width plus height is less */
    bool is_streaming;        /* the view is too dense to be held in the store */
    obc_paint_order order;
    uint32_t ground_layers[OBC_MAX_LAYERS / 32]; /* a bit for each that render/ground.h paints */
    obc_store store;
    obc_brush brush;
    union {
        struct {
            obc_point points[OBC_MAX_FEATURE_POINTS];
            uint8_t marks[OBC_MAX_FEATURE_POINTS];
        };
        obc_terrain_scratch terrain;
        struct {
            obc_lettering_memory lettering;
            obc_stretch_scratch stretch;
            union {
                obc_point stretch_subpx[OBC_MAX_STRETCH_POINTS];
                obc_label_scratch labels;
                obc_box text_label_boxes_px[OBC_MAX_TEXT_LABELS];
            };
        };
    };
};

_Static_assert(sizeof(obc_renderer) + 8 <= OBC_RENDERER_BYTES, "the renderer outgrew its RAM");

/* Sets up the brush's canvas, for a frame that has been begun. */
static inline obc_canvas *obc_renderer_use(obc_renderer *renderer, const obc_surface *surface)
{
    const obc_camera *camera = &renderer->viewport.camera;
    obc_canvas *canvas = &renderer->brush.canvas;
    obc_canvas_init(canvas, surface, camera->width_px, camera->height_px);
    canvas->ground = renderer->scene->background;
    if (renderer->viewport.is_mercator)
        obc_canvas_widen_guard(canvas);
    return canvas;
}

#endif
