#include "host/camera_script.h"

#include <math.h>

#include "host/json.h"
#include "host/manifest.h"
#include "host/path.h"

static const char *const SCRIPT_KEYS[] = {"map", "defaults", "cameras", "$schema", NULL};

/* The defaults take all but the first. */
static const char *const CAMERA_KEYS[] = {"name",   "lat",  "lon",   "mpp",      "heading", "fit",
                                          "anchor", "size", "color", "complete", NULL};

static char *path_beside(const obc_camera_script *script, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(script->path);
    if (g_path_is_absolute(name) || g_str_equal(folder, "."))
        return g_strdup(name);
    return g_build_filename(folder, name, NULL);
}

static void read_aim(obc_json_object camera, obc_shot *shot)
{
    static const char *const targets[] = {"map", NULL};
    const bool has_lat = obc_json_number(camera, "lat", -90, 90, &shot->lat_deg);
    const bool has_lon = obc_json_number(camera, "lon", -180, 180, &shot->lon_deg);
    int32_t target = 0;
    if (obc_json_choice(camera, "fit", targets, &target)) {
        if (has_lat || has_lon)
            obc_json_fail(camera, "%s", "give either \"fit\" or \"lat\" and \"lon\", not both");
        shot->aim = OBC_AIM_MAP;
        shot->mpp = 0; /* a default scale would spoil the fit */
    } else if (has_lat || has_lon) {
        shot->aim = OBC_AIM_POSITION;
    }
    obc_json_number(camera, "mpp", OBC_SHOT_MIN_MPP, OBC_SHOT_MAX_MPP, &shot->mpp);
    obc_json_number(camera, "heading", -OBC_SHOT_MAX_HEADING_DEG, OBC_SHOT_MAX_HEADING_DEG,
                    &shot->heading_deg);
    const cJSON *anchor = obc_json_get(camera, "anchor");
    if (anchor && !obc_json_is_pair(anchor, 0, 1, shot->anchor))
        obc_json_reject(camera, "anchor", "two numbers from 0 to 1, such as [0.5, 0.67]");
}

static void read_picture(obc_json_object camera, obc_shot *shot)
{
    const cJSON *size = obc_json_get(camera, "size");
    double sides[2] = {shot->width_px, shot->height_px};
    if (size && (!obc_json_is_pair(size, 1, OBC_MAX_FRAME_SIDE_PX, sides) ||
                 sides[0] != floor(sides[0]) || sides[1] != floor(sides[1])))
        obc_json_reject(camera, "size",
                        "[width, height], in pixels from 1 to " G_STRINGIFY(OBC_MAX_FRAME_SIDE_PX));
    shot->width_px = (int32_t)sides[0];
    shot->height_px = (int32_t)sides[1];

    int32_t color = 0;
    if (obc_json_choice(camera, "color", OBC_COLOR_DEPTH_NAMES, &color))
        shot->color = (obc_color_depth)color;
    bool is_complete = false;
    if (obc_json_bool(camera, "complete", &is_complete))
        shot->completeness = is_complete ? OBC_COMPLETE_YES : OBC_COMPLETE_NO;
}

static bool read_settings(obc_json_object camera, const char *const *keys, obc_shot *shot)
{
    if (!obc_json_expect_keys(camera, keys))
        return false;
    read_aim(camera, shot);
    read_picture(camera, shot);
    return !*camera.error;
}

