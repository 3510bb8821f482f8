#include <inttypes.h>

#include "batch.h"
#include "host/frames/camera_script.h"
#include "host/os/cli.h"
#include "host/os/path.h"

typedef struct {
    const render_options *options;
    obc_camera_script script; /* for a single frame, one frame and no path */
    obc_map_file *map;
    obc_restyle restyle; /* with --style */
    obc_frame_sink_kind output_kind;
    char *output_path;
} job;

static void job_clear(job *work)
{
    obc_camera_script_clear(&work->script);
    g_clear_pointer(&work->map, obc_map_file_close);
    style_clear(&work->restyle.style);
    g_free(work->output_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(job, job_clear)

static bool choose_colors(job *work, GError **error)
{
    const char *style = work->options->style;
    if (!style) {
        g_auto(GStrv) themes = obc_map_file_theme_names(work->map, error);
        return themes && obc_camera_script_find_themes(&work->script, (const char *const *)themes,
                                                       work->map->path, error);
    }
    if (!obc_restyle_open(&work->restyle, style, work->map, error))
        return false;
    const char *themes[OBCM_MAX_THEMES + 1] = {NULL};
    for (size_t i = 0; i < work->restyle.style.themes.count; i++)
        themes[i] = work->restyle.style.themes.items[i].name;
    return obc_camera_script_find_themes(&work->script, themes, style, error);
}

static void choose_output(job *work)
{
    const render_options *options = work->options;
    work->output_path = g_strdup(options->frames.output_path);
    if (!work->output_path)
        work->output_path = options->frames.script_path
                                ? g_strdup("frames")
                                : g_strconcat(work->script.specs.items[0].name, ".png", NULL);
    work->output_kind = options->frames.writes_png ? OBC_SINK_STREAM : OBC_SINK_NOTHING;
    if (options->frames.script_path && !g_str_equal(work->output_path, "-"))
        work->output_kind = OBC_SINK_FOLDER;
}

static bool draw(const job *work, GError **error)
{
    const render_options *options = work->options;
    g_auto(obc_frame_sink) out = {0};
    g_auto(obc_output) stats = {0};
    const char *const outputs[] = {work->output_kind == OBC_SINK_STREAM ? work->output_path : NULL,
                                   options->frames.stats_path};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        if (outputs[i] &&
            (!obc_camera_script_spares(&work->script, work->map->path, outputs[i], error) ||
             (options->style &&
              !obc_camera_script_spares(&work->script, options->style, outputs[i], error))))
            return false;
    }
    if (!obc_frame_sink_open(&out, work->output_kind, work->output_path, error) ||
        (options->frames.stats_path &&
         !obc_frame_sink_open_stats(&out, &stats, options->frames.stats_path, error)))
        return false;

    const batch specs = {options,
                         work->map,
                         options->style ? &work->restyle : NULL,
                         work->script.specs.items,
                         work->script.specs.count,
                         stats.file,
                         &out};
    g_auto(obc_manifest) frames = {0};
    g_autoptr(GError) damage = NULL;
    if (!batch_draw(&specs, &frames, &damage, error) ||
        !obc_frame_sink_commit(&out, &frames, options->frames.writes_png, error) ||
        (stats.file && !obc_output_commit(&stats, error)))
        return false;
    for (size_t i = 0;
         !options->frames.writes_png && !options->frames.stats_path && i < frames.count; i++) {
        g_autofree char *name = obc_printable(frames.items[i].name);
        printf("%016" PRIx64 "  %s\n", frames.items[i].hash, name);
    }
    /* The one failure that leaves output: what could be read has been drawn. */
    return !damage || obc_fail(error, "%s", damage->message);
}

static bool run(const render_options *options, GError **error)
{
    g_auto(job) work = {.options = options};
    if (options->frames.script_path
            ? !obc_camera_script_read(&work.script, options->frames.script_path, error)
            : !camera_options_script(&options->camera, options->frames.map_path, &work.script,
                                     error))
        return false;
    g_autofree char *map_path = options->frames.map_path
                                    ? g_strdup(options->frames.map_path)
                                    : obc_camera_script_find_map(&work.script, error);
    if (map_path && (obc_path_has_ending(map_path, ".gpx") || obc_is_route_file(map_path)))
        return obc_misuse(error, "%s is a route; name a map, and give the route with --route",
                          map_path);
    work.map = map_path ? obc_map_file_open_part(map_path, error) : NULL;
    if (!work.map || !choose_colors(&work, error))
        return false;
    choose_output(&work);
    return draw(&work, error);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    render_options options;
    if (render_options_parse(&options, argc, argv, &error))
        run(&options, &error);
    return obc_cli_finish(error);
}
