#include "tiles/store.h"

#include <math.h>

#include "base/ground.h"
#include "base/mercator.h"

static double number_at(const cJSON *json, const char *key, int index)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(json, key);
    return cJSON_GetNumberValue(cJSON_IsArray(value) ? cJSON_GetArrayItem(value, index) : value);
}

/* What `earlier` lacks reads as NaN, which fmin and fmax pass over. */
cJSON *tile_set_json(const tile_set *set, const cJSON *earlier)
{
    if (g_strcmp0(cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(earlier, "stamp")),
                  set->stamp) != 0)
        earlier = NULL;
    /* Neither format lets its bounds cross the 180th meridian. */
    const obc_box box = set->bounds_udeg;
    const bool wraps = box.max.x > OBC_HALF_TURN_UDEG || box.min.x < -OBC_HALF_TURN_UDEG;
    const double bounds[] = {
        fmin(wraps ? -180 : box.min.x / 1e6, number_at(earlier, "bounds", 0)),
        fmin(obc_clamp(box.min.y, -OBC_MERCATOR_EDGE_UDEG, OBC_MERCATOR_EDGE_UDEG) / 1e6,
             number_at(earlier, "bounds", 1)),
        fmax(wraps ? 180 : box.max.x / 1e6, number_at(earlier, "bounds", 2)),
        fmax(obc_clamp(box.max.y, -OBC_MERCATOR_EDGE_UDEG, OBC_MERCATOR_EDGE_UDEG) / 1e6,
             number_at(earlier, "bounds", 3))};
    const double first_zoom = fmin(set->first_zoom, number_at(earlier, "minzoom", 0));
    const double last_zoom = fmax(set->last_zoom, number_at(earlier, "maxzoom", 0));
    /* At this zoom the box is about two tiles wide. */
    const double zoom =
        floor(log2(2.0 * OBC_TURN_UDEG / (obc_separation(box.min.x, box.max.x) + 1.0)));
    const double centre[] = {obc_longitude_degrees(obc_box_centre(box).x),
                             round((bounds[1] + bounds[3]) * 5e5) / 1e6,
                             CLAMP(zoom, first_zoom, last_zoom)};
    g_autofree char *background = g_strdup_printf("#%06X", set->background);

    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "tilejson", "3.0.0");
    cJSON_AddStringToObject(json, "generator", "obc");
    cJSON_AddItemToObject(json, "name", obc_json_text(set->name));
    cJSON_AddItemToObject(json, "attribution", obc_json_text(set->attribution));
    cJSON_AddItemToObject(json, "tiles",
                          cJSON_CreateStringArray((const char *[]){"{z}/{x}/{y}.png"}, 1));
    cJSON_AddStringToObject(json, "scheme", "xyz");
    cJSON_AddStringToObject(json, "format", "png");
    cJSON_AddNumberToObject(json, "minzoom", first_zoom);
    cJSON_AddNumberToObject(json, "maxzoom", last_zoom);
    cJSON_AddItemToObject(json, "bounds", cJSON_CreateDoubleArray(bounds, 4));
    cJSON_AddItemToObject(json, "center", cJSON_CreateDoubleArray(centre, 3));
    cJSON_AddNumberToObject(json, "tile_px", set->tile_px);
    cJSON_AddStringToObject(json, "background", background);
    cJSON_AddStringToObject(json, "stamp", set->stamp);
    return json;
}
