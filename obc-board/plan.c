#include "plan.h"

#include "host/os/output.h"
#include "session.h"

static GBytes *ask_for_route(session *work, obc_map_file *map, obc_plan_report *report,
                             GError **error)
{
    const obc_plan_request request = obc_plan_options_request(&work->options->plan);
    g_autoptr(GBytes) route = remote_plan(&work->link, map, &request, report, error);
    g_auto(GStrv) reply = route ? link_ask(&work->link, "resume", error) : NULL;
    return reply && obc_plan_explain(report, &request, map, error) ? g_steal_pointer(&route) : NULL;
}

static bool print_route(const session *work, const obc_plan_report *report, GBytes *bytes,
                        GError **error)
{
    g_autoptr(obc_route_file) route = obc_route_file_from_bytes("the board's route", bytes, error);
    g_auto(obc_route_content) content = {0};
    if (!route || !obc_route_file_read(route, 0, &content, error))
        return false;
    cJSON *json = obc_plan_json(report, &content);
    if (work->model) {
        const board_meters meters = board_read_meters(work->model);
        cJSON_AddNumberToObject(json, "instructions", (double)meters.planning_instructions);
        cJSON_AddNumberToObject(json, "step_instructions",
                                (double)meters.longest_step_instructions);
    }
    obc_json_print_line(json, stdout);
    return true;
}

bool plan_on_board(const board_options *options, GError **error)
{
    const char *path = options->frames.output_path;
    g_autoptr(obc_map_file) map = obc_map_file_open(options->plan_map_path, error);
    if (!map || !obc_map_file_is_ours(map, "our firmware", error))
        return false;
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    FILE *file = path ? obc_outputs_open(outputs, path, OBC_FILE_ROUTE, error) : NULL;
    g_auto(session) work = {0};
    if (*error || !obc_outputs_open(outputs, "-", OBC_FILE_DESCRIPTION, error) ||
        !session_open(&work, options, map, NULL, error))
        return false;
    obc_plan_report report;
    g_autoptr(GBytes) route = ask_for_route(&work, map, &report, error);
    if (!route || !print_route(&work, &report, route, error))
        return false;
    if (file)
        fwrite(g_bytes_get_data(route, NULL), 1, g_bytes_get_size(route), file);
    return obc_outputs_commit(outputs, error);
}
