/* obc-route: the planner's command line. */
#include "cue_sheet.h"
#include "export.h"
#include "search.h"
#include "tasks.h"

static bool plan(const route_options *options, obc_map_file *map, GError **error)
{
    g_autoptr(obc_route_file) ride =
        options->ride_path ? obc_route_file_open(options->ride_path, error) : NULL;
    g_auto(route_export) export = {0};
    g_auto(planned_ride) planned = {0};
    const bool prints =
        options->prints_json || (!obc_is_quiet() && g_strcmp0(options->output_path, "-") != 0);
    if (*error || !export_open(&export, options->output_path, error) ||
        (prints && !obc_outputs_open(export.outputs, "-", OBC_FILE_DESCRIPTION, error)) ||
        !task_run(&planned, options, map, ride, error))
        return false;
    export_write(&export, &planned.whole);
    if (options->prints_json)
        obc_json_print_line(task_json(&planned), stdout);
    else if (prints)
        cue_sheet_print(&planned, stdout);
    return export_commit(&export, error);
}

static bool run(const route_options *options, GError **error)
{
    g_autoptr(obc_map_file) map = obc_map_file_open(options->map_path, error);
    return map && obc_map_file_is_ours(map, "obc-route", error) &&
           (options->search.is_wanted ? search_run : plan)(options, map, error);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    route_options options;
    if (route_options_parse(&options, argc, argv, &error))
        run(&options, &error);
    return obc_cli_finish(error);
}
