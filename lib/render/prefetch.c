/* Reading ahead of a moving camera. */
#include "obc/map.h"
#include "render/renderer.h"

/* If a frame read more than this, the camera has jumped or the view fills the cache. Reading ahead
 * helps in neither case. */
enum { CREEPING_BYTES = OBCM_CACHE_BYTES / 8 };

static void pass_over(void *context, const obc_candidate *candidate)
{
    (void)context;
    (void)candidate;
}

static void fetch_symbols(void *context, const obc_label *label)
{
    const obc_scene *scene = ((const obc_renderer *)context)->scene;
    obc_symbol symbol;
    for (uint32_t i = 0; i < label->glyph_count && i < OBC_MAX_LABEL_GLYPHS; i++)
        scene->symbol(scene->source, label->glyphs[i].symbol, &symbol);
    if (label->layer < scene->layer_count && scene->styles[label->layer].icon_px > 0)
        scene->symbol(scene->source, scene->styles[label->layer].icon, &symbol);
}

static obc_point camera_on_screen(const obc_viewport *view, const obc_camera *camera)
{
    return obc_viewport_to_screen_near(
        view, (obc_point){(int32_t)(camera->lon_ndeg / 1000), (int32_t)(camera->lat_ndeg / 1000)});
}

void obc_render_read_ahead(obc_renderer *renderer, const obc_camera *previous, uint64_t bytes_read)
{
    if (!renderer || !renderer->scene || !previous || bytes_read == 0 ||
        bytes_read > CREEPING_BYTES)
        return;
    const obc_scene *scene = renderer->scene;
    const obc_viewport *view = &renderer->viewport;
    const obc_point before = camera_on_screen(view, previous);
    const obc_point here = camera_on_screen(view, &view->camera);
    const obc_box frame = {{0, 0},
                           {view->camera.width_px * OBC_SUBPX, view->camera.height_px * OBC_SUBPX}};
    const int32_t reach = obc_max(frame.max.x, frame.max.y) / 4;
    const uint32_t moved =
        obc_hypot(obc_separation(before.x, here.x), obc_separation(before.y, here.y));
    if (moved == 0 || moved > (uint32_t)reach / 2)
        return;

    const obc_point step = obc_point_between(
        (obc_point){0, 0}, (obc_point){here.x - before.x, here.y - before.y}, reach, moved);
    const obc_box swept = obc_box_add(obc_box_add(frame, step),
                                      (obc_point){frame.max.x + step.x, frame.max.y + step.y});
    const obc_region region =
        obc_viewport_region(view, obc_box_grow(swept, renderer->margin_px * OBC_SUBPX));
    obc_faults ignored = {0};
    scene->visit(scene->source, &(obc_query){renderer->stats.lod, region, pass_over, NULL},
                 &ignored);
    if (scene->visit_labels)
        scene->visit_labels(scene->source,
                            &(obc_label_query){renderer->stats.lod, region,
                                               obc_scale_code(renderer->scale),
                                               &renderer->labels.label, fetch_symbols, renderer, 0},
                            &ignored);
}
