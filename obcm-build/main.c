#include <malloc.h>

#include "build.h"
#include "host/files/route_file.h"
#include "host/os/cli.h"
#include "host/os/output.h"
#include "inspect/inspect.h"
#include "route.h"
#include "steps.h"

static bool inspect_map(const build_options *options, FILE *out, GError **error)
{
    g_autoptr(obc_map_file) map = obc_map_file_open(options->inputs[0], error);
    if (!map)
        return false;
    if (options->task == TASK_INFO)
        return inspect_info(map, options->prints_json, out, error);
    if (options->task == TASK_DUMP)
        return inspect_dump(map, options->lod, out, error);
    return inspect_check(map, out, error) &&
           (!options->route_path || inspect_route(map, options->route_path, out, error));
}

static bool inspect(const build_options *options, GError **error)
{
    const char *out_path = options->output_path ? options->output_path : "-";
    obc_input_protect(options->inputs[0]);
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    FILE *out = obc_outputs_open(outputs, out_path, OBC_FILE_DESCRIPTION, error);
    if (out)
        (obc_is_route_file(options->inputs[0]) ? route_inspect : inspect_map)(options, out, error);
    return !*error && obc_outputs_commit(outputs, error);
}

/* Left to itself, glibc soon takes even large arrays from its heaps. They leave holes there that no
 * other thread can use, which add a quarter to a large build's memory. */
static void keep_large_arrays_apart(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    mallopt(M_TOP_PAD, 1 << 20);
#endif
}

int main(int argc, char **argv)
{
    keep_large_arrays_apart();
    GError *error = NULL;
    build_options options;
    if (!build_options_parse(&options, argc, argv, &error))
        return obc_cli_finish(error);
    if (options.task != TASK_BUILD)
        inspect(&options, &error);
    else if (options.makes_plan)
        steps_plan(&options, &error);
    else if (options.step)
        steps_run(&options, &error);
    else if (route_is_wanted(&options))
        route_build(&options, &error);
    else
        build_map(&options, &error);
    return obc_cli_finish(error);
}
