#include "host/codec/gpx.h"

#include "host/codec/false_points.h"
#include "host/codec/position.h"
#include "host/codec/waypoint_kind.h"
#include "host/codec/xml.h"

#define REMEDY "export it as GPX, or convert it with gpsbabel"

typedef struct {
    obc_gpx *gpx;
    obc_gpx_line routes;
    obc_gpx_line *open_line; /* the line whose last point is being read, or NULL */
    uint32_t point_depth;
    bool is_in_waypoint;
    bool is_new_segment;
} gpx_reader;

static void add_point(obc_xml *xml, obc_gpx_line *line, const char **attributes)
{
    gpx_reader *reader = xml->context;
    obc_point at;
    const bool is_added =
        obc_xml_position(xml, attributes, "lon", "lat", &at) &&
        obc_gpx_add_point(line, (obc_gpx_point){at, OBCM_NO_HEIGHT, reader->is_new_segment});
    reader->open_line = is_added ? line : NULL;
    reader->point_depth = xml->depth;
    reader->is_new_segment = false;
}

static void on_start(obc_xml *xml, const char *name, const char **attributes)
{
    gpx_reader *reader = xml->context;
    if (xml->depth == 0 && !g_str_equal(name, "gpx")) {
        const char *kind = g_str_equal(name, "kml") ? "KML" : name;
        obc_xml_fail(xml, "this is a %.40s file, not GPX; " REMEDY,
                     g_str_equal(name, "TrainingCenterDatabase") ? "TCX" : kind);
    } else if (g_str_equal(name, "trkseg") || g_str_equal(name, "trk") ||
               g_str_equal(name, "rte")) {
        reader->is_new_segment = true;
    } else if (xml->depth == 1 && g_str_equal(name, "wpt")) {
        obc_point at;
        reader->is_in_waypoint = obc_xml_position(xml, attributes, "lon", "lat", &at);
        if (reader->is_in_waypoint)
            vec_push(&reader->gpx->waypoints,
                     (obc_gpx_waypoint){at, g_strdup(""), OBC_WAYPOINT_PLAIN});
    } else if (g_str_equal(name, "trkpt")) {
        add_point(xml, &reader->gpx->points, attributes);
    } else if (g_str_equal(name, "rtept") || g_str_equal(name, "rpt")) {
        /* Garmin's planners put the road between two turns in <gpxx:rpt>. */
        add_point(xml, &reader->routes, attributes);
    }
}

/* A height that is no number is left out, as the line is of use without it. */
static int32_t parse_height_cm(char *text)
{
    char *end = NULL;
    const double height_m = g_ascii_strtod(g_strstrip(text), &end);
    return end > text && *end == '\0' ? obc_height_from_metres(height_m) : OBCM_NO_HEIGHT;
}

static void on_end(obc_xml *xml, const char *name)
{
    gpx_reader *reader = xml->context;
    if (xml->depth <= reader->point_depth)
        reader->open_line = NULL;
    if (reader->open_line && xml->depth == reader->point_depth + 1 && g_str_equal(name, "ele"))
        vec_last(reader->open_line).height_cm = parse_height_cm(xml->text->str);
    reader->is_in_waypoint &= xml->depth > 1;
    if (!reader->is_in_waypoint)
        return;
    obc_gpx_waypoint *waypoint = &vec_last(&reader->gpx->waypoints);
    g_autofree char *text = g_strstrip(g_utf8_make_valid(xml->text->str, -1));
    waypoint->kind = obc_waypoint_kind_with(waypoint->kind, name, text);
    if (xml->depth == 2 && g_str_equal(name, "name")) {
        g_free(waypoint->name);
        waypoint->name = g_steal_pointer(&text);
    }
}

bool obc_gpx_read(obc_gpx *gpx, obc_stream *stream, GError **error)
{
    static const obc_xml_handlers handlers = {on_start, on_end, NULL};
    *gpx = (obc_gpx){0};
    const char *path = obc_stream_path(stream);
    size_t size = 0;
    const char *head = obc_stream_head(stream, &size);
    if (size >= 12 && memcmp(head + 8, ".FIT", 4) == 0)
        return obc_fail(error, "%s: this is a FIT file, not GPX; " REMEDY, path);
    if (!memchr(head, '<', size) || g_str_has_prefix(head, "PK") || g_str_has_prefix(head, "OBCM"))
        return obc_fail(error, "%s: this is not a GPX file; " REMEDY, path);

    gpx_reader reader = {.gpx = gpx};
    obc_xml_parse(stream, &handlers, &reader, error);
    if (gpx->points.count == 0)
        vec_append(&gpx->points, reader.routes.items, reader.routes.count);
    vec_free(&reader.routes);
    if (gpx->points.count == 0)
        obc_fail(error, "%s: has no track or route points; export it as a track", path);
    const size_t dropped = *error ? 0 : obc_gpx_drop_false_points(gpx, g_free);
    g_autofree char *points = obc_count_text(dropped, "point");
    if (dropped > 0)
        obc_warn("%s: left out %s at 0, 0 or far from the rest, where the receiver had no fix",
                 path, points);
    return !*error;
}

GBytes *obc_route_compile(const obc_gpx *gpx, const char *name, GError **error)
{
    const byte_list file = obc_route_write(gpx);
    if (file.count > 0)
        return g_bytes_new_take(file.items, file.count);
    obc_fail(error, "%s: longer than %d km, or more than once round the Earth; split it", name,
             OBC_MAX_ROUTE_KM);
    return NULL;
}

void obc_gpx_clear(obc_gpx *gpx)
{
    for (size_t i = 0; i < gpx->waypoints.count; i++)
        g_free(gpx->waypoints.items[i].name);
    vec_free(&gpx->waypoints);
    vec_free(&gpx->points);
}
