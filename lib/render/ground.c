#include "render/ground.h"

#include "render/collect.h"
#include "render/relief.h"

/* A sample of the shading serves pixels up to this far away. */
enum { SHADING_MARGIN_PX = 4 };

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

static void paint_terrain(obc_renderer *renderer, const obc_terrain_layer *layer)
{
    obc_terrain_scratch *scratch = &renderer->terrain;
    const obc_canvas *canvas = &renderer->brush.canvas;
    const obc_style *style = &renderer->scene->styles[layer->layer];
    obc_height_grid grid;
    if (!obc_height_grid_for(renderer->scene, obc_scale_code(renderer->scale), &grid))
        return;
    const obc_region region = region_of(
        renderer,
        (obc_box){{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}},
        style->kind == OBC_LINE ? obc_style_reach_px(style, renderer->scale) : SHADING_MARGIN_PX);
    const obc_grid_mapping mapping = obc_grid_mapping_for(&renderer->viewport, &grid);
    obc_patch_walk walk;
    obc_patch_walk_start(&walk, renderer->scene, grid, layer, &region);
    while (obc_patch_walk_next(&walk, &scratch->patch, &renderer->stats.faults)) {
        if (style->kind == OBC_LINE) {
            obc_contours_start(&scratch->tracer, &walk, &scratch->patch);
            for (obc_geometry line; obc_contours_next(&scratch->tracer, &line);)
                obc_brush_draw(&renderer->brush, &renderer->viewport, &line);
        } else if (obc_shade_patch(&scratch->shading, &scratch->patch, &grid, style)) {
            obc_relief_paint(canvas, &renderer->viewport, &mapping, &scratch->patch,
                             &scratch->shading, style);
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
    for (uint32_t i = 0;
         obc_terrain_next_layer(scene, renderer->stats.lod, &i, &found, &renderer->stats.faults);) {
        if (found.layer == layer) {
            paint_terrain(renderer, &found);
            return;
        }
    }
}
