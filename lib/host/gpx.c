#include "host/gpx.h"

#include "base/ground.h"
#include "host/xml.h"

#define REMEDY "export it as GPX, or convert it with gpsbabel"

typedef struct {
    obc_gpx tracks;
    obc_gpx routes;
    bool is_new_segment;
} gpx_reader;

static void add_point(obc_xml *xml, obc_gpx *line, const char **attributes)
{
    gpx_reader *reader = xml->context;
    obc_gpx_point point = {.starts_segment = reader->is_new_segment || line->points.count == 0};
    if (!obc_xml_position(xml, attributes, "lon", "lat", &point.position_udeg))
        return;
    if (line->points.count > 0) {
        const obc_point before = vec_last(&line->points).position_udeg;
        int32_t *lon = &point.position_udeg.x;
        if (obc_separation(*lon, before.x) > OBC_HALF_TURN_UDEG)
            *lon += *lon < before.x ? OBC_TURN_UDEG : -OBC_TURN_UDEG;
        if (!point.starts_segment && obc_point_equal(before, point.position_udeg))
            return;
    }
    vec_push(&line->points, point);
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
    } else if (g_str_equal(name, "trkpt")) {
        add_point(xml, &reader->tracks, attributes);
    } else if (g_str_equal(name, "rtept") || g_str_equal(name, "rpt")) {
        /* Garmin's planners put the road between two turns in <gpxx:rpt>. */
        add_point(xml, &reader->routes, attributes);
    }
}

static void on_end(obc_xml *xml, const char *name)
{
    (void)xml;
    (void)name;
}

bool obc_gpx_read(obc_gpx *gpx, const char *path, GError **error)
{
    static const obc_xml_handlers handlers = {on_start, on_end, NULL};
    *gpx = (obc_gpx){0};
    g_autoptr(obc_stream) stream = obc_stream_open(path, error);
    if (!stream)
        return false;
    size_t size = 0;
    const char *head = obc_stream_head(stream, &size);
    if (size >= 12 && memcmp(head + 8, ".FIT", 4) == 0)
        return obc_fail(error, "%s: this is a FIT file, not GPX; " REMEDY, path);
    if (!memchr(head, '<', size) || g_str_has_prefix(head, "PK"))
        return obc_fail(error, "%s: this is not a GPX file; " REMEDY, path);

    gpx_reader reader = {0};
    obc_xml_parse(stream, &handlers, &reader, error);
    const bool has_tracks = reader.tracks.points.count > 0;
    *gpx = has_tracks ? reader.tracks : reader.routes;
    obc_gpx_clear(has_tracks ? &reader.routes : &reader.tracks);
    if (gpx->points.count == 0)
        obc_fail(error, "%s: has no track or route points; export it as a track", path);
    return !*error;
}

void obc_gpx_clear(obc_gpx *gpx)
{
    vec_free(&gpx->points);
}
