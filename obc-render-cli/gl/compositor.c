#include "gl/compositor.h"

bool compositor_open(gl_compositor *compositor, obc_frame_context *context,
                     void (*redraw)(void *data), GError **error)
{
    *compositor = (gl_compositor){.context = context, .theme = -1};
    obc_gl_settings settings;
    obc_gl_message message;
    compositor->engine =
        obc_gl_settings_init(&settings, &message) ? obc_gl_new(&settings, &message) : NULL;
    if (!compositor->engine)
        return obc_fail(error, "%s", message.text);
    compositor->reader = obc_map_file_reopen(context->file, error);
    if (compositor->reader && context->library)
        compositor->chart = obc_chart_open(compositor->reader, context->library, error);
    if (compositor->reader && !*error)
        compositor->map = obc_gl_map_new(compositor->engine,
                                         compositor->chart ? obc_chart_scene(compositor->chart)
                                                           : compositor->reader->scene,
                                         redraw, NULL);
    return compositor->map != NULL;
}

void compositor_close(gl_compositor *compositor)
{
    overlay_sheet_clear(&compositor->sheet);
    g_clear_pointer(&compositor->map, obc_gl_map_free);
    g_clear_pointer(&compositor->engine, obc_gl_free);
    g_clear_pointer(&compositor->chart, obc_chart_close);
    g_clear_pointer(&compositor->reader, obc_map_file_close);
}

bool compositor_begin(gl_compositor *compositor, const obc_frame_spec *spec, obc_camera camera,
                      bool waits, GError **error)
{
    obc_frame_context *context = compositor->context;
    const obc_scene *scene = context->file->scene;
    compositor->overlay = obc_frame_begin(context, spec, false);
    if (compositor->theme != spec->theme && !compositor->chart)
        obc_gl_map_restyle(compositor->map, scene);
    compositor->theme = spec->theme;

    /* The engine knows nothing of routes, so labels that must avoid one go on the sheet. */
    const bool has_route =
        !compositor->chart && (compositor->overlay.route || compositor->overlay.detour);
    compositor->view =
        (obc_gl_view){camera, spec->is_moving, compositor->overlay.shows_labels && !has_route,
                      obc_frame_spec_chart(spec)};
    obc_status status = obc_gl_map_update(compositor->map, &compositor->view);
    if (waits) {
        obc_gl_map_wait(compositor->map);
        status = obc_gl_map_update(compositor->map, &compositor->view);
    }
    if (status != OBC_OK)
        return obc_fail(error,
                        "%s: the OpenGL driver has no room for this view; try a smaller frame",
                        context->file->path);

    overlay_sheet_begin(&compositor->sheet, &context->renderer, scene, camera,
                        !spec->is_moving && obc_gl_supersample(compositor->engine) > 1, has_route);
    const obc_gl_stats *built = obc_gl_map_stats(compositor->map);
    context->renderer.stats = (obc_render_stats){.lod = built->lod,
                                                 .features_drawn = built->features,
                                                 .points_drawn = built->points,
                                                 .labels_drawn = built->labels,
                                                 .faults = built->faults};
    return true;
}

void compositor_draw(gl_compositor *compositor, obc_box tile_px)
{
    const obc_gl_target target = {.corner_px = tile_px.min};
    obc_gl_map_draw(compositor->map, OBC_GL_BASE, &target);
    overlay_sheet_draw(&compositor->sheet, &compositor->overlay, OBC_OVERLAY_LINES, tile_px);
    obc_gl_map_draw(compositor->map, OBC_GL_TEXT, &target);
    overlay_sheet_draw(&compositor->sheet, &compositor->overlay,
                       OBC_OVERLAY_LABELS | OBC_OVERLAY_MARKERS, tile_px);
}