static bool read_camera(obc_camera_script *script, const cJSON *json, obc_shot shot,
                        GHashTable *numbers_by_name, GError **error)
{
    const size_t number = script->shots.count + 1;
    const char *given = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "name"));
    g_autofree char *where =
        given ? g_strdup_printf("%s: camera %zu (\"%.60s\")", script->path, number, given)
              : g_strdup_printf("%s: camera %zu", script->path, number);
    const obc_json_object camera = {json, where, error};
    g_autofree char *fallback = g_strdup_printf("camera-%06zu", number);
    const char *name = fallback;
    if (!read_settings(camera, CAMERA_KEYS, &shot))
        return false;
    obc_json_string(camera, "name", &name);

    if (shot.aim != OBC_AIM_MAP && (isnan(shot.lat_deg) || isnan(shot.lon_deg)))
        return obc_json_fail(camera, "%s",
                             "no position; give both \"lat\" and \"lon\", or \"fit\": \"map\"");
    if (obc_frame_name_fault(name))
        return obc_json_fail(camera, "this name cannot be used: %s", obc_frame_name_fault(name));
    const size_t twin = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers_by_name, name));
    if (twin > 0)
        return obc_json_fail(camera, "camera %zu has the same name; rename one of them", twin);

    char *kept = g_string_chunk_insert(script->names, name);
    g_hash_table_insert(numbers_by_name, kept, GSIZE_TO_POINTER(number));
    shot.name = kept;
    vec_push(&script->shots, shot);
    return !*error;
}

/* Returns the cameras. */
static const cJSON *read_preamble(obc_camera_script *script, obc_json_object top,
                                  obc_shot *defaults)
{
    if (!obc_json_expect_keys(top, SCRIPT_KEYS))
        return NULL;
    const char *map = NULL;
    if (obc_json_string(top, "map", &map))
        script->map_path = path_beside(script, map);

    g_autofree char *where = g_strconcat(script->path, ": \"defaults\"", NULL);
    const obc_json_object settings = {obc_json_get(top, "defaults"), where, top.error};
    if (settings.json)
        read_settings(settings, CAMERA_KEYS + 1, defaults);

    const cJSON *cameras = obc_json_get(top, "cameras");
    if (obc_json_require(top, "cameras", "[{\"name\": \"all\", \"fit\": \"map\"}]") &&
        !cJSON_IsArray(cameras))
        obc_json_reject(top, "cameras", "an array");
    return cameras;
}

bool obc_camera_script_read(obc_camera_script *script, const char *path, GError **error)
{
    *script = (obc_camera_script){.path = g_strdup(path), .names = g_string_chunk_new(4096)};
    g_autoptr(cJSON) json = obc_json_load(path, error);
    if (!json)
        return false;

    obc_shot defaults;
    obc_shot_init(&defaults);
    defaults.lat_deg = defaults.lon_deg = NAN;
    const cJSON *cameras =
        cJSON_IsArray(json)
            ? json
            : read_preamble(script, (obc_json_object){json, path, error}, &defaults);
    if (*error)
        return false;
    const int count = cJSON_GetArraySize(cameras);
    if (count == 0 || count > OBC_MAX_SHOTS)
        return obc_fail(error, "%s: has %d cameras; a script needs 1 to %d", path, count,
                        OBC_MAX_SHOTS);

    g_autoptr(GHashTable) numbers_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *camera = NULL;
    cJSON_ArrayForEach (camera, cameras) {
        if (!read_camera(script, camera, defaults, numbers_by_name, error))
            return false;
    }
    return true;
}

char *obc_camera_script_find_map(const obc_camera_script *script, GError **error)
{
    if (script->map_path)
        return g_strdup(script->map_path);
    g_autofree char *folder = g_path_get_dirname(script->path);
    g_autoptr(GPtrArray) maps = obc_folder_list(folder, ".obcm", error);
    if (maps && maps->len == 1)
        return path_beside(script, maps->pdata[0]);
    if (maps && maps->len == 0)
        obc_fail(error,
                 "%s: names no map, and no .obcm file is beside it; build one with obcm-build, or "
                 "name it on the command line",
                 script->path);
    else if (maps)
        obc_fail(error,
                 "%s: names no map, and %u are beside it, such as %s and %s; name one on the "
                 "command line or as \"map\"",
                 script->path, maps->len, (char *)maps->pdata[0], (char *)maps->pdata[1]);
    return NULL;
}

void obc_camera_script_clear(obc_camera_script *script)
{
    g_free(script->path);
    g_free(script->map_path);
    vec_free(&script->shots);
    if (script->names)
        g_string_chunk_free(script->names);
    *script = (obc_camera_script){0};
}
