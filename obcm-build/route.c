#include "route.h"

#include "formats/sniff.h"
#include "host/files/container.h"
#include "host/files/map_file.h"
#include "host/files/route_file.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "host/routes/route_export.h"

/* Only a regular file is looked into, because a pipe can be read only once. */
static bool peek_format(const char *name, input_format *format)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(obc_stream) stream =
        g_file_test(name, G_FILE_TEST_IS_REGULAR) ? obc_stream_open(name, &ignored) : NULL;
    return stream && sniff_format(stream, format, &ignored);
}

static bool is_course(const char *name)
{
    input_format format = FORMAT_OSM_XML;
    return obc_is_course_name(name) ||
           (peek_format(name, &format) &&
            (format == FORMAT_COURSE || format == FORMAT_GEOJSON || format == FORMAT_KML ||
             (format == FORMAT_ZIP && obc_is_course_zip(name))));
}

/* This only looks for the word, since the file may be far too large to be read as a route. */
static bool has_areas(const char *name)
{
    input_format format = FORMAT_COURSE;
    g_autoptr(GError) ignored = NULL;
    g_autoptr(obc_stream) stream = peek_format(name, &format) && format >= FORMAT_GEOJSON
                                       ? obc_stream_open(name, &ignored)
                                       : NULL;
    g_autoptr(GBytes) text = stream ? sniff_content(stream, &ignored) : NULL;
    g_autoptr(GRegex) area =
        g_regex_new("\"type\"\\s*:\\s*\"(Multi)?Polygon\"|<(\\w+:)?Polygon[\\s>]",
                    G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return text && g_bytes_get_size(text) > 0 &&
           g_regex_match_full(area, g_bytes_get_data(text, NULL),
                              (gssize)MIN(g_bytes_get_size(text), G_MAXINT), 0, 0, NULL, NULL);
}

bool route_is_wanted(const build_options *options)
{
    const char *output = options->output_path ? options->output_path : "";
    if (options->has_map_options || obc_path_has_ending(output, ".obcm"))
        return false;
    size_t course_count = 0;
    for (size_t i = 0; i < options->input_count; i++)
        course_count += is_course(options->inputs[i]) && !has_areas(options->inputs[i]);
    return course_count == options->input_count ||
           (options->input_count == 1 && obc_path_has_ending(output, ".obcr"));
}

static size_t count_segments(const obc_route_content *route)
{
    size_t count = 0;
    for (size_t i = 0; i < route->course.points.count; i++)
        count += route->course.points.items[i].starts_segment;
    return count;
}

static char *summary_of(const obc_route_file *file, const obc_route_content *route)
{
    g_autofree char *points = obc_count_text(route->course.points.count, "point");
    g_autofree char *segments = obc_count_text(count_segments(route), "segment");
    g_autofree char *waypoints = obc_count_text(route->course.waypoints.count, "waypoint");
    g_autofree char *cues = obc_count_text(route->cues.count, "cue");
    g_autofree char *size = g_format_size(g_bytes_get_size(file->bytes));
    if (route->length_cm == 0 && route->course.waypoints.count > 0)
        return g_strdup_printf("%s and no line; %s", waypoints, size);
    return g_strdup_printf("%.1f km, %s in %s, %s%s%s; %s", route->length_cm / 1e5, points,
                           segments, waypoints, route->cues.count > 0 ? ", " : "",
                           route->cues.count > 0 ? cues : "", size);
}

static bool is_to_folder(const build_options *options)
{
    const char *output = options->output_path;
    return output && (options->input_count > 1 || g_str_has_suffix(output, "/") ||
                      g_file_test(output, G_FILE_TEST_IS_DIR));
}

/* Inputs that share a stem, such as ride.gpx and ride.fit, keep their endings to tell them apart.
 */
static char *output_name(const build_options *options, const char *input, GHashTable *stem_counts)
{
    if (options->output_path && !is_to_folder(options))
        return g_strdup(options->output_path);
    g_autofree char *stem = obc_path_stem(input);
    g_autofree char *whole = g_path_get_basename(input);
    const bool is_shared = GPOINTER_TO_UINT(g_hash_table_lookup(stem_counts, stem)) > 1;
    g_autofree char *name = g_strconcat(is_shared ? whole : stem, ".obcr", NULL);
    return g_build_filename(options->output_path ? options->output_path : "", name, NULL);
}

/* Returns the route's summary. */
static char *add_route(obc_outputs *outputs, const char *input, const char *name, GError **error)
{
    input_format format = FORMAT_COURSE;
    if (!is_course(input) && peek_format(input, &format) && format != FORMAT_ZIP) {
        obc_fail(error, "%s is map data, but %s would be a route; end a map's name in .obcm", input,
                 name);
        return NULL;
    }
    g_autoptr(obc_route_file) file = obc_route_file_open(input, error);
    g_auto(obc_route_content) route = {0};
    if (!file || !obc_route_file_read(file, 0, &route, error))
        return NULL;
    obc_output *output = obc_outputs_add(outputs, name, OBC_FILE_ROUTE, error);
    return output && obc_output_append(output, file->bytes, error) ? summary_of(file, &route)
                                                                   : NULL;
}

static bool name_outputs(const build_options *options, GPtrArray *names, GError **error)
{
    g_autoptr(GHashTable) stem_counts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) inputs_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < options->input_count; i++) {
        char *stem = obc_path_stem(options->inputs[i]);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(stem_counts, stem));
        g_hash_table_insert(stem_counts, stem, GUINT_TO_POINTER(count + 1));
        obc_input_protect(options->inputs[i]);
    }
    for (size_t i = 0; i < options->input_count; i++) {
        char *name = output_name(options, options->inputs[i], stem_counts);
        const char *other = g_hash_table_lookup(inputs_by_name, name);
        g_ptr_array_add(names, name);
        if (other)
            return obc_misuse(error, "%s and %s would both become %s; rename one", other,
                              options->inputs[i], name);
        g_hash_table_insert(inputs_by_name, name, options->inputs[i]);
    }
    return true;
}

