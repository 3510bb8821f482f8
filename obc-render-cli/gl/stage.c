#include "gl/stage.h"

bool stage_open(stage *place, obc_frame_context *context, void (*redraw)(void *data),
                GError **error)
{
    *place = (stage){.context = context, .theme = -1};
    obc_gl_settings settings;
    obc_gl_message message;
    place->engine =
        obc_gl_settings_init(&settings, &message) ? obc_gl_new(&settings, &message) : NULL;
    if (!place->engine)
        return obc_fail(error, "%s", message.text);
    place->reader = obc_map_file_reopen(context->file, error);
    if (place->reader)
        place->map = obc_gl_map_new(place->engine, place->reader->scene, redraw, NULL);
    return place->map != NULL;
}

void stage_close(stage *place)
{
    overlay_sheet_clear(&place->sheet);
    g_clear_pointer(&place->map, obc_gl_map_free);
    g_clear_pointer(&place->engine, obc_gl_free);
    g_clear_pointer(&place->reader, obc_map_file_close);
}

bool stage_begin(stage *place, const obc_frame_spec *spec, obc_camera camera, bool waits,
                 GError **error)
{
    obc_frame_context *context = place->context;
    const obc_scene *scene = context->file->scene;
    place->overlay = obc_frame_begin(context, spec, false);
    if (place->theme != spec->theme)
        obc_gl_map_restyle(place->map, scene);
    place->theme = spec->theme;

    place->view = (obc_gl_view){camera, spec->is_moving, place->overlay.shows_labels};
    obc_status status = obc_gl_map_update(place->map, &place->view);
    if (waits) {
        obc_gl_map_wait(place->map);
        status = obc_gl_map_update(place->map, &place->view);
    }
    if (status != OBC_OK)
        return obc_fail(error,
                        "%s: the OpenGL driver has no room for this view; try a smaller frame",
                        context->file->path);

    overlay_sheet_begin(&place->sheet, &context->renderer, scene, camera,
                        !spec->is_moving && obc_gl_supersample(place->engine) > 1);
    const obc_gl_stats *built = obc_gl_map_stats(place->map);
    context->renderer.stats = (obc_render_stats){.lod = built->lod,
                                                 .features_drawn = built->features,
                                                 .points_drawn = built->points,
                                                 .labels_drawn = built->labels,
                                                 .faults = built->faults};
    return true;
}

void stage_draw(stage *place, obc_box tile_px)
{
    const obc_gl_target target = {.corner_px = tile_px.min};
    obc_gl_map_draw(place->map, OBC_GL_BASE, &target);
    overlay_sheet_draw(&place->sheet, &place->overlay, OBC_OVERLAY_LINES, tile_px);
    obc_gl_map_draw(place->map, OBC_GL_TEXT, &target);
    overlay_sheet_draw(&place->sheet, &place->overlay, OBC_OVERLAY_MARKERS, tile_px);
}
