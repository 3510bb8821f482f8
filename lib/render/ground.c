#include "render/ground.h"

#include "render/collect.h"
#include "render/relief.h"
#include "scene/patch_walk.h"
#include "scene/wrap.h"

/* A sample of the shading serves pixels up to this far away. */
enum { SHADING_MARGIN_PX = 4 };

#define NO_LAYER UINT32_MAX

static obc_region region_of(const obc_renderer *renderer, obc_box box_px, int32_t margin_px)
{
    const obc_box wider = obc_box_grow(box_px, margin_px);
    return obc_viewport_region(&renderer->viewport,
                               (obc_box){{wider.min.x * OBC_SUBPX, wider.min.y * OBC_SUBPX},
                                         {wider.max.x * OBC_SUBPX, wider.max.y * OBC_SUBPX}});
}

static obc_box frame_udeg(const obc_renderer *renderer)
{
    const obc_camera *camera = &renderer->viewport.camera;
    return region_of(renderer, (obc_box){{0, 0}, {camera->width_px, camera->height_px}}, 1).box;
}

static void show(obc_renderer *renderer, uint32_t layer)
{
    if (!obc_style_is_hidden(&renderer->scene->styles[layer],
                             renderer->viewport.camera.hidden_categories))
        renderer->ground_layers[layer / 32] |= 1U << layer % 32;
}

void obc_ground_plan(obc_renderer *renderer)
{
    const obc_scene *scene = renderer->scene;
    __builtin_memset(renderer->ground_layers, 0, sizeof renderer->ground_layers);
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        if (obc_style_marks_no_data(&scene->styles[layer]) &&
            !obc_box_covers(scene->bounds, frame_udeg(renderer)))
            show(renderer, layer);
    }
    obc_terrain_layer found;
    for (uint32_t i = 0;
         obc_terrain_next_layer(scene, renderer->stats.lod, &i, &found, &renderer->stats.faults);) {
        if (scene->styles[found.layer].kind == OBC_LINE || !renderer->viewport.camera.hides_relief)
            show(renderer, found.layer);
    }
}

static bool find_layer(obc_renderer *renderer, uint32_t layer, obc_terrain_layer *found)
{
    for (uint32_t i = 0; obc_terrain_next_layer(renderer->scene, renderer->stats.lod, &i, found,
                                                &renderer->stats.faults);) {
        if (found->layer == layer)
            return true;
    }
    return false;
}

static bool start_walk(const obc_renderer *renderer, obc_patch_walk *walk,
                       const obc_terrain_layer *layer, int32_t margin_px)
{
    const obc_canvas *canvas = &renderer->brush.canvas;
    const obc_region region = region_of(
        renderer,
        (obc_box){{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}},
        margin_px);
    obc_height_grid grid;
    if (!obc_height_grid_for(renderer->scene, obc_scale_code(renderer->scale), &grid))
        return false;
    obc_patch_walk_start(walk, renderer->scene, grid, layer, &region);
    return true;
}

static void paint_relief(obc_renderer *renderer, const obc_terrain_layer *layer)
{
    obc_terrain_scratch *scratch = &renderer->terrain;
    const obc_style *style = &renderer->scene->styles[layer->layer];
    obc_patch_walk walk;
    if (!start_walk(renderer, &walk, layer, SHADING_MARGIN_PX))
        return;
    const obc_grid_mapping mapping = obc_grid_mapping_for(&renderer->viewport, &walk.grid);
    while (obc_patch_walk_next(&walk, &scratch->patch, &renderer->stats.faults)) {
        if (obc_shade_patch(&scratch->shading, &scratch->patch, &walk.grid, style))
            obc_relief_paint(&renderer->brush.canvas, &renderer->viewport, &mapping,
                             &scratch->patch, &scratch->shading, style);
    }
}

static bool is_plain_contour(const obc_renderer *renderer, uint32_t layer)
{
    const obc_style *style = &renderer->scene->styles[layer];
    return obc_ground_has(renderer, layer) && style->kind == OBC_LINE && !style->is_dashed &&
           !style->has_color2 && style->offset_stop_count == 0;
}