bool route_build(const build_options *options, GError **error)
{
    const char *output = options->output_path ? options->output_path : "";
    if (options->input_count > 1 &&
        (obc_path_has_ending(output, ".obcr") || g_str_equal(output, "-")))
        return obc_misuse(error, "each of these %zu files makes a route, so -o takes a folder",
                          options->input_count);
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) summaries = g_ptr_array_new_with_free_func(g_free);
    if (name_outputs(options, names, error) && is_to_folder(options))
        obc_outputs_make_folder(outputs, output, error);
    for (guint i = 0; i < names->len && !*error; i++)
        g_ptr_array_add(summaries, add_route(outputs, options->inputs[i], names->pdata[i], error));
    if (*error || !obc_outputs_commit(outputs, error))
        return false;

    for (guint i = 0; i < names->len; i++)
        obc_note("Wrote  %s: %s", (char *)names->pdata[i], (char *)summaries->pdata[i]);
    g_autofree char *word = obc_shell_word(names->pdata[0]);
    obc_note("Draw %s with: obc-render MAP --route %s", names->len > 1 ? "one" : "it", word);
    return true;
}

static void print_info_json(const obc_route_file *file, const obc_route_content *route, FILE *out)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format_version", file->reader.file.header.version);
    if (route->course.name[0] != '\0')
        cJSON_AddStringToObject(json, "name", route->course.name);
    cJSON_AddItemToObject(json, "bounds", obc_bounds_json(obc_route_of(file)->bounds));
    cJSON_AddNumberToObject(json, "length_m", obc_route_of(file)->length_cm / 100.0);
    cJSON_AddNumberToObject(json, "points", (double)route->course.points.count);
    cJSON_AddNumberToObject(json, "segments", (double)count_segments(route));
    cJSON_AddNumberToObject(json, "waypoints", (double)route->course.waypoints.count);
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
    g_autofree char *name = obc_printable(route->course.name);
    if (name[0] != '\0')
        fprintf(out, "Name         %s\n", name);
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
