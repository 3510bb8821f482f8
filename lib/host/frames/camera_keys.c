#include "host/frames/camera_keys.h"

#include <math.h>

#include "host/codec/bounds.h"
#include "host/codec/position.h"
#include "host/frames/chart_keys.h"
#include "host/os/path.h"
#include "host/routes/course.h"
#include "host/style/layer.h"
#include "obc/display.h"

#define DEFAULT_EVERY_M 25

void obc_camera_settings_init(obc_camera_settings *settings, const char *script_path,
                              obc_route_set *routes)
{
    *settings = (obc_camera_settings){
        .script_path = script_path, .routes = routes, .every_m = DEFAULT_EVERY_M};
    obc_frame_spec_init(&settings->spec);
    settings->spec.lat_deg = settings->spec.lon_deg = NAN;
}

/* Reads a key that names a file. If `is_true` is not NULL, the key may be `true` instead. A value
 * of false or null takes away the file that the defaults gave. */
static void read_file(obc_json_object object, const char *key, const obc_camera_settings *settings,
                      obc_route_file **file, bool *is_true)
{
    const cJSON *json = cJSON_GetObjectItemCaseSensitive(object.json, key);
    if (!json || *object.error)
        return;
    *file = NULL;
    if (is_true)
        *is_true = cJSON_IsTrue(json);
    if (cJSON_IsNull(json) || cJSON_IsFalse(json) || (is_true && *is_true))
        return;
    if (!cJSON_IsString(json) || json->valuestring[0] == '\0') {
        obc_json_reject(object, key, "the name of a route's file");
        return;
    }
    g_autofree char *path = obc_path_beside(settings->script_path, json->valuestring);
    *file = obc_route_set_open(settings->routes, path, object.error);
}

static bool read_box(obc_json_object camera, obc_box *box_udeg)
{
    const cJSON *json = obc_json_get(camera, "bbox");
    if (!json)
        return false;
    double sides[4];
    bool is_understood = cJSON_IsArray(json) && cJSON_GetArraySize(json) == 4;
    for (int i = 0; i < 4 && is_understood; i++) {
        sides[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(json, i));
        is_understood = isfinite(sides[i]);
    }
    if (!is_understood)
        return obc_json_reject(camera, "bbox", "[west, south, east, north], in degrees");
    const char *fault = obc_box_from_degrees(sides, box_udeg);
    return !fault || obc_json_fail(camera, "\"bbox\" %s", fault);
}

static void read_scale(obc_json_object camera, obc_frame_spec *spec)
{
    const cJSON *zoom = obc_json_get(camera, "zoom");
    if (obc_json_number(camera, "mpp", OBC_SPEC_MIN_MPP, OBC_SPEC_MAX_MPP, &spec->mpp))
        spec->zoom_kind = OBC_ZOOM_NONE;
    if (!zoom)
        return;
    if (obc_json_get(camera, "mpp"))
        obc_json_fail(camera, "%s", "give only one of \"mpp\" and \"zoom\"");
    spec->mpp = 0;
    spec->zoom_kind =
        g_strcmp0(cJSON_GetStringValue(zoom), "fit") == 0 ? OBC_ZOOM_FITTED : OBC_ZOOM_GIVEN;
    if (spec->zoom_kind == OBC_ZOOM_GIVEN)
        obc_json_number(camera, "zoom", 0, OBC_SPEC_MAX_ZOOM, &spec->zoom);
}

static void read_aim(obc_camera_settings *settings, obc_json_object camera)
{
    static const char *const targets[] = {"map", "route", NULL};
    obc_frame_spec *spec = &settings->spec;
    const bool has_lat = obc_json_number(camera, "lat", -90, 90, &spec->lat_deg);
    const bool has_position = obc_json_number(camera, "lon", -180, 180, &spec->lon_deg) || has_lat;
    int32_t target = 0;
    const bool has_fit = obc_json_choice(camera, "fit", targets, &target);
    const bool has_box = read_box(camera, &spec->box_udeg);
    if (has_position || has_fit || has_box)
        settings->followed = NULL;
    read_file(camera, "follow", settings, &settings->followed, NULL);
    if (has_position + has_fit + has_box + (settings->followed != NULL) > 1)
        obc_json_fail(camera, "%s",
                      "give only one of \"lat\" and \"lon\", \"fit\", \"bbox\", and \"follow\"");
    if (has_fit || has_box) {
        spec->aim = has_box ? OBC_AIM_BOX : target == 0 ? OBC_AIM_MAP : OBC_AIM_ROUTE;
        spec->mpp = 0; /* a default scale would spoil the fit */
        spec->zoom_kind = spec->zoom_kind == OBC_ZOOM_NONE ? OBC_ZOOM_NONE : OBC_ZOOM_FITTED;
    } else if (has_position || settings->followed) {
        spec->aim = OBC_AIM_POSITION;
    }

    obc_json_number(camera, "every_m", 0.01, 1e7, &settings->every_m);
    read_scale(camera, spec);
    settings->has_heading |= obc_json_number(camera, "heading", -OBC_SPEC_MAX_HEADING_DEG,
                                             OBC_SPEC_MAX_HEADING_DEG, &spec->heading_deg);
    const cJSON *anchor = obc_json_get(camera, "anchor");
    if (anchor && !obc_json_is_pair(anchor, 0, 1, spec->anchor))
        obc_json_reject(camera, "anchor", "two numbers from 0 to 1, such as [0.5, 0.67]");
}

