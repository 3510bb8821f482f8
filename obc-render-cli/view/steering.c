#include "view/steering.h"

#include <math.h>

#include "base/ground.h"

#define METRES_PER_DEGREE ((double)OBC_METRES_PER_UDEG * OBC_UDEG_PER_DEGREE)

/* The whole Earth is then a few hundred pixels wide. */
#define COARSEST_MPP 200000.0
#define FINEST_MPP (OBC_SHOT_MIN_MPP * OBC_MAX_PIXEL_RATIO)

void steer_settle(obc_shot *shot, obc_box map_bounds_udeg)
{
    const obc_camera camera = obc_shot_camera(shot, map_bounds_udeg);
    shot->aim = OBC_AIM_POSITION;
    shot->lat_deg = (double)camera.lat_ndeg / OBC_NDEG_PER_DEGREE;
    shot->lon_deg = remainder((double)camera.lon_ndeg / OBC_NDEG_PER_DEGREE, 360);
    shot->mpp = CLAMP((double)camera.mpp, FINEST_MPP, COARSEST_MPP);
}

void steer_drag(obc_shot *shot, double right_pt, double down_pt)
{
    const double heading = shot->heading_deg * G_PI / 180;
    const double east_m = (down_pt * sin(heading) - right_pt * cos(heading)) * shot->mpp;
    const double north_m = (down_pt * cos(heading) + right_pt * sin(heading)) * shot->mpp;
    const double aspect =
        (double)obc_ground_aspect_q30((int32_t)(shot->lat_deg * OBC_UDEG_PER_DEGREE)) / OBC_ONE_Q30;
    shot->lon_deg = remainder(shot->lon_deg + east_m / METRES_PER_DEGREE / aspect, 360);
    shot->lat_deg = CLAMP(shot->lat_deg + north_m / METRES_PER_DEGREE, -90, 90);
}

void steer_zoom(obc_shot *shot, double levels, double x_pt, double y_pt)
{
    const double mpp = CLAMP(shot->mpp * exp2(-levels), FINEST_MPP, COARSEST_MPP);
    const double share = mpp / shot->mpp - 1;
    steer_drag(shot, (x_pt - shot->width_px / 2.0) * share, (y_pt - shot->height_px / 2.0) * share);
    shot->mpp = mpp;
}

void steer_turn(obc_shot *shot, double degrees)
{
    shot->heading_deg = fmod(fmod(shot->heading_deg + degrees, 360) + 360, 360);
}

static void add_rounded(cJSON *camera, const char *key, double value, double per_unit)
{
    cJSON_AddNumberToObject(camera, key, round(value * per_unit) / per_unit);
}

char *steer_describe(const obc_shot *shot)
{
    g_autoptr(cJSON) camera = cJSON_CreateObject();
    add_rounded(camera, "lat", shot->lat_deg, 1e8);
    add_rounded(camera, "lon", shot->lon_deg, 1e8);
    add_rounded(camera, "mpp", shot->mpp, 1e6);
    add_rounded(camera, "heading", shot->heading_deg, 1e3);
    cJSON_AddItemToObject(camera, "size",
                          cJSON_CreateIntArray((const int[]){shot->width_px, shot->height_px}, 2));
    if (shot->theme != 0)
        cJSON_AddStringToObject(camera, "theme", shot->theme_name);
    if (!shot->ride.overlay.shows_labels)
        cJSON_AddFalseToObject(camera, "labels");
    if (shot->ride.overlay.shows_hud)
        cJSON_AddTrueToObject(camera, "hud");
    if (shot->ride.route) {
        g_autofree char *path = g_canonicalize_filename(shot->ride.route->path, NULL);
        cJSON_AddItemToObject(camera, "route", obc_json_text(path));
    }
    cJSON *shown =
        shot->hidden_categories != 0 ? cJSON_AddArrayToObject(camera, "categories") : NULL;
    for (uint32_t i = 0; shown && i < OBC_CATEGORY_COUNT; i++) {
        if (!(shot->hidden_categories >> i & 1U))
            cJSON_AddItemToArray(shown, cJSON_CreateString(OBC_CATEGORY_NAMES[i]));
    }
    return cJSON_PrintUnformatted(camera);
}
