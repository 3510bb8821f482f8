#include "host/frames/manifest.h"

#include <inttypes.h>

#include "obc/base.h"
#include "raster/surface.h"

enum { MAX_NAME_BYTES = 240 };

void obc_manifest_clear(obc_manifest *manifest)
{
    for (size_t i = 0; i < manifest->count; i++)
        g_free(manifest->items[i].name);
    vec_free(manifest);
}

const char *obc_frame_name_fault(const char *name)
{
    if (strpbrk(name, "/\\"))
        return "a slash or a backslash would take it out of the output folder";
    if (name[0] == '.')
        return "it starts with a dot";
    if (strlen(name) > MAX_NAME_BYTES)
        return "it is too long for a file's name";
    for (; *name; name++) {
        if (g_ascii_iscntrl(*name))
            return "it has a control character";
    }
    return NULL;
}

char *obc_frame_path(const char *folder, const char *name)
{
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    return g_build_filename(folder, file, NULL);
}

static uint32_t read_count(obc_json_object object, const char *key, int32_t max)
{
    int32_t count = 0;
    obc_json_integer(object, key, 0, max, &count);
    return (uint32_t)count;
}

static bool read_frame(obc_json_object object, obc_manifest *manifest)
{
    const char *name = NULL;
    const char *hash = NULL;
    if (!obc_json_expect_keys(object, NULL) || !obc_json_require(object, "name", "\"centre\"") ||
        !obc_json_require(object, "hash", "what obc-render wrote") ||
        !obc_json_string(object, "name", &name) || !obc_json_string(object, "hash", &hash))
        return false;
    if (obc_frame_name_fault(name))
        return obc_json_fail(object, "\"%s\" cannot be a name: %s", name,
                             obc_frame_name_fault(name));
    guint64 hash_value = 0;
    if (!g_ascii_string_to_unsigned(hash, 16, 0, UINT64_MAX, &hash_value, NULL))
        return obc_json_reject(object, "hash", "16 hexadecimal digits");

    obc_frame_record frame = {
        .name = g_strdup(name),
        .width_px = read_count(object, "width", OBC_MAX_FRAME_SIDE_PX),
        .height_px = read_count(object, "height", OBC_MAX_FRAME_SIDE_PX),
        .hash = hash_value,
        .lod = -1,
        .features_drawn = read_count(object, "features_drawn", INT32_MAX),
        .features_dropped = read_count(object, "features_dropped", INT32_MAX),
    };
    obc_json_integer(object, "lod", 0, INT32_MAX, &frame.lod);
    vec_push(manifest, frame);
    return !*object.error;
}

bool obc_manifest_read(obc_manifest *manifest, const char *path, GError **error)
{
    g_autoptr(cJSON) json = obc_json_load(path, error);
    const cJSON *frames = cJSON_GetObjectItemCaseSensitive(json, "frames");
    if (!cJSON_IsArray(frames))
        return obc_fail(error, "%s: not a manifest of frames: it has no \"frames\"", path);

    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *frame = NULL;
    cJSON_ArrayForEach (frame, frames) {
        g_autofree char *where = g_strdup_printf("%s: frame %zu", path, manifest->count + 1);
        if (!read_frame((obc_json_object){frame, where, error}, manifest))
            return false;
        if (!g_hash_table_add(names, vec_last(manifest).name))
            return obc_fail(error, "%s: \"%s\" is listed twice", where, vec_last(manifest).name);
    }
    return true;
}

bool obc_manifest_read_previous(obc_manifest *manifest, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    if (!obc_file_is_of_kind(path, OBC_FILE_MANIFEST))
        return obc_fail(error, "%s: belongs to something else; move it, or choose another folder",
                        path);
    g_autoptr(GError) damage = NULL;
    if (!obc_manifest_read(manifest, path, &damage)) {
        obc_manifest_clear(manifest);
        obc_warn("%s; it will be replaced", damage->message);
    }
    return true;
}

GHashTable *obc_manifest_index(const obc_manifest *manifest)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < manifest->count; i++)
        g_hash_table_insert(index, manifest->items[i].name, &manifest->items[i]);
    return index;
}

cJSON *obc_frame_record_json(const obc_frame_record *frame)
{
    g_autofree char *file = g_strconcat(frame->name, ".png", NULL);
    g_autofree char *hash = g_strdup_printf("%016" PRIx64, frame->hash);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "name", obc_json_text(frame->name));
    cJSON_AddItemToObject(json, "file", obc_json_text(file));
    cJSON_AddNumberToObject(json, "width", frame->width_px);
    cJSON_AddNumberToObject(json, "height", frame->height_px);
    cJSON_AddStringToObject(json, "hash", hash);
    if (frame->lod >= 0) {
        cJSON_AddNumberToObject(json, "lod", frame->lod);
        cJSON_AddNumberToObject(json, "features_drawn", frame->features_drawn);
        cJSON_AddNumberToObject(json, "features_dropped", frame->features_dropped);
    }
    return json;
}

void obc_manifest_print(const obc_manifest *manifest, FILE *file)
{
    /* Each frame gets one line, so that version control shows which frames changed. */
    fprintf(file, "{\n  \"version\": \"%s\",\n  \"frames\": [", OBC_VERSION);
    for (size_t i = 0; i < manifest->count; i++) {
        g_autoptr(cJSON) frame = obc_frame_record_json(&manifest->items[i]);
        g_autofree char *line = cJSON_PrintUnformatted(frame);
        fprintf(file, "%s\n    %s", i > 0 ? "," : "", line);
    }
    fputs("\n  ]\n}\n", file);
}
