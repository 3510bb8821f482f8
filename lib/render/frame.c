/* Takes a frame through its stages. These are the functions of obc/render.h. */
#include "base/ground.h"
#include "base/memory.h"
#include "render/collect.h"
#include "render/ground.h"
#include "render/labels.h"
#include "render/paint.h"
#include "render/select.h"
#include "render/sprites.h"

static int32_t furthest_reach_px(const obc_scene *scene, obc_scale scale)
{
    int32_t reach_px = obc_scale_px(scale, 1);
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        const obc_style *style = &scene->styles[layer];
        if (style->kind == OBC_LINE && !style->is_label_only)
            reach_px = obc_max(reach_px, obc_style_reach_px(style, scale));
    }
    return reach_px;
}

obc_status obc_render_begin(obc_renderer *renderer, const obc_scene *scene,
                            const obc_camera *camera, obc_render_mode mode)
{
    if (!renderer)
        return OBC_ERR_ARGUMENT;
    renderer->scene = NULL;
    renderer->stats = (obc_render_stats){0};
    if (!obc_scene_is_valid(scene) || !camera || mode > OBC_MODE_COMPLETE ||
        obc_viewport_init(&renderer->viewport, camera, obc_box_centre(scene->bounds).x) != OBC_OK)
        return OBC_ERR_ARGUMENT;

    renderer->scene = scene;
    renderer->scale = obc_scale_at(camera->mpp * camera->pixel_ratio);
    renderer->scale.ratio_q8 = (int32_t)(camera->pixel_ratio * 256.0F);
    renderer->stats.lod = obc_scene_pick_lod(scene, renderer->scale.mpp);
    renderer->margin_px = furthest_reach_px(scene, renderer->scale);
    obc_paint_order_plan(&renderer->order, scene, renderer->scale.mpp);
    obc_collect_frame(renderer, mode);
    obc_ground_plan(renderer);
    return obc_faults_status(&renderer->stats.faults);
}

/* Each round finishes at least one key, so the number of walks is bounded by the style and not by
 * the density of the view. */
static void stream(obc_renderer *renderer)
{
    uint32_t *read_failures = &renderer->stats.faults.read_failures;
    const uint32_t earlier_failures = *read_failures;
    *read_failures = 0;
    for (obc_paint_key direct = 0; direct != OBC_NO_CUTOFF;) {
        const obc_paint_key cutoff = obc_collect_round(renderer, direct);
        obc_paint_store(renderer, direct, cutoff);
        direct = cutoff;
    }
    /* After a failed read, a road could have its casing from one round and lack its fill from
     * another. So the surface is drawn again from a single walk, whose features are at least
     * whole. */
    if (*read_failures > 0) {
        renderer->stats.features_drawn = renderer->stats.points_drawn = 0;
        obc_collect_frame(renderer, OBC_MODE_BUDGET);
        obc_canvas_set_tint(&renderer->brush.canvas, renderer->scene->background);
        obc_canvas_clear(&renderer->brush.canvas);
    }
    *read_failures += earlier_failures;
}

obc_status obc_render_draw(obc_renderer *renderer, const obc_surface *surface)
{
    if (!renderer || !renderer->scene || !obc_surface_is_valid(surface))
        return OBC_ERR_ARGUMENT;

    const obc_camera *camera = &renderer->viewport.camera;
    if (surface->left_px < camera->width_px && surface->top_px < camera->height_px) {
        obc_canvas *canvas = obc_renderer_use(renderer, surface);
        obc_canvas_set_tint(canvas, renderer->scene->background);
        obc_canvas_clear(canvas);
        if (renderer->is_streaming)
            stream(renderer);
        if (!renderer->is_streaming)
            obc_paint_store(renderer, 0, OBC_NO_CUTOFF);
        obc_sprites_draw(renderer);
    }
    return obc_faults_status(&renderer->stats.faults);
}

obc_status obc_render(obc_renderer *renderer, const obc_scene *scene, const obc_camera *camera,
                      obc_render_mode mode, const obc_surface *surface)
{
    if (obc_render_begin(renderer, scene, camera, mode) == OBC_ERR_ARGUMENT ||
        obc_render_draw(renderer, surface) == OBC_ERR_ARGUMENT)
        return OBC_ERR_ARGUMENT;
    obc_renderer_use(renderer, surface);
    obc_labels_draw(renderer, &(obc_label_options){0});
    return obc_faults_status(&renderer->stats.faults);
}

obc_renderer *obc_renderer_in(void *memory, size_t size_bytes)
{
    return obc_place_in(memory, size_bytes, OBC_RENDERER_BYTES, offsetof(obc_renderer, order));
}

const obc_render_stats *obc_frame_stats(const obc_renderer *renderer)
{
    static const obc_render_stats none;
    return renderer ? &renderer->stats : &none;
}

static bool has_viewport(const obc_renderer *renderer)
{
    return renderer && renderer->viewport.camera.width_px > 0;
}

obc_point obc_frame_pixel_at(const obc_renderer *renderer, obc_point position_udeg)
{
    if (!has_viewport(renderer))
        return (obc_point){0, 0};
    const obc_point at = obc_viewport_to_screen_near(&renderer->viewport, position_udeg);
    return (obc_point){at.x >> OBC_SUBPX_BITS, at.y >> OBC_SUBPX_BITS};
}

obc_point obc_frame_position_at(const obc_renderer *renderer, obc_point pixel_px)
{
    if (!has_viewport(renderer))
        return (obc_point){0, 0};
    const int32_t most_px = 2 * OBC_MAX_FRAME_SIDE_PX;
    const obc_point at = obc_viewport_to_ground(
        &renderer->viewport,
        (obc_point){obc_centre_subpx(obc_clamp(pixel_px.x, -most_px, most_px)),
                    obc_centre_subpx(obc_clamp(pixel_px.y, -most_px, most_px))});
    return (obc_point){obc_longitude_near(at.x, 0), at.y};
}
