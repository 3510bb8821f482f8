#include "render/renderer.h"

#include "render/collect.h"
#include "render/paint.h"
#include "render/select.h"

static bool scene_is_valid(const obc_scene *scene)
{
    if (!scene->visit || !scene->decode || scene->lod_count == 0 ||
        scene->layer_count > OBC_MAX_LAYERS)
        return false;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        const obc_style *style = &scene->styles[layer];
        if (style->kind > OBC_POINT || style->priority < 1 || style->priority > OBC_LOWEST_PRIORITY)
            return false;
    }
    return true;
}

static int32_t widest_stroke_px(const obc_scene *scene, obc_scale scale)
{
    int32_t widest_px = 1;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        const obc_style *style = &scene->styles[layer];
        if (style->kind == OBC_LINE)
            widest_px = obc_max(widest_px, obc_style_width_px(style, scale) + OBC_CASING_PX);
    }
    return widest_px;
}

obc_status obc_render_begin(obc_renderer *renderer, const obc_scene *scene,
                            const obc_camera *camera, obc_render_mode mode)
{
    renderer->scene = NULL;
    renderer->stats = (obc_render_stats){0};
    if (!scene_is_valid(scene) || mode > OBC_MODE_COMPLETE ||
        obc_viewport_init(&renderer->viewport, camera, obc_box_centre(scene->bounds).x) != OBC_OK)
        return OBC_ERR_ARGUMENT;

    renderer->scene = scene;
    renderer->stats.lod = obc_scene_pick_lod(scene, camera->mpp);
    renderer->scale = obc_scale_at(camera->mpp);
    renderer->margin_px = widest_stroke_px(scene, renderer->scale) / 2 + 1;
    obc_paint_order_plan(&renderer->order, scene, camera->mpp);
    obc_collect_frame(renderer, mode);
    return obc_faults_status(&renderer->stats.faults);
}

/* Each round finishes at least one key, so the number of walks is bounded by the style and not by
 * the density of the view. */
static void stream(obc_renderer *renderer)
{
    for (obc_paint_key direct = 0; direct != OBC_NO_CUTOFF;) {
        const obc_paint_key cutoff = obc_collect_round(renderer, direct);
        obc_paint_store(renderer, direct, cutoff);
        direct = cutoff;
    }
}

obc_status obc_render_draw(obc_renderer *renderer, const obc_surface *surface)
{
    if (!renderer->scene || !obc_surface_is_valid(surface))
        return OBC_ERR_ARGUMENT;

    const obc_camera *camera = &renderer->viewport.camera;
    if (surface->left_px < camera->width_px && surface->top_px < camera->height_px) {
        obc_canvas *canvas = &renderer->brush.canvas;
        obc_canvas_init(canvas, surface, camera->width_px, camera->height_px);
        obc_canvas_set_color(canvas, renderer->scene->background);
        obc_canvas_clear(canvas);
        if (renderer->is_streaming)
            stream(renderer);
        else
            obc_paint_store(renderer, 0, OBC_NO_CUTOFF);
    }
    return obc_faults_status(&renderer->stats.faults);
}

obc_status obc_render(obc_renderer *renderer, const obc_scene *scene, const obc_camera *camera,
                      obc_render_mode mode, const obc_surface *surface)
{
    const obc_status status = obc_render_begin(renderer, scene, camera, mode);
    return status == OBC_ERR_ARGUMENT ? status : obc_render_draw(renderer, surface);
}