/* Most styles have thin contours and index contours, painted one after the other. Such a pair
 * shares one pass over the heights, at the first one's step. Returns the other of the pair, or
 * NO_LAYER. */
static uint32_t partner_of(const obc_renderer *renderer, uint32_t layer, bool *is_first)
{
    const obc_paint_order *order = &renderer->order;
    uint32_t waiting = NO_LAYER;
    for (uint32_t step = 0; step < order->step_count; step++) {
        const uint32_t own = order->step_layers[step];
        if (!is_plain_contour(renderer, own))
            continue;
        if (waiting == NO_LAYER ||
            renderer->scene->styles[waiting].z != renderer->scene->styles[own].z) {
            waiting = own;
            continue;
        }
        *is_first = layer == waiting;
        if (layer == waiting || layer == own)
            return *is_first ? own : waiting;
        waiting = NO_LAYER;
    }
    return NO_LAYER;
}

/* Returns false if the two have a contour in common, which would have to be drawn twice. */
static bool unite(obc_terrain_layer *layer, const obc_terrain_layer *other)
{
    uint32_t common = 0;
    for (uint32_t i = 0; i < sizeof layer->contours; i++) {
        common |= layer->contours[i] & other->contours[i];
        layer->contours[i] |= other->contours[i];
    }
    return common == 0;
}

static void paint_contours(obc_renderer *renderer, const obc_terrain_layer *layer, obc_pass pass)
{
    const obc_style *styles = renderer->scene->styles;
    obc_terrain_scratch *scratch = &renderer->terrain;
    obc_terrain_layer pair[2] = {*layer, {.layer = layer->layer}};
    obc_terrain_layer both = *layer;
    bool is_first = true;
    const uint32_t partner = partner_of(renderer, layer->layer, &is_first);
    if (partner != NO_LAYER && find_layer(renderer, partner, &pair[1])) {
        if (!unite(&both, &pair[1])) {
            both = *layer;
            pair[1] = (obc_terrain_layer){.layer = layer->layer};
        } else if (!is_first) {
            return;
        }
    }
    obc_patch_walk walk;
    if (!start_walk(renderer, &walk, &both,
                    obc_max(obc_style_reach_px(&styles[layer->layer], renderer->scale),
                            obc_style_reach_px(&styles[pair[1].layer], renderer->scale))))
        return;
    uint32_t loaded = layer->layer;
    while (obc_patch_walk_next(&walk, &scratch->patch, &renderer->stats.faults)) {
        const bool is_near =
            !renderer->viewport.is_mercator &&
            obc_is_near(renderer, &styles[layer->layer], obc_box_grow(scratch->patch.box_udeg, 1));
        obc_contours_start(&scratch->tracer, &walk, &scratch->patch);
        for (obc_geometry line; obc_contours_next(&scratch->tracer, &line);) {
            const uint32_t own =
                pair[obc_draws_contour(&pair[1], scratch->tracer.number, INT32_MIN)].layer;
            if (own != loaded)
                obc_brush_load(&renderer->brush, renderer->scene, loaded = own, renderer->scale,
                               pass, 0);
            if (is_near && renderer->brush.kind == OBC_BRUSH_SOLID) {
                obc_store_project(&renderer->store, &line);
                obc_brush_draw_projected(&renderer->brush, &line);
            } else {
                obc_brush_draw(&renderer->brush, &renderer->viewport, &line);
            }
        }
    }
}

void obc_ground_paint(obc_renderer *renderer, uint32_t layer, obc_pass pass)
{
    const obc_scene *scene = renderer->scene;
    if (scene->styles[layer].kind != OBC_LINE && pass != OBC_PASS_MAIN)
        return;
    if (obc_style_marks_no_data(&scene->styles[layer])) {
        obc_geometry outside = obc_renderer_scratch(renderer);
        obc_scene_outside(scene, frame_udeg(renderer), &outside);
        obc_brush_draw(&renderer->brush, &renderer->viewport, &outside);
        return;
    }
    obc_terrain_layer found;
    if (!find_layer(renderer, layer, &found))
        return;
    if (scene->styles[layer].kind == OBC_LINE)
        paint_contours(renderer, &found, pass);
    else
        paint_relief(renderer, &found);
}
