#include "accept.h"
#include "host/os/cli.h"
#include "report.h"

static const char HELP[] =
    "Compares frames, and says which pixels changed.\n"
    "\n"
    "Usage: obc-diff EXPECTED ACTUAL [--report DIR] [--tolerance PIXELS] [--json]\n"
    "       obc-diff EXPECTED ACTUAL --accept [--only GLOB]\n"
    "\n"
    "Each side is a PNG, a folder of frames, or a manifest.\n"
    "\n"
    "      --report DIR        write DIR/index.html, with the pictures side by side\n"
    "      --tolerance PIXELS  let this many pixels of each frame change\n"
    "      --json              print the result as JSON\n"
    "      --accept            copy the frames of ACTUAL to EXPECTED, creating it if need\n"
    "                          be; of its other pictures, remove only those that its\n"
    "                          manifest lists, and name the rest\n"
    "      --only GLOB         look only at the frames whose names match\n"
    "  -j, --jobs N            threads (default: all cores)\n"
    "  -q, --quiet             print only differences, warnings and errors\n"
    "  -h, --help              print this\n"
    "  -V, --version           print the version\n"
    "\n"
    "Examples:\n"
    "  obc-diff expected frames --report report\n"
    "  obc-diff expected frames --accept --only 'city-*'\n"
    "\n"
    "Exit status: 0 if the same, 1 if different, 2 on trouble.\n";

typedef enum { EXIT_SAME, EXIT_DIFFERENT, EXIT_TROUBLE } exit_status;

enum { REPORT = OBC_FIRST_LONG_OPTION, TOLERANCE, JSON, ACCEPT, ONLY };

typedef struct {
    const char *report_folder;
    const char *only;
    int64_t tolerance_px;
    bool prints_json;
    bool accepts;
} diff_options;

static bool take_option(void *context, int code, const char *value, GError **error)
{
    diff_options *options = context;
    if (code == TOLERANCE)
        return obc_cli_integer("--tolerance", value, 0, INT32_MAX, &options->tolerance_px, error);
    if (code == REPORT)
        options->report_folder = value;
    if (code == ONLY)
        options->only = value;
    options->prints_json |= code == JSON;
    options->accepts |= code == ACCEPT;
    return true;
}

static void print_json(const comparison *work)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "same", comparison_failures(work) == 0);
    cJSON_AddNumberToObject(json, "compared", (double)work->pairs.count);
    cJSON_AddNumberToObject(json, "different", (double)comparison_failures(work));
    cJSON *frames = cJSON_AddArrayToObject(json, "frames");
    for (size_t i = 0; i < work->pairs.count; i++) {
        const frame_pair *pair = &work->pairs.items[i];
        const obc_box box = pair->changed_box_px;
        const int numbers[] = {box.min.x, box.min.y, (int)obc_separation(box.min.x, box.max.x) + 1,
                               (int)obc_separation(box.min.y, box.max.y) + 1};
        cJSON *frame = cJSON_CreateObject();
        cJSON_AddItemToObject(frame, "name", obc_json_text(pair->name));
        cJSON_AddStringToObject(frame, "status", verdict_name(pair->verdict));
        if (pair->changed_pixels > 0 || pair->verdict == VERDICT_SAME)
            cJSON_AddNumberToObject(frame, "changed_pixels", (double)pair->changed_pixels);
        if (pair->is_kept)
            cJSON_AddTrueToObject(frame, "kept");
        if (pair->changed_pixels > 0)
            cJSON_AddItemToObject(frame, "box", cJSON_CreateIntArray(numbers, 4));
        cJSON_AddItemToArray(frames, frame);
    }
    obc_json_print_line(json, stdout);
}

static void print_lines(const comparison *work, bool were_accepted)
{
    for (size_t i = 0; i < work->pairs.count; i++) {
        const frame_pair *pair = &work->pairs.items[i];
        if (pair->verdict == VERDICT_SAME)
            continue;
        g_autofree char *name = obc_printable(pair->name);
        g_autofree char *description = frame_pair_describe(pair);
        if (!were_accepted)
            printf("%s: %s\n", name, description);
        else if (pair->is_kept)
            printf("%s: kept, since no manifest lists it as a frame; remove it yourself if it is "
                   "one\n",
                   name);
        else if (pair->expected && pair->actual)
            printf("%s: replaced\n", name);
        else
            printf("%s: %s\n", name, pair->actual ? "added" : "removed");
    }
}

static bool open_sides(comparison *work, char **paths, bool accepts, GError **error)
{
    if (!frame_set_open(&work->actual, paths[1], error))
        return false;
    if (g_file_test(paths[0], G_FILE_TEST_EXISTS))
        return frame_set_open(&work->expected, paths[0], error);
    frame_set_init_absent(&work->expected, paths[0]);
    return accepts || obc_fail(error, "%s: does not exist; --accept would create it from %s",
                               paths[0], paths[1]);
}

static exit_status run(const diff_options *options, const obc_arguments *arguments, GError **error)
{
    g_auto(comparison) work = {
        .tolerance_px = options->accepts ? 0 : (uint64_t)options->tolerance_px,
        .only = options->only,
        .forgives_expected = options->accepts,
    };
    if (arguments->operand_count != 2) {
        obc_misuse(error, "name the expected frames and the actual ones");
        return EXIT_TROUBLE;
    }
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    if (!open_sides(&work, arguments->operands, options->accepts, error) ||
        !comparison_run(&work, arguments->jobs, error) ||
        (options->report_folder && !report_write(&work, options->report_folder, outputs, error)) ||
        (options->accepts && !accept_changes(&work, outputs, error)))
        return EXIT_TROUBLE;

    if (options->prints_json)
        print_json(&work);
    else
        print_lines(&work, options->accepts);
    if (!obc_outputs_commit(outputs, error))
        return EXIT_TROUBLE;
    g_autofree char *report = options->report_folder ? report_path(options->report_folder) : NULL;
    if (report)
        obc_note("Wrote %s", report);
    size_t accepted = comparison_failures(&work);
    for (size_t i = 0; i < work.pairs.count; i++)
        accepted -= work.pairs.items[i].is_kept;
    g_autofree char *summary =
        options->accepts ? obc_count_text(accepted, "change") : comparison_summary(&work);
    obc_note("%s%s", options->accepts ? "Accepted " : "", summary);
    return options->accepts || comparison_failures(&work) == 0 ? EXIT_SAME : EXIT_DIFFERENT;
}

int main(int argc, char **argv)
{
    static const struct option table[] = {
        {"report", required_argument, NULL, REPORT},
        {"tolerance", required_argument, NULL, TOLERANCE},
        {"json", no_argument, NULL, JSON},
        {"accept", no_argument, NULL, ACCEPT},
        {"only", required_argument, NULL, ONLY},
        OBC_COMMON_OPTIONS,
    };
    static const obc_program program = {"obc-diff", HELP, "", table, take_option};
    GError *error = NULL;
    diff_options options = {0};
    obc_arguments arguments;
    exit_status status = EXIT_TROUBLE;
    obc_out_of_memory_status = EXIT_TROUBLE;
    if (obc_cli_parse(&program, argc, argv, &options, &arguments, &error))
        status = run(&options, &arguments, &error);
    if (error && options.report_folder)
        report_trouble(options.report_folder, error);
    return (int)(obc_cli_finish(error) == 0 ? status : EXIT_TROUBLE);
}
