/* The map renderer: a scene and a camera in, pixels out, in fixed memory. */
#ifndef OBC_RENDER_RENDERER_H
#define OBC_RENDER_RENDERER_H

#include "render/brush.h"
#include "render/label_layout.h"
#include "render/store.h"

typedef enum {
    /* At most two walks of the map. What does not fit is dropped, least important first. */
    OBC_MODE_BUDGET,
    /* Nothing is dropped. A view that does not fit takes several walks for each surface. */
    OBC_MODE_COMPLETE,
} obc_render_mode;

typedef struct {
    uint32_t lod;
    uint32_t features_drawn;
    uint32_t features_dropped; /* for lack of room in the frame's budget */
    uint32_t points_drawn;
    uint32_t walks; /* visits to the scene */
    uint32_t labels_drawn;
    obc_faults faults;
    obc_faults route_faults; /* of an overlay's routes, rather than of the scene */
} obc_render_stats;

/* Is told of each label that is drawn, once in a frame. It must not use the scene. */
typedef struct {
    void (*drawn)(void *context, const obc_label *label, obc_box box_px); /* may be NULL */
    void *context;
} obc_label_listener;

typedef struct {
    obc_label label;
    obc_glyph_place places[OBC_MAX_LABEL_GLYPHS];
    obc_box boxes_px[OBC_MAX_LABEL_GLYPHS];
    obc_lettering sheet;
} obc_label_scratch;

/* About 120 KiB, and needs no initialising. Callers read `stats` and `viewport` after
 * obc_render_begin; the rest is private. */
typedef struct {
    obc_render_stats stats;
    obc_viewport viewport;

    const obc_scene *scene; /* NULL after a refused obc_render_begin */
    obc_scale scale;
    int32_t margin_px; /* how far the widest stroke reaches from its centre line */
    bool is_streaming; /* the view is too dense to be held in the store */
    obc_paint_order order;
    obc_store store;
    obc_brush brush;
    union {
        struct {
            obc_point points[OBC_MAX_FEATURE_POINTS];
            uint8_t marks[OBC_MAX_FEATURE_POINTS];
        };
        obc_label_scratch labels;
    };
} obc_renderer;

_Static_assert(sizeof(obc_renderer) <= OBC_MAX_RENDERER_BYTES, "the renderer outgrew its RAM");

/* Starts a frame and collects its features. The scene must stay as it is until the last
 * obc_render_draw.
 *
 * Here and below, OBC_ERR_ARGUMENT means that nothing was done. Any other error is the gravest of
 * the frame's faults so far: what could not be read is left out, and the rest is drawn. */
obc_status obc_render_begin(obc_renderer *renderer, const obc_scene *scene,
                            const obc_camera *camera, obc_render_mode mode);

/* Paints every pixel of the frame that the surface covers. Call it once for a framebuffer, or once
 * for each band or tile, in any order. Labels lie over a route, and so come with obc_overlay_draw.
 */
obc_status obc_render_draw(obc_renderer *renderer, const obc_surface *surface);

/* A whole frame with its labels, and nothing over it. */
obc_status obc_render(obc_renderer *renderer, const obc_scene *scene, const obc_camera *camera,
                      obc_render_mode mode, const obc_surface *surface);

#endif
