/* obc-board: the firmware's frames, routes and rides, from the model or from a real board. */
#include "host/frames/frame_sink.h"
#include "host/frames/guidance.h"
#include "host/os/cli.h"
#include "host/os/message.h"
#include "host/os/path.h"
#include "plan.h"
#include "ride.h"
#include "session.h"

static bool fit_to_panel(obc_camera_script *script, GError **error)
{
    for (size_t i = 0; i < script->specs.count; i++) {
        obc_frame_spec *spec = &script->specs.items[i];
        if (spec->width_px != PANEL_COLUMNS || spec->height_px != PANEL_ROWS)
            return obc_fail(error, "%s: camera \"%s\" is %dx%d, and the panel is %dx%d",
                            script->path, spec->name, spec->width_px, spec->height_px,
                            PANEL_COLUMNS, PANEL_ROWS);
        if (spec->has_chart_settings)
            return obc_fail(error, "%s: camera \"%s\": the device has no \"chart\" settings",
                            script->path, spec->name);
        if (spec->hidden_categories != 0)
            return obc_fail(error, "%s: camera \"%s\": the device cannot hide \"categories\"",
                            script->path, spec->name);
        if (spec->shape != OBC_SHAPE_RECTANGLE || spec->scale != 1 || spec->color == OBC_COLOR_MONO)
            return obc_fail(
                error, "%s: camera \"%s\" is for a mono, round or dense panel, and this is none",
                script->path, spec->name);
        if (spec->zoom_kind != OBC_ZOOM_NONE || spec->cuts_labels || spec->shows_credit ||
            spec->shows_legend)
            return obc_fail(
                error, "%s: camera \"%s\": the board draws no tiles or posters; use obc-render",
                script->path, spec->name);
        spec->color = OBC_COLOR_DEVICE;
        spec->supersample = 1;
    }
    return true;
}

static bool draw_all(session *work, const obc_camera_script *script, obc_frame_sink *out,
                     obc_manifest *frames, GError **error)
{
    for (size_t i = 0; i < script->specs.count; i++) {
        obc_frame_record frame;
        if (!session_draw(work, &script->specs.items[i], &frame, out->stats_file, error))
            return false;
        vec_push(frames, frame);
        g_autoptr(GBytes) png =
            work->options->frames.writes_png ? obc_png_encode(&work->image) : NULL;
        if (png && !obc_frame_sink_add(out, i, png, error))
            return false;
    }
    g_auto(GStrv) reply = link_ask(&work->link, "resume", error);
    return reply != NULL;
}

static bool draw(const board_options *options, const obc_camera_script *script,
                 const obc_map_file *map, GError **error)
{
    g_auto(obc_frame_sink) out = {0};
    g_auto(obc_manifest) frames = {0};
    g_auto(session) work = {0};
    if (!obc_frame_sink_open(&out, &options->frames, script, error) ||
        !session_open(&work, options, map, script, error) ||
        !draw_all(&work, script, &out, &frames, error) ||
        !obc_frame_sink_commit(&out, &frames, error) ||
        !obc_blame_damage(options->port ? "the board's card" : map->path, &work.faults, error))
        return false;
    if (work.mismatches > 0)
        return obc_fail(error, "%zu of the board's %zu frames differ from this computer's",
                        work.mismatches, frames.count);
    if (options->port)
        obc_note("Every hash equals this computer's");
    return true;
}

static bool run_script(const board_options *options, GError **error)
{
    g_auto(obc_camera_script) script = {0};
    if (!obc_camera_script_read(&script, options->frames.script_path, error) ||
        !fit_to_panel(&script, error))
        return false;
    g_autofree char *map_path = options->frames.map_path
                                    ? g_strdup(options->frames.map_path)
                                    : obc_camera_script_find_map(&script, error);
    g_autoptr(obc_map_file) map = map_path ? obc_map_file_open(map_path, error) : NULL;
    if (map && !obc_map_file_is_ours(map, "our firmware", error))
        return false;
    g_auto(GStrv) themes = map ? obc_map_file_theme_names(map, error) : NULL;
    return themes &&
           obc_camera_script_find_themes(&script, (const char *const *)themes, map_path, error) &&
           obc_camera_script_guide(&script, map, error) && draw(options, &script, map, error);
}

static bool run(const board_options *options, GError **error)
{
    if (options->firmware_path)
        obc_input_protect(options->firmware_path);
    if (options->card_path)
        obc_input_protect(options->card_path);
    if (board_options_ride(options))
        return ride_on_board(options, error);
    return options->plan_map_path ? plan_on_board(options, error) : run_script(options, error);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    board_options options;
    if (board_options_parse(&options, argc, argv, &error))
        run(&options, &error);
    return obc_cli_finish(error);
}
