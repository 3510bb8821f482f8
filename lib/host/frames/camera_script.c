#include "host/frames/camera_script.h"

#include <math.h>

#include "host/files/map_file.h"
#include "host/frames/camera_keys.h"
#include "host/frames/manifest.h"
#include "host/os/output.h"
#include "host/os/path.h"

typedef struct {
    obc_camera_script *script;
    obc_camera_settings defaults;
    size_t number;               /* of the camera being read, from 1 */
    GHashTable *numbers_by_name; /* from a frame's name to its camera's number */
} script_reader;

void obc_camera_script_init(obc_camera_script *script, const char *path)
{
    *script = (obc_camera_script){
        .path = g_strdup(path),
        .names = g_string_chunk_new(4096),
        .routes = obc_route_set_new(),
    };
}

static bool add_spec(script_reader *reader, obc_json_object camera, obc_frame_spec spec,
                     const char *name)
{
    if (obc_frame_name_fault(name))
        return obc_json_fail(camera, "this name cannot be used: %s", obc_frame_name_fault(name));
    const size_t twin = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->numbers_by_name, name));
    if (twin > 0)
        return obc_json_fail(camera, "camera %zu has the same name, %s; rename one of them", twin,
                             name);
    char *kept = g_string_chunk_insert(reader->script->names, name);
    g_hash_table_insert(reader->numbers_by_name, kept, GSIZE_TO_POINTER(reader->number));
    spec.name = kept;
    vec_push(&reader->script->specs, spec);
    return true;
}

static bool add_followed_specs(script_reader *reader, obc_json_object camera,
                               const obc_camera_settings *settings, const char *name)
{
    const uint32_t length_cm = obc_route_of(settings->followed)->length_cm;
    const double count = floor(length_cm / (settings->every_m * 100)) + 1;
    if (count + (double)reader->script->specs.count > OBC_MAX_FRAMES)
        return obc_json_fail(camera, "%.0f frames are more than a script's %d; raise \"every_m\"",
                             count, OBC_MAX_FRAMES);

    obc_follower follower;
    obc_follower_init(&follower, 0);
    for (size_t i = 0; i < (size_t)count; i++) {
        const uint32_t along_cm =
            (uint32_t)fmin((double)i * settings->every_m * 100 + 0.5, length_cm);
        const obc_pose pose = obc_track_pose(&settings->followed->track, along_cm);
        obc_frame_spec spec = settings->spec;
        spec.lat_deg = pose.at.y / 1e6;
        spec.lon_deg = obc_longitude_degrees(pose.at.x);
        if (!settings->has_heading)
            spec.heading_deg = pose.course_mdeg / 1e3;
        if (settings->has_rider_at_camera)
            spec.ride.overlay.rider = (obc_rider){OBC_RIDER_MOVING, pose.at, pose.course_mdeg};
        if (settings->shows_followed_trail)
            spec.ride.trail_until_cm = along_cm;
        obc_ride_follow(&spec.ride, &follower);
        g_autofree char *numbered = g_strdup_printf("%s-%06zu", name, i);
        if (!add_spec(reader, camera, spec, numbered))
            return false;
    }
    return true;
}

static bool read_camera(script_reader *reader, const cJSON *json, GError **error)
{
    const char *path = reader->script->path;
    const char *given = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "name"));
    g_autofree char *where =
        given ? g_strdup_printf("%s: camera %zu (\"%.60s\")", path, reader->number, given)
              : g_strdup_printf("%s: camera %zu", path, reader->number);
    const obc_json_object camera = {json, where, error};
    g_autofree char *fallback = g_strdup_printf("camera-%06zu", reader->number);
    const char *name = fallback;
    obc_camera_settings settings = reader->defaults;
    if (!obc_camera_settings_read(&settings, camera, true) ||
        !obc_camera_settings_finish(&settings, camera))
        return false;
    obc_json_string(camera, "name", &name);
    if (settings.followed)
        return add_followed_specs(reader, camera, &settings, name) && !*error;

    obc_follower follower;
    obc_follower_init(&follower, 0);
    obc_ride_follow(&settings.spec.ride, &follower);
    return add_spec(reader, camera, settings.spec, name) && !*error;
}

