#include "build.h"
#include "host/cli.h"
#include "host/output.h"
#include "host/path.h"
#include "inspect/inspect.h"

static bool inspect(const build_options *options, GError **error)
{
    const char *path = options->output_path ? options->output_path : "-";
    if (obc_is_same_file(path, options->inputs[0]))
        return obc_misuse(error, "%s is the map, and would be overwritten", path);
    g_autoptr(obc_map_file) map = obc_map_file_open(options->inputs[0], error);
    g_auto(obc_output) out = {0};
    if (!map || !obc_output_open(&out, path, error))
        return false;

    if (options->task == TASK_INFO)
        inspect_info(map, options->prints_json, out.file, error);
    else if (options->task == TASK_DUMP)
        inspect_dump(map, options->lod, out.file, error);
    else if (inspect_check(map, out.file, error) && options->route_path)
        inspect_route(map, options->route_path, out.file, error);
    return !*error && obc_output_commit(&out, error);
}

int main(int argc, char **argv)
{
    GError *error = NULL;
    build_options options;
    if (build_options_parse(&options, argc, argv, &error))
        (options.task == TASK_BUILD ? build_map : inspect)(&options, &error);
    return obc_cli_finish(error);
}
