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
} job;

static void job_clear(job *work)
{
    obc_camera_script_clear(&work->script);
    g_clear_pointer(&work->map, obc_map_file_close);
    style_clear(&work->restyle.style);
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

static bool draw(const job *work, GError **error)
{
    const render_options *options = work->options;
    g_autofree char *picture = g_strconcat(work->script.specs.items[0].name, ".png", NULL);
    obc_script_options paths = options->frames;
    if (!paths.output_path)
        paths.output_path = paths.script_path ? "frames" : picture;
    g_auto(obc_frame_sink) sink = {0};
    const batch specs = {options,
                         work->map,
                         options->style ? &work->restyle : NULL,
                         work->script.specs.items,
                         work->script.specs.count,
                         &sink};
    g_auto(obc_manifest) frames = {0};
    g_autoptr(GError) damage = NULL;
    if (!obc_frame_sink_open(&sink, &paths, &work->script, error) ||
        !batch_draw(&specs, &frames, &damage, error))
        return false;
    for (size_t i = 0; !paths.writes_png && !paths.stats_path && i < frames.count; i++) {
        g_autofree char *name = obc_printable(frames.items[i].name);
        printf("%016" PRIx64 "  %s\n", frames.items[i].hash, name);
    }
    if (!obc_frame_sink_commit(&sink, &frames, error))
        return false;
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
