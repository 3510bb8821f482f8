/* Writes a route in other programs' formats, with its heights, cues and waypoints. */
#ifndef OBC_HOST_ROUTES_ROUTE_EXPORT_H
#define OBC_HOST_ROUTES_ROUTE_EXPORT_H

#include "host/codec/json.h"
#include "host/routes/route_content.h"

/* `title` is what a device lists the route as. It must be valid UTF-8. */
void obc_gpx_write(const obc_route_content *route, const char *title, FILE *file);
void obc_fit_write(const obc_route_content *route, const char *title, FILE *file);

typedef enum {
    OBC_HEIGHTS_IN_POSITIONS,
    OBC_HEIGHTS_APART, /* in the line's property "heights_m", so that each position is a pair */
} obc_geojson_heights;

cJSON *obc_route_geojson(const obc_route_content *route, obc_geojson_heights heights);

#endif