static void read_picture(obc_json_object camera, obc_frame_spec *spec)
{
    const cJSON *size = obc_json_get(camera, "size");
    double sides[2] = {spec->width_px, spec->height_px};
    if (size && (!obc_json_is_pair(size, 1, OBC_MAX_FRAME_SIDE_PX, sides) ||
                 sides[0] != floor(sides[0]) || sides[1] != floor(sides[1])))
        obc_json_reject(camera, "size",
                        "[width, height], in pixels from 1 to " G_STRINGIFY(OBC_MAX_FRAME_SIDE_PX));
    spec->width_px = (int32_t)sides[0];
    spec->height_px = (int32_t)sides[1];
    spec->has_size |= size != NULL;

    int32_t color = 0;
    if (obc_json_choice(camera, "color", OBC_COLOR_DEPTH_NAMES, &color))
        spec->color = (obc_color_depth)color;
    int32_t shape = 0;
    if (obc_json_choice(camera, "shape", OBC_SHAPE_NAMES, &shape))
        spec->shape = (obc_shape)shape;
    obc_json_number(camera, "scale", 1, OBC_MAX_PIXEL_RATIO, &spec->scale);
    bool shows_relief = false;
    if (obc_json_bool(camera, "relief", &shows_relief))
        spec->hides_relief = !shows_relief;
    obc_json_bool(camera, "cut_labels", &spec->cuts_labels);
    obc_json_bool(camera, "credit", &spec->shows_credit);
    obc_json_bool(camera, "legend", &spec->shows_legend);
    bool is_complete = false;
    if (obc_json_bool(camera, "complete", &is_complete))
        spec->completeness = is_complete ? OBC_COMPLETE_YES : OBC_COMPLETE_NO;
}

static void read_categories(obc_json_object camera, obc_frame_spec *spec)
{
    const cJSON *list = obc_json_get(camera, "categories");
    if (!list)
        return;
    bool is_understood = cJSON_IsArray(list);
    spec->hidden_categories = (1U << OBC_CATEGORY_COUNT) - 1;
    for (const cJSON *word = list->child; word && is_understood; word = word->next) {
        uint32_t category = 0;
        while (category < OBC_CATEGORY_COUNT &&
               g_strcmp0(cJSON_GetStringValue(word), OBC_CATEGORY_NAMES[category]) != 0)
            category++;
        is_understood = category < OBC_CATEGORY_COUNT;
        spec->hidden_categories &= ~(1U << category);
    }
    if (!is_understood)
        obc_json_reject(camera, "categories",
                        "some of [\"base\", \"standard\", \"other\", \"soundings\"]");
}

static void read_rider(obc_camera_settings *settings, obc_json_object camera)
{
    static const char *const keys[] = {"lat", "lon", "course", NULL};
    g_autofree char *where = g_strconcat(camera.where, ": \"rider\"", NULL);
    const obc_json_object object = {cJSON_GetObjectItemCaseSensitive(camera.json, "rider"), where,
                                    camera.error};
    obc_rider *rider = &settings->spec.ride.overlay.rider;
    if (!object.json)
        return;
    settings->has_rider_at_camera = cJSON_IsTrue(object.json);
    rider->state = OBC_RIDER_HIDDEN;
    if (cJSON_IsBool(object.json) || cJSON_IsNull(object.json) ||
        !obc_json_expect_keys(object, keys) || !obc_json_require(object, "lat", "42.51") ||
        !obc_json_require(object, "lon", "1.53"))
        return;
    double lat = 0;
    double lon = 0;
    double course = 0;
    obc_json_number(object, "lat", -90, 90, &lat);
    obc_json_number(object, "lon", -180, 180, &lon);
    const bool is_moving = obc_json_number(object, "course", -OBC_SPEC_MAX_HEADING_DEG,
                                           OBC_SPEC_MAX_HEADING_DEG, &course);
    *rider = (obc_rider){is_moving ? OBC_RIDER_MOVING : OBC_RIDER_STATIONARY,
                         obc_position_from_degrees(lon, lat), (int32_t)lround(course * 1000)};
}

