#include "render/prefetch.h"

#include "obc/map.h"

/* A frame that read more than this has jumped, or its view does not leave room in the cache. */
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

void obc_prefetch_ahead(obc_prefetch *prefetch, obc_renderer *renderer, uint64_t frame_bytes_read)
{
    const obc_scene *scene = renderer->scene;
    const obc_viewport *view = &renderer->viewport;
    if (!scene)
        return;
    const obc_point here_udeg = {(int32_t)(view->camera.lon_ndeg / 1000),
                                 (int32_t)(view->camera.lat_ndeg / 1000)};
    const obc_point before = obc_viewport_to_screen(view, prefetch->last_udeg);
    const obc_point here = obc_viewport_to_screen(view, here_udeg);
    prefetch->last_udeg = here_udeg;

    const obc_box frame = {{0, 0},
                           {view->camera.width_px * OBC_SUBPX, view->camera.height_px * OBC_SUBPX}};
    const int32_t reach = obc_max(frame.max.x, frame.max.y) / 4;
    const uint32_t moved =
        obc_hypot(obc_separation(before.x, here.x), obc_separation(before.y, here.y));
    if (frame_bytes_read == 0 || frame_bytes_read > CREEPING_BYTES || moved == 0 ||
        moved > (uint32_t)reach / 2)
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
                                               &renderer->labels.label, fetch_symbols, renderer},
                            &ignored);
}
