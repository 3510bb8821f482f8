#include "painter.h"

bool painter_draw(painter *worker, const paint_source *source, const obc_frame_spec *spec,
                  obc_png_target png, obc_frame_record *frame)
{
    const obc_script_options *options = &source->options->frames;
    if (!worker->context && (worker->context = obc_frame_context_new(
                                 source->map, options->stats_path != NULL, &worker->error)))
        obc_frame_context_use_library(worker->context, source->library, &worker->error);
    if (!worker->context || worker->error)
        return false;
    if (!options->stats_path && !options->is_cold)
        obc_map_file_enlarge_cache(worker->context->file);
    worker->context->restyle = source->restyle;
    worker->context->picture.png = options->writes_png ? png : (obc_png_target){0};
    if (source->options->engine == ENGINE_CPU)
        *frame = obc_frame_draw(worker->context, spec, options->is_cold);
    else if (!worker->gl)
        worker->gl = offscreen_new(worker->context, &worker->error);
    if (worker->gl)
        offscreen_draw(worker->gl, spec, options->is_cold, frame, &worker->error);
    return !worker->error;
}

void painter_close(painter *worker, GError **error)
{
    if (worker->error)
        obc_set_error(error, (obc_error_code)worker->error->code, "%s", worker->error->message);
    g_clear_error(&worker->error);
    g_clear_pointer(&worker->gl, offscreen_free);
    g_clear_pointer(&worker->context, obc_frame_context_free);
}