static void read_detour(obc_camera_settings *settings, obc_json_object camera)
{
    static const char *const keys[] = {"skip_m", "path", NULL};
    g_autofree char *where = g_strconcat(camera.where, ": \"detour\"", NULL);
    const obc_json_object object = {cJSON_GetObjectItemCaseSensitive(camera.json, "detour"), where,
                                    camera.error};
    obc_ride *ride = &settings->spec.ride;
    if (!object.json)
        return;
    ride->detour = NULL;
    ride->overlay.skip_from_cm = ride->overlay.skip_to_cm = 0;
    if (cJSON_IsFalse(object.json) || cJSON_IsNull(object.json) ||
        !obc_json_expect_keys(object, keys))
        return;
    read_file(object, "path", settings, &ride->detour, NULL);
    if (ride->detour ? !obc_json_get(object, "skip_m")
                     : !obc_json_require(object, "skip_m", "[400, 900]"))
        return;
    double skip_m[2] = {0};
    if (!obc_json_is_pair(obc_json_get(object, "skip_m"), 0, OBC_MAX_ROUTE_KM * 1e3, skip_m) ||
        skip_m[0] + 0.01 > skip_m[1])
        obc_json_reject(object, "skip_m",
                        "[from, to], in metres along the route, the smaller first");
    ride->overlay.skip_from_cm = (uint32_t)llround(skip_m[0] * 100);
    ride->overlay.skip_to_cm = (uint32_t)llround(skip_m[1] * 100);
}

bool obc_camera_settings_read(obc_camera_settings *settings, obc_json_object camera, bool is_named)
{
    static const char *const keys[] = {
        "name",   "lat",        "lon",    "mpp",         "heading",    "fit",
        "follow", "every_m",    "anchor", "size",        "color",      "complete",
        "route",  "trail",      "rider",  "detour",      "hud",        "pan",
        "hold",   "labels",     "theme",  "supersample", "categories", "moving",
        "shape",  "scale",      "relief", "guidance",    "speed_km_h", "zoom",
        "bbox",   "cut_labels", "credit", "legend",      "chart",      NULL};
    if (!obc_json_expect_keys(camera, keys + !is_named))
        return false;
    obc_ride *ride = &settings->spec.ride;
    read_aim(settings, camera);
    read_picture(camera, &settings->spec);
    read_file(camera, "route", settings, &ride->route, &settings->shows_followed_route);
    read_file(camera, "trail", settings, &ride->trail, &settings->shows_followed_trail);
    read_categories(camera, &settings->spec);
    g_autofree char *where = g_strconcat(camera.where, ": \"chart\"", NULL);
    if (obc_json_get(camera, "chart"))
        obc_chart_keys_read((obc_json_object){obc_json_get(camera, "chart"), where, camera.error},
                            &settings->spec);
    obc_json_bool(camera, "moving", &settings->spec.is_moving);
    read_rider(settings, camera);
    read_detour(settings, camera);
    obc_json_bool(camera, "labels", &ride->overlay.shows_labels);
    obc_json_integer(camera, "supersample", 1, OBC_MAX_PIXEL_RATIO, &settings->spec.supersample);
    const char *theme = NULL;
    if (obc_json_string(camera, "theme", &theme))
        settings->spec.theme_name = g_intern_string(theme);
    obc_json_bool(camera, "hud", &ride->overlay.shows_hud);
    obc_json_bool(camera, "pan", &ride->overlay.is_panning);
    obc_json_bool(camera, "guidance", &ride->is_guided);
    double km_h = 0;
    if (obc_json_number(camera, "speed_km_h", 0, 1000, &km_h))
        ride->guidance =
            (obc_guidance){.has_speed = true, .speed_mm_s = (uint32_t)lround(km_h / 0.0036)};
    double hold = 0;
    if (obc_json_number(camera, "hold", 0, 1, &hold))
        ride->held_ms = (uint32_t)ceil(hold * OBC_HOLD_MS);
    return !*camera.error;
}