/* Reads the keys beside "cameras", and returns the array of cameras. */
static const cJSON *read_preamble(script_reader *reader, obc_json_object top)
{
    static const char *const keys[] = {"map", "defaults", "cameras", "$schema", NULL};
    obc_camera_script *script = reader->script;
    if (!obc_json_get(top, "cameras") &&
        (obc_json_get(top, "lat") || obc_json_get(top, "fit") || obc_json_get(top, "follow"))) {
        obc_json_fail(top, "%s",
                      "this is one camera, and a script is a list of them; put it in [ ]");
        return NULL;
    }
    if (!obc_json_expect_keys(top, keys))
        return NULL;
    const char *map = NULL;
    if (obc_json_string(top, "map", &map))
        script->map_path = obc_path_beside(script->path, map);

    g_autofree char *where = g_strconcat(script->path, ": \"defaults\"", NULL);
    const obc_json_object defaults = {obc_json_get(top, "defaults"), where, top.error};
    if (defaults.json)
        obc_camera_settings_read(&reader->defaults, defaults, false);

    const cJSON *cameras = obc_json_get(top, "cameras");
    if (obc_json_require(top, "cameras", "[{\"name\": \"all\", \"fit\": \"map\"}]") &&
        !cJSON_IsArray(cameras))
        obc_json_reject(top, "cameras", "an array");
    return cameras;
}

bool obc_camera_script_read(obc_camera_script *script, const char *path, GError **error)
{
    obc_input_protect(path);
    g_autoptr(cJSON) json = obc_json_load(path, error);
    path = g_str_equal(path, "-") ? "stdin" : path;
    obc_camera_script_init(script, path);
    if (!json)
        return false;

    g_autoptr(GHashTable) numbers_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    script_reader reader = {.script = script, .numbers_by_name = numbers_by_name};
    obc_camera_settings_init(&reader.defaults, path, script->routes);
    const cJSON *cameras =
        cJSON_IsArray(json) ? json : read_preamble(&reader, (obc_json_object){json, path, error});
    if (*error)
        return false;
    const int count = cJSON_GetArraySize(cameras);
    if (count == 0 || count > OBC_MAX_FRAMES)
        return obc_fail(error, "%s: has %d cameras; a script needs 1 to %d", path, count,
                        OBC_MAX_FRAMES);

    const cJSON *camera = NULL;
    cJSON_ArrayForEach (camera, cameras) {
        reader.number++;
        if (!read_camera(&reader, camera, error))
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
        return obc_path_beside(script->path, maps->pdata[0]);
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

bool obc_camera_script_find_themes(obc_camera_script *script, const char *const *themes,
                                   const char *owner, GError **error)
{
    for (obc_frame_spec *spec = script->specs.items;
         spec < script->specs.items + script->specs.count; spec++) {
        while (spec->theme_name && themes[spec->theme] &&
               !g_str_equal(themes[spec->theme], spec->theme_name))
            spec->theme++;
        if (!themes[spec->theme]) {
            g_autofree char *advice = obc_suggest(spec->theme_name, themes);
            return obc_fail(error, "camera \"%s\": %s has no theme \"%.60s\"; %s", spec->name,
                            owner, spec->theme_name, advice);
        }
    }
    return true;
}

void obc_camera_script_clear(obc_camera_script *script)
{
    g_free(script->path);
    g_free(script->map_path);
    vec_free(&script->specs);
    g_clear_pointer(&script->routes, g_hash_table_unref);
    if (script->names)
        g_string_chunk_free(script->names);
    *script = (obc_camera_script){0};
}
