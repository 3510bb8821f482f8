#include <inttypes.h>

#include "batch.h"
#include "chart/pick.h"
#include "host/codec/position.h"
#include "host/frames/camera_script.h"
#include "host/frames/guidance.h"
#include "host/frames/legend.h"
#include "host/frames/poster.h"
#include "host/os/cli.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "tiles.h"

typedef struct {
    const render_options *options;
    obc_camera_script script; /* for a single frame, one frame and no path */
    obc_map_file *map;
    obc_restyle restyle;  /* with --style */
    obc_library *library; /* for a chart, without --style */
} job;

static void job_clear(job *work)
{
    obc_camera_script_clear(&work->script);
    g_clear_pointer(&work->map, obc_map_file_close);
    style_clear(&work->restyle.style);
    g_clear_pointer(&work->library, obc_library_close);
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

static bool choose_library(job *work, GError **error)
{
    const bool is_chart = obc_map_is_chart(work->map) && !work->options->style;
    bool has_settings = false;
    for (size_t i = 0; i < work->script.specs.count; i++) {
        has_settings |= work->script.specs.items[i].has_chart_settings;
        if (is_chart && work->script.specs.items[i].shows_legend)
            return obc_misuse(error, "a chart has no legend; --pick says what an object is");
    }
    if (has_settings && !is_chart)
        obc_warn("the chart's settings have no effect, because %s is drawn in a style",
                 work->map->path);
    if (is_chart)
        work->library = obc_library_open(work->options->camera.symbols_folder, error);
    return !*error;
}

static bool pick(const job *work, GError **error)
{
    const obc_frame_spec *spec = work->script.specs.items;
    const float mpp = obc_frame_spec_camera(spec, work->map->scene).mpp;
    if (!obc_map_is_chart(work->map))
        return obc_fail(error, "%s: is not a chart; build one from S-57 cells, without --style",
                        work->map->path);
    cJSON *found = obc_chart_pick(work->map, work->options->camera.symbols_folder,
                                  obc_position_from_degrees(spec->lon_deg, spec->lat_deg), mpp,
                                  (double)mpp * OBC_PICK_RADIUS_PX, error);
    if (found)
        obc_json_print_line(found, stdout);
    return found != NULL;
}

static paint_source source_of(const job *work)
{
    return (paint_source){work->options, work->map, work->options->style ? &work->restyle : NULL,
                          work->library};
}

/* A share is a run of frames, so that the parts of a ride can be joined into one film. */
static void keep_part(obc_camera_script *script, obc_part part)
{
    const size_t first = script->specs.count * part.index / part.count;
    script->specs.count = script->specs.count * (part.index + 1) / part.count - first;
    memmove(script->specs.items, script->specs.items + first,
            script->specs.count * sizeof *script->specs.items);
}

static bool add_world_files(const job *work, const obc_frame_sink *sink, GError **error)
{
    const char *output = sink->options->output_path;
    for (size_t i = 0; work->options->writes_world_file && i < work->script.specs.count && !*error;
         i++) {
        const obc_frame_spec *spec = &work->script.specs.items[i];
        g_autofree char *path =
            sink->options->script_path ? obc_frame_path(output, spec->name) : g_strdup(output);
        obc_poster_add_world_file(sink->outputs, path, spec, work->map->scene, error);
    }
    return !*error;
}

static bool draw(const job *work, GError **error)
{
    const render_options *options = work->options;
    g_autofree char *picture = g_strconcat(work->script.specs.items[0].name, ".png", NULL);
    obc_script_options paths = options->frames;
    if (!paths.output_path)
        paths.output_path = paths.script_path ? "frames" : picture;
    g_auto(obc_frame_sink) sink = {0};
    const batch specs = {source_of(work), work->script.specs.items, work->script.specs.count,
                         &sink};
    g_auto(obc_manifest) frames = {0};
    g_autoptr(GError) damage = NULL;
    if (!obc_frame_sink_open(&sink, &paths, &work->script, error) ||
        !add_world_files(work, &sink, error) || !batch_draw(&specs, &frames, &damage, error))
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

static bool draw_legend(const job *work, GError **error)
{
    const obc_frame_spec *spec = work->script.specs.items;
    obc_faults faults = {0};
    if (work->options->style)
        obc_restyle_apply(&work->restyle, spec->theme, &work->map->map);
    else
        obc_faults_count(&faults, work->map->format->use_theme(work->map, spec->theme));
    if (!obc_blame_damage(work->map->path, &faults, error))
        return false;
    g_autoptr(obc_legend) legend = obc_legend_new(work->map, spec, error);
    if (!legend)
        return false;
    g_auto(obc_image) image = {0};
    const obc_point size_px = obc_legend_size_px(legend);
    obc_image_resize(&image, (uint32_t)size_px.x, (uint32_t)size_px.y);
    if (!obc_legend_draw(legend, &image, (obc_point){0, 0}, error))
        return false;

    const char *given = work->options->frames.output_path;
    g_autofree char *path = given ? g_strdup(given) : g_strconcat(spec->name, "-legend.png", NULL);
    g_autoptr(GBytes) png = obc_png_encode(&image);
    if (!obc_output_save(path, OBC_FILE_PICTURE, png, error))
        return false;
    obc_note("Wrote the legend to %s", g_str_equal(path, "-") ? "stdout" : path);
    return true;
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
    if (map_path && (obc_is_course_name(map_path) || obc_is_route_file(map_path)))
        return obc_misuse(error, "%s is a route; name a map, and give the route with --route",
                          map_path);
    work.map = map_path ? obc_map_file_open_part(map_path, error) : NULL;
    if (work.map && options->task == TASK_PICK)
        return pick(&work, error);
    if (!work.map || !choose_colors(&work, error) || !choose_library(&work, error) ||
        !obc_camera_script_guide(&work.script, work.map, error))
        return false;
    if (options->task == TASK_TILES)
        return tiles_draw(source_of(&work), work.script.specs.items, error);
    if (options->frames.part.count > 0)
        keep_part(&work.script, options->frames.part);
    return options->task == TASK_LEGEND ? draw_legend(&work, error) : draw(&work, error);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    render_options options;
    if (render_options_parse(&options, argc, argv, &error))
        run(&options, &error);
    return obc_cli_finish(error);
}
