/* A route as GPX 1.1: one track, and a waypoint for each of its waypoints and cues. */
#include "host/codec/bounds.h"
#include "host/routes/cue_text.h"
#include "host/routes/route_export.h"

/* These are Garmin's names, which most programs know, and which our reader takes for the same
 * kinds. */
static const char *const SYMBOLS[OBC_WAYPOINT_KIND_COUNT] = {
    [OBC_WAYPOINT_WATER] = "Drinking Water", [OBC_WAYPOINT_FOOD] = "Restaurant",
    [OBC_WAYPOINT_SHOP] = "Shopping Center", [OBC_WAYPOINT_LODGING] = "Lodging",
    [OBC_WAYPOINT_CAMP] = "Campground",      [OBC_WAYPOINT_SUMMIT] = "Summit",
    [OBC_WAYPOINT_DANGER] = "Danger Area",   [OBC_WAYPOINT_REPAIR] = "Car Repair",
    [OBC_WAYPOINT_AID] = "Medical Facility", [OBC_WAYPOINT_SIGHT] = "Scenic Area",
    [OBC_WAYPOINT_TOILET] = "Restroom",      [OBC_WAYPOINT_TRANSPORT] = "Ground Transportation",
};

/* XML cannot hold most control characters even when they are escaped, so they become spaces. */
static void put_element(FILE *file, const char *name, const char *text)
{
    if (!text || !text[0])
        return;
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(
            allowed, letter < ' ' || letter == 0xFFFE || letter == 0xFFFF ? ' ' : letter);
    }
    g_autofree char *escaped = g_markup_escape_text(allowed->str, -1);
    fprintf(file, "<%s>%s</%s>", name, escaped, name);
}

/* The schema's longitudes stop short of 180 degrees east. */
static void open_point(FILE *file, const char *name, obc_point at)
{
    const double lon = obc_longitude_degrees(at.x);
    fprintf(file, "<%s lat=\"%.6f\" lon=\"%.6f\">", name, at.y / 1e6, lon < 180 ? lon : -180);
}

static void put_waypoint(FILE *file, obc_point at_udeg, const char *name, const char *symbol,
                         bool is_turn)
{
    open_point(file, "wpt", at_udeg);
    put_element(file, "name", name);
    put_element(file, "sym", symbol);
    put_element(file, "type", is_turn ? "turn" : NULL);
    fputs("</wpt>\n", file);
}

void obc_gpx_write(const obc_route_content *route, const char *title, FILE *file)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<gpx version=\"1.1\" creator=\"obc-route\" "
          "xmlns=\"http://www.topografix.com/GPX/1/1\">\n",
          file);
    for (size_t i = 0; i < route->course.waypoints.count; i++) {
        const obc_route_waypoint *waypoint = &route->course.waypoints.items[i];
        put_waypoint(file, waypoint->at_udeg, waypoint->name, SYMBOLS[waypoint->kind],
                     waypoint->kind == OBC_WAYPOINT_TURN);
    }
    for (size_t i = 0; i < route->cues.count; i++) {
        const obc_cue *cue = &route->cues.items[i];
        g_autofree char *text = obc_cue_text(cue);
        const obc_point at = obc_route_content_at(route, cue->along_cm).position_udeg;
        put_waypoint(file, at, text, obc_turn_name(cue->turn), true);
    }
    fputs("<trk>", file);
    put_element(file, "name", title);
    fputs("<type>cycling</type>", file);
    for (size_t i = 0; i < route->course.points.count; i++) {
        const obc_trackpoint point = route->course.points.items[i];
        if (point.starts_segment)
            fputs(i > 0 ? "</trkseg><trkseg>\n" : "<trkseg>\n", file);
        open_point(file, "trkpt", point.position_udeg);
        if (point.height_cm != OBCM_NO_HEIGHT)
            fprintf(file, "<ele>%.2f</ele>", point.height_cm / 100.0);
        fputs("</trkpt>\n", file);
    }
    fputs("</trkseg></trk>\n</gpx>\n", file);
}