static bool check_skip(obc_ride *ride, obc_json_object camera)
{
    obc_overlay *overlay = &ride->overlay;
    if (overlay->skip_to_cm == 0)
        return true;
    if (!ride->route)
        return obc_json_fail(camera, "%s", "a \"detour\" needs the \"route\" that it leaves");
    /* The message below rounds the length to whole metres. A user who copies that figure must not
     * be refused, so half a metre too much is allowed. */
    const uint32_t length_cm = obc_route_of(ride->route)->length_cm;
    if (overlay->skip_to_cm > length_cm + 50 || overlay->skip_from_cm >= length_cm)
        return obc_json_fail(camera, "\"skip_m\" runs to %.7g m, past the end of %s at %.0f m",
                             overlay->skip_to_cm / 100.0, ride->route->path, length_cm / 100.0);
    overlay->skip_to_cm = MIN(overlay->skip_to_cm, length_cm);
    return true;
}

static bool check_picture(obc_frame_spec *spec, obc_json_object camera)
{
    if (spec->zoom_kind == OBC_ZOOM_FITTED && !obc_frame_spec_is_fitted(spec))
        return obc_json_fail(camera, "%s", "\"zoom\": \"fit\" goes with \"fit\" or \"bbox\"");
    if (!obc_frame_spec_size_to_box(spec))
        return obc_json_fail(camera, "at this scale, a side of the \"bbox\" has over %d pixels",
                             OBC_MAX_FRAME_SIDE_PX);
    if (spec->supersample > 1 && (spec->color != OBC_COLOR_TRUE || spec->ride.held_ms > 0))
        return obc_json_fail(camera, "%s", "\"supersample\" is for true colour, without \"hold\"");
    if (spec->scale * spec->supersample > OBC_MAX_PIXEL_RATIO)
        return obc_json_fail(camera, "\"scale\" times \"supersample\" is at most %d",
                             OBC_MAX_PIXEL_RATIO);
    return MAX(spec->width_px, spec->height_px) * spec->supersample <= OBC_MAX_FRAME_SIDE_PX ||
           obc_json_fail(camera, "with this \"supersample\", a side has at most %d pixels",
                         OBC_MAX_FRAME_SIDE_PX / spec->supersample);
}

bool obc_camera_settings_finish(obc_camera_settings *settings, obc_json_object camera)
{
    obc_frame_spec *spec = &settings->spec;
    obc_ride *ride = &spec->ride;
    const bool is_fitted = obc_frame_spec_is_fitted(spec);
    if (!is_fitted && !settings->followed && (isnan(spec->lat_deg) || isnan(spec->lon_deg)))
        return obc_json_fail(
            camera, "%s",
            "no position; give both \"lat\" and \"lon\", or \"fit\": \"map\", or \"follow\"");
    if (!settings->followed && (settings->shows_followed_route || settings->shows_followed_trail))
        return obc_json_fail(camera, "\"%s\": true goes with \"follow\"; otherwise name a file",
                             settings->shows_followed_route ? "route" : "trail");
    if (is_fitted && settings->has_rider_at_camera)
        return obc_json_fail(camera, "%s",
                             "with \"fit\", the \"rider\" needs a \"lat\" and \"lon\" of its own");
    if (spec->aim == OBC_AIM_ROUTE && !ride->route)
        return obc_json_fail(camera, "%s", "\"fit\": \"route\" needs a \"route\"");

    if (!check_picture(spec, camera))
        return false;
    if (settings->shows_followed_route)
        ride->route = settings->followed;
    if (settings->shows_followed_trail)
        ride->trail = settings->followed;
    if (settings->has_rider_at_camera && !settings->followed)
        ride->overlay.rider = (obc_rider){
            OBC_RIDER_STATIONARY, obc_position_from_degrees(spec->lon_deg, spec->lat_deg), 0};
    ride->overlay.shows_hud |= ride->overlay.is_panning || ride->is_guided;
    /* Guidance is for a rider, so it puts one in a camera that follows a ride. */
    settings->has_rider_at_camera |=
        ride->is_guided && settings->followed && ride->overlay.rider.state == OBC_RIDER_HIDDEN;
    return check_skip(ride, camera) &&
           (!ride->trail || obc_route_file_load_track(ride->trail, camera.error)) &&
           (!settings->followed || obc_route_file_load_track(settings->followed, camera.error));
}
