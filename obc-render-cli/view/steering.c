#include "view/steering.h"

#include <math.h>

#include "base/ground.h"
#include "host/codec/position.h"
#include "host/frames/chart_keys.h"
#include "host/style/layer.h"

#define METRES_PER_DEGREE ((double)OBC_METRES_PER_UDEG * OBC_UDEG_PER_DEGREE)

/* Zooming out stops here, where the whole Earth is a few hundred pixels wide. */
#define COARSEST_MPP 200000.0
#define FINEST_MPP (OBC_SPEC_MIN_MPP * OBC_MAX_PIXEL_RATIO)

void steer_settle(obc_frame_spec *spec, const obc_scene *scene)
{
    const obc_camera camera = obc_frame_spec_camera(spec, scene);
    spec->aim = OBC_AIM_POSITION;
    spec->lat_deg = (double)camera.lat_ndeg / OBC_NDEG_PER_DEGREE;
    spec->lon_deg = remainder((double)camera.lon_ndeg / OBC_NDEG_PER_DEGREE, 360);
    spec->mpp = CLAMP((double)camera.mpp, FINEST_MPP, COARSEST_MPP);
}

void steer_drag(obc_frame_spec *spec, double right_pt, double down_pt)
{
    const double heading = spec->heading_deg * G_PI / 180;
    const double east_m = (down_pt * sin(heading) - right_pt * cos(heading)) * spec->mpp;
    const double north_m = (down_pt * cos(heading) + right_pt * sin(heading)) * spec->mpp;
    const double aspect =
        (double)obc_ground_aspect_q30((int32_t)(spec->lat_deg * OBC_UDEG_PER_DEGREE)) / OBC_ONE_Q30;
    spec->lon_deg = remainder(spec->lon_deg + east_m / METRES_PER_DEGREE / aspect, 360);
    spec->lat_deg = CLAMP(spec->lat_deg + north_m / METRES_PER_DEGREE, -90, 90);
}

void steer_zoom(obc_frame_spec *spec, double levels, double x_pt, double y_pt)
{
    const double mpp = CLAMP(spec->mpp * exp2(-levels), FINEST_MPP, COARSEST_MPP);
    const double share = mpp / spec->mpp - 1;
    steer_drag(spec, (x_pt - spec->width_px / 2.0) * share, (y_pt - spec->height_px / 2.0) * share);
    spec->mpp = mpp;
}

void steer_turn(obc_frame_spec *spec, double degrees)
{
    spec->heading_deg = fmod(fmod(spec->heading_deg + degrees, 360) + 360, 360);
}

obc_point steer_ground_at(const obc_frame_spec *spec, double x_pt, double y_pt)
{
    obc_frame_spec moved = *spec;
    steer_drag(&moved, spec->width_px / 2.0 - x_pt, spec->height_px / 2.0 - y_pt);
    return obc_position_from_degrees(moved.lon_deg, moved.lat_deg);
}

void steer_chart(obc_frame_spec *spec, int32_t letter)
{
    obc_chart_settings *chart = &spec->chart;
    const float deeper_m = (float)((letter == 'd') - (letter == 's'));
    chart->safety_contour_m = fmaxf(chart->safety_contour_m + deeper_m, 0);
    chart->safety_depth_m = fmaxf(chart->safety_depth_m + deeper_m, 0);
    chart->units = (obc_depth_unit)((chart->units + (letter == 'u')) % (OBC_DEPTHS_IN_FATHOMS + 1));
    chart->has_two_shades ^= letter == 'w';
    chart->hides_text ^= letter == 'x';
    chart->has_simplified_points ^= letter == 'p';
    chart->has_plain_boundaries ^= letter == 'b';
    spec->has_chart_settings = true;
}

static void add_rounded(cJSON *camera, const char *key, double value, double per_unit)
{
    cJSON_AddNumberToObject(camera, key, round(value * per_unit) / per_unit);
}

char *steer_describe(const obc_frame_spec *spec)
{
    g_autoptr(cJSON) camera = cJSON_CreateObject();
    add_rounded(camera, "lat", spec->lat_deg, 1e8);
    add_rounded(camera, "lon", spec->lon_deg, 1e8);
    add_rounded(camera, "mpp", spec->mpp, 1e6);
    add_rounded(camera, "heading", spec->heading_deg, 1e3);
    cJSON_AddItemToObject(camera, "size",
                          cJSON_CreateIntArray((const int[]){spec->width_px, spec->height_px}, 2));
    if (spec->theme != 0)
        cJSON_AddStringToObject(camera, "theme", spec->theme_name);
    if (spec->has_chart_settings)
        cJSON_AddItemToObject(camera, "chart", obc_chart_keys_json(&spec->chart));
    if (!spec->ride.overlay.shows_labels)
        cJSON_AddFalseToObject(camera, "labels");
    if (spec->ride.overlay.shows_hud)
        cJSON_AddTrueToObject(camera, "hud");
    if (spec->ride.route) {
        g_autofree char *path = g_canonicalize_filename(spec->ride.route->path, NULL);
        cJSON_AddItemToObject(camera, "route", obc_json_text(path));
    }
    cJSON *shown =
        spec->hidden_categories != 0 ? cJSON_AddArrayToObject(camera, "categories") : NULL;
    for (uint32_t i = 0; shown && i < OBC_CATEGORY_COUNT; i++) {
        if (!(spec->hidden_categories >> i & 1U))
            cJSON_AddItemToArray(shown, cJSON_CreateString(OBC_CATEGORY_NAMES[i]));
    }
    return cJSON_PrintUnformatted(camera);
}
