#include "route.h"

#include "host/codec/json.h"
#include "host/codec/waypoint_kind.h"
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

/* This collects the route as GeoJSON features, and counts their totals. */
typedef struct {
    cJSON *features;
    cJSON *line; /* the positions of the current segment */
    size_t points;
    size_t segments;
    size_t waypoints;
} description;

static cJSON *position_json(obc_point at)
{
    return cJSON_CreateDoubleArray((double[]){obc_longitude_degrees(at.x), at.y / 1e6}, 2);
}

/* Adds a feature, and returns its properties for the caller to fill in. */
static cJSON *add_feature(description *route, const char *layer, const char *type,
                          cJSON *coordinates)
{
    cJSON *feature = cJSON_CreateObject();
    cJSON_AddStringToObject(feature, "type", "Feature");
    cJSON *properties = cJSON_AddObjectToObject(feature, "properties");
    cJSON *geometry = cJSON_AddObjectToObject(feature, "geometry");
    cJSON_AddStringToObject(properties, "layer", layer);
    cJSON_AddStringToObject(geometry, "type", type);
    cJSON_AddItemToObject(geometry, "coordinates", coordinates);
    cJSON_AddItemToArray(route->features, feature);
    return properties;
}

static void describe_stretch(void *context, obc_stretch stretch)
{
    description *route = context;
    if (stretch.starts_segment) {
        route->line = cJSON_CreateArray();
        route->segments++;
        add_feature(route, "route", stretch.count > 1 ? "LineString" : "MultiPoint", route->line);
    }
    for (uint32_t i = !stretch.starts_segment; route->line && i < stretch.count;
         i++, route->points++)
        cJSON_AddItemToArray(route->line, position_json(stretch.points[i].at));
}

static void describe_waypoint(void *context, obc_waypoint waypoint)
{
    description *route = context;
    g_autofree char *name = g_strndup(waypoint.name, waypoint.name_bytes);
    cJSON *properties = add_feature(route, "waypoint", "Point", position_json(waypoint.at));
    cJSON_AddItemToObject(properties, "name", obc_json_text(name));
    if (waypoint.kind != OBC_WAYPOINT_PLAIN)
        cJSON_AddStringToObject(properties, "kind", obc_waypoint_kind_name(waypoint.kind));
    route->waypoints++;
}

static cJSON *describe(const obc_route_file *file, float mpp, description *route, GError **error)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", "FeatureCollection");
    *route = (description){.features = cJSON_AddArrayToObject(json, "features")};
    obc_faults faults = {0};
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, route);
    query.mpp = mpp;
    query.stretch = describe_stretch;
    query.waypoint = describe_waypoint;
    obc_route_of(file)->visit(obc_route_of(file)->source, &query, &faults);
    return obc_blame_damage(file->path, &faults, error) ? g_steal_pointer(&json) : NULL;
}

static char *summary_of(const obc_route_file *file, const description *route)
{
    g_autofree char *points = obc_count_text(route->points, "point");
    g_autofree char *segments = obc_count_text(route->segments, "segment");
    g_autofree char *waypoints = obc_count_text(route->waypoints, "waypoint");
    g_autofree char *size = g_format_size(g_bytes_get_size(file->bytes));
    return g_strdup_printf("%.1f km, %s in %s, %s; %s", obc_route_of(file)->length_cm / 1e5, points,
                           segments, waypoints, size);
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
    description route;
    g_autoptr(cJSON) json = file ? describe(file, 0, &route, error) : NULL;
    if (!json || !obc_output_save(name, OBC_FILE_ROUTE, file->bytes, error))
        return false;

    g_autofree char *summary = summary_of(file, &route);
    g_autofree char *word = obc_shell_word(name);
    obc_note("Wrote  %s: %s", name, summary);
    obc_note("Draw it with: obc-render MAP --route %s", word);
    return true;
}

static void print_info_json(const obc_route_file *file, const description *route, FILE *out)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "format_version", file->reader.file.header.version);
    cJSON_AddItemToObject(json, "bounds", obc_bounds_json(obc_route_of(file)->bounds));
    cJSON_AddNumberToObject(json, "length_m", obc_route_of(file)->length_cm / 100.0);
    cJSON_AddNumberToObject(json, "points", (double)route->points);
    cJSON_AddNumberToObject(json, "segments", (double)route->segments);
    cJSON_AddNumberToObject(json, "waypoints", (double)route->waypoints);
    cJSON_AddNumberToObject(json, "bytes", (double)g_bytes_get_size(file->bytes));
    obc_json_print_line(json, out);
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
    description route = {0};
    g_autoptr(cJSON) json = NULL;
    for (uint32_t level = stored->level_count; level-- > 0 && !*error;) {
        cJSON_Delete(json);
        json = describe(file, stored->levels[level].min_mpp, &route, error);
    }
    if (*error)
        return false;

    g_autofree char *name = obc_printable(file->path);
    g_autofree char *summary = summary_of(file, &route);
    g_autofree char *bounds = obc_bounds_text(stored->route.bounds);
    if (options->task == TASK_DUMP)
        obc_json_print_line(g_steal_pointer(&json), out);
    else if (options->prints_json)
        print_info_json(file, &route, out);
    else if (options->task == TASK_INFO)
        fprintf(out, "Format       OBCR 0x%02X\nRoute        %s\nBounds       %s\n",
                stored->header.version, summary, bounds);
    else if (!obc_is_quiet())
        fprintf(out, "%s: OK, %s\n", name, summary);
    return true;
}
