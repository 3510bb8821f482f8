/* A route as GeoJSON: a feature for each segment, waypoint and cue. */
#include "host/codec/bounds.h"
#include "host/routes/cue_text.h"
#include "host/routes/route_export.h"
#include "host/routes/waypoint_kind.h"

static cJSON *position_json(obc_point at, int32_t height_cm)
{
    const double numbers[] = {obc_longitude_degrees(at.x), at.y / 1e6, height_cm / 100.0};
    return cJSON_CreateDoubleArray(numbers, height_cm == OBCM_NO_HEIGHT ? 2 : 3);
}

/* Adds a feature, and returns its properties for the caller to fill in. */
static cJSON *add_feature(cJSON *features, const char *layer, const char *type, cJSON *coordinates)
{
    cJSON *feature = cJSON_CreateObject();
    cJSON_AddStringToObject(feature, "type", "Feature");
    cJSON *properties = cJSON_AddObjectToObject(feature, "properties");
    cJSON *geometry = cJSON_AddObjectToObject(feature, "geometry");
    cJSON_AddStringToObject(properties, "layer", layer);
    cJSON_AddStringToObject(geometry, "type", type);
    cJSON_AddItemToObject(geometry, "coordinates", coordinates);
    cJSON_AddItemToArray(features, feature);
    return properties;
}

static void add_segment(cJSON *features, const obc_trackpoint *points, size_t count,
                        obc_geojson_heights heights)
{
    cJSON *line = cJSON_CreateArray();
    cJSON *properties =
        add_feature(features, "route", count > 1 ? "LineString" : "MultiPoint", line);
    bool has_heights = false;
    for (size_t i = 0; i < count; i++) {
        const bool is_apart = heights == OBC_HEIGHTS_APART;
        cJSON_AddItemToArray(line, position_json(points[i].position_udeg,
                                                 is_apart ? OBCM_NO_HEIGHT : points[i].height_cm));
        has_heights |= is_apart && points[i].height_cm != OBCM_NO_HEIGHT;
    }
    cJSON *list = has_heights ? cJSON_AddArrayToObject(properties, "heights_m") : NULL;
    for (size_t i = 0; list && i < count; i++)
        cJSON_AddItemToArray(list, points[i].height_cm == OBCM_NO_HEIGHT
                                       ? cJSON_CreateNull()
                                       : cJSON_CreateNumber(points[i].height_cm / 100.0));
}

cJSON *obc_route_geojson(const obc_route_content *route, obc_geojson_heights heights)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", "FeatureCollection");
    cJSON *features = cJSON_AddArrayToObject(json, "features");
    if (route->course.name[0] != '\0')
        cJSON_AddStringToObject(json, "name", route->course.name);
    const obc_course_line *line = &route->course.points;
    for (size_t start = 0, end = 0; start < line->count; start = end) {
        while (++end < line->count && !line->items[end].starts_segment) {
        }
        add_segment(features, line->items + start, end - start, heights);
    }
    for (size_t i = 0; i < route->course.waypoints.count; i++) {
        const obc_route_waypoint *waypoint = &route->course.waypoints.items[i];
        cJSON *properties = add_feature(features, "waypoint", "Point",
                                        position_json(waypoint->at_udeg, OBCM_NO_HEIGHT));
        cJSON_AddStringToObject(properties, "name", waypoint->name);
        if (waypoint->kind != OBC_WAYPOINT_PLAIN)
            cJSON_AddStringToObject(properties, "kind", obc_waypoint_kind_name(waypoint->kind));
    }
    for (size_t i = 0; i < route->cues.count; i++) {
        const obc_cue *cue = &route->cues.items[i];
        const obc_point at = obc_route_content_at(route, cue->along_cm).position_udeg;
        obc_cue_add_to_json(
            cue, add_feature(features, "cue", "Point", position_json(at, OBCM_NO_HEIGHT)));
    }
    return json;
}
