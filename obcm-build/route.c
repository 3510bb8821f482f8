#include "route.h"

#include "host/codec/route_export.h"
#include "host/files/container.h"
#include "host/files/map_file.h"
#include "host/files/route_file.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "input/sniff.h"

/* Only a regular file is looked into, because a pipe can be read only once. */
static bool peek_format(const char *name, input_format *format)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(obc_stream) stream =
        g_file_test(name, G_FILE_TEST_IS_REGULAR) ? obc_stream_open(name, &ignored) : NULL;
    return stream && sniff_format(stream, format, &ignored);
}

static bool is_gpx(const char *name)
{
    input_format format = FORMAT_OSM_XML;
    return obc_path_has_ending(name, ".gpx") || obc_path_has_ending(name, ".fit") ||
           obc_path_has_ending(name, ".kml") || obc_path_has_ending(name, ".tcx") ||
           (peek_format(name, &format) && format == FORMAT_GPX);
}

bool route_is_wanted(const build_options *options)
{
    const char *output = options->output_path ? options->output_path : "";
    return options->input_count == 1 && !options->has_map_options &&
           !obc_path_has_ending(output, ".obcm") &&
           (obc_path_has_ending(output, ".obcr") || is_gpx(options->inputs[0]));
}

static size_t count_segments(const obc_route_content *route)
{
    size_t count = 0;
    for (size_t i = 0; i < route->gpx.points.count; i++)
        count += route->gpx.points.items[i].starts_segment;
    return count;
}

static char *summary_of(const obc_route_file *file, const obc_route_content *route)
{
    g_autofree char *points = obc_count_text(route->gpx.points.count, "point");
    g_autofree char *segments = obc_count_text(count_segments(route), "segment");
    g_autofree char *waypoints = obc_count_text(route->gpx.waypoints.count, "waypoint");
    g_autofree char *size = g_format_size(g_bytes_get_size(file->bytes));
    return g_strdup_printf("%.1f km, %s in %s, %s; %s", route->length_cm / 1e5, points, segments,
                           waypoints, size);
}

bool route_build(const build_options *options, GError **error)
{
    const char *input = options->inputs[0];
    input_format format = FORMAT_GPX;
    if (!is_gpx(input) && peek_format(input, &format) && format != FORMAT_ZIP)
        return obc_fail(error, "%s is map data, but %s would be a route; end a map's name in .obcm",
                        input, options->output_path);
    g_autofree char *stem = obc_path_stem(input);
    g_autofree char *name =
        options->output_path ? g_strdup(options->output_path) : g_strconcat(stem, ".obcr", NULL);
    g_autoptr(obc_route_file) file = obc_route_file_open(input, error);
    g_auto(obc_route_content) route = {0};
    if (!file || !obc_route_file_read(file, 0, &route, error) ||
        !obc_output_save(name, OBC_FILE_ROUTE, file->bytes, error))
        return false;

    g_autofree char *summary = summary_of(file, &route);
    g_autofree char *word = obc_shell_word(name);
    obc_note("Wrote  %s: %s", name, summary);
    obc_note("Draw it with: obc-render MAP --route %s", word);
    return true;
}

static void print_info_json(const obc_route_file *file, const obc_route_content *route, FILE *out)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format_version", file->reader.file.header.version);
    cJSON_AddItemToObject(json, "bounds", obc_bounds_json(obc_route_of(file)->bounds));
    cJSON_AddNumberToObject(json, "length_m", obc_route_of(file)->length_cm / 100.0);
    cJSON_AddNumberToObject(json, "points", (double)route->gpx.points.count);
    cJSON_AddNumberToObject(json, "segments", (double)count_segments(route));
    cJSON_AddNumberToObject(json, "waypoints", (double)route->gpx.waypoints.count);
    cJSON_AddNumberToObject(json, "heights", (double)obc_route_content_heights(route));
    cJSON_AddNumberToObject(json, "ascent_m", route->ascent_m);
    cJSON_AddNumberToObject(json, "cues", (double)route->cues.count);
    cJSON_AddNumberToObject(json, "bytes", (double)g_bytes_get_size(file->bytes));
    obc_json_print_line(json, out);
}

static void print_info(const obc_route_file *file, const obc_route_content *route, FILE *out)
{
    g_autofree char *summary = summary_of(file, route);
    g_autofree char *bounds = obc_bounds_text(obc_route_of(file)->bounds);
    g_autofree char *heights = obc_count_text(obc_route_content_heights(route), "point");
    fprintf(out, "Format       OBCR 0x%02X\nRoute        %s\nBounds       %s\n",
            file->reader.file.header.version, summary, bounds);
    if (obc_route_content_heights(route) > 0)
        fprintf(out, "Heights      at %s, with %u m of ascent\n", heights, route->ascent_m);
    else
        fputs("Heights      none\n", out);
    fprintf(out, "Cues         %zu\n", route->cues.count);
}

bool route_inspect(const build_options *options, FILE *out, GError **error)
{
    if (options->route_path || options->lod >= 0)
        return obc_misuse(error, "%s is a route; --route and --lod are for maps",
                          options->inputs[0]);
    g_autoptr(obc_route_file) file = obc_route_file_open(options->inputs[0], error);
    if (!file || !obc_container_check(&file->reader.file.cache, OBCR_MAGIC, file->path, error))
        return false;
    const obcr_file *stored = &file->reader.file;
    g_auto(obc_route_content) route = {0};
    for (uint32_t level = stored->level_count; level-- > 0 && !*error;) {
        obc_route_content_clear(&route);
        obc_route_file_read(file, level > 0 ? stored->levels[level].min_mpp : 0, &route, error);
    }
    if (*error)
        return false;

    g_autofree char *name = obc_printable(file->path);
    g_autofree char *summary = summary_of(file, &route);
    if (options->task == TASK_DUMP)
        obc_json_print_line(obc_route_geojson(&route, OBC_HEIGHTS_APART), out);
    else if (options->prints_json)
        print_info_json(file, &route, out);
    else if (options->task == TASK_INFO)
        print_info(file, &route, out);
    else if (!obc_is_quiet())
        fprintf(out, "%s: OK, %s\n", name, summary);
    return true;
}
