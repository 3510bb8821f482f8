#include "host/style/source.h"

#include <string.h>

#include "host/os/output.h"
#include "host/os/path.h"
#include "host/style/builtin.h"

enum { MOST_BASES = 8 };

static const char *builtin_text(const char *name)
{
    for (size_t i = 0; BUILTIN_STYLE_NAMES[i]; i++) {
        if (g_str_equal(name, BUILTIN_STYLE_NAMES[i]))
            return BUILTIN_STYLE_TEXTS[i];
    }
    return NULL;
}

static cJSON *load_one(const char *name, GError **error)
{
    const char *text = builtin_text(name);
    if (text)
        return obc_json_parse(name, text, strlen(text), error);
    obc_input_protect(name);
    if (strpbrk(name, "./") || g_file_test(name, G_FILE_TEST_EXISTS))
        return obc_json_load(name, error);
    g_autofree char *advice = obc_suggest(name, BUILTIN_STYLE_NAMES);
    obc_fail(error, "%s: neither a file nor a built-in style; %s", name, advice);
    return NULL;
}

static cJSON *member_of(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void find_icons(const cJSON *style, const char *name)
{
    const cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, member_of(style, "layers")) {
        cJSON *icon = member_of(layer, "icon");
        if (cJSON_IsString(icon) && obc_path_has_ending(icon->valuestring, ".png")) {
            g_autofree char *path = obc_path_beside(name, icon->valuestring);
            cJSON_SetValuestring(icon, path);
        }
    }
}

/* Objects are merged, down to `depth`, and null takes a key away. */
static void override(cJSON *base, const cJSON *changes, uint32_t depth)
{
    const cJSON *change = NULL;
    cJSON_ArrayForEach (change, changes) {
        cJSON *old = member_of(base, change->string);
        if (depth > 0 && cJSON_IsObject(old) && cJSON_IsObject(change)) {
            override(old, change, depth - 1);
            continue;
        }
        cJSON_DeleteItemFromObjectCaseSensitive(base, change->string);
        if (!cJSON_IsNull(change))
            cJSON_AddItemToObject(base, change->string, cJSON_Duplicate(change, true));
    }
}

static void remove_layer(cJSON *base, cJSON *layer, const char *name)
{
    const cJSON *theme = NULL;
    cJSON_ArrayForEach (theme, member_of(base, "themes"))
        cJSON_DeleteItemFromObjectCaseSensitive(member_of(theme, "layers"), name);
    cJSON_Delete(cJSON_DetachItemViaPointer(member_of(base, "layers"), layer));
}

/* A later release may give a layer such keys, which must not turn an older style into an error. */
static void drop_contradicted(cJSON *layer, const cJSON *change)
{
    const char *geometry = cJSON_GetStringValue(member_of(change, "geometry"));
    if (cJSON_GetNumberValue(member_of(layer, "min_mpp")) >=
        cJSON_GetNumberValue(member_of(change, "max_mpp")))
        cJSON_DeleteItemFromObjectCaseSensitive(layer, "min_mpp");
    if (geometry && !g_str_equal(geometry, "area"))
        cJSON_DeleteItemFromObjectCaseSensitive(layer, "pattern");
    if (g_strcmp0(cJSON_GetStringValue(member_of(change, "line_style")), "solid") == 0)
        cJSON_DeleteItemFromObjectCaseSensitive(layer, "dash");
}

/* Returns whether the base has a layer of that name. */
static bool change_layer(cJSON *base, obc_json_object change, const char *name)
{
    bool is_removed = false;
    bool is_found = false;
    obc_json_bool(change, "remove", &is_removed);
    for (cJSON *layer = cJSON_GetArrayItem(member_of(base, "layers"), 0), *next = NULL; layer;
         layer = next) {
        next = layer->next;
        if (g_strcmp0(cJSON_GetStringValue(member_of(layer, "name")), name) != 0)
            continue;
        /* A later release may add a layer under a name that a style already has for its own. */
        if (cJSON_IsTrue(member_of(layer, "replaceable")) && obc_json_get(change, "geometry")) {
            remove_layer(base, layer, name);
            continue;
        }
        is_found = true;
        drop_contradicted(layer, change.json);
        override(layer, change.json, 0);
        cJSON_DeleteItemFromObjectCaseSensitive(layer, "remove");
        if (is_removed)
            remove_layer(base, layer, name);
    }
    return is_found;
}

static void refuse_stranger(const cJSON *base, obc_json_object change, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, member_of(base, "layers")) {
        if (cJSON_IsString(member_of(layer, "name")))
            g_ptr_array_add(names, member_of(layer, "name")->valuestring);
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *advice = obc_suggest(name, (const char *const *)names->pdata);
    obc_json_fail(change, "the base style has no such layer, and a new one needs \"geometry\"; %s",
                  advice);
}

/* New layers go first, so that they get objects before the base's do. */
static void merge_layers(cJSON *base, obc_json_object top)
{
    const cJSON *changes = obc_json_get(top, "layers");
    cJSON *layers = member_of(base, "layers");
    if (changes && !cJSON_IsArray(changes))
        obc_json_reject(top, "layers", "an array");
    cJSON *merged = cJSON_CreateArray();
    for (const cJSON *json = changes ? changes->child : NULL; json && !*top.error;
         json = json->next) {
        const char *name = cJSON_GetStringValue(member_of(json, "name"));
        g_autofree char *where =
            g_strdup_printf("%s: layer \"%.60s\"", top.where, name ? name : "");
        const obc_json_object change = {json, where, top.error};
        if (!obc_json_expect_keys(change, NULL) || (name && change_layer(base, change, name)))
            continue;
        if (name && !obc_json_get(change, "geometry"))
            refuse_stranger(base, change, name);
        cJSON_AddItemToArray(merged, cJSON_Duplicate(json, true));
    }
    while (cJSON_GetArrayItem(layers, 0))
        cJSON_AddItemToArray(merged, cJSON_DetachItemFromArray(layers, 0));
    cJSON_DeleteItemFromObjectCaseSensitive(base, "layers");
    cJSON_AddItemToObject(base, "layers", merged);
}

static cJSON *load_with_bases(const char *name, uint32_t depth, GError **error)
{
    g_autoptr(cJSON) json = load_one(name, error);
    const obc_json_object top = {json, name, error};
    const char *base_name = NULL;
    if (!json || !obc_json_expect_keys(top, NULL))
        return NULL;
    find_icons(json, name);
    if (!obc_json_string(top, "extends", &base_name))
        return *error ? NULL : g_steal_pointer(&json);
    if (depth == MOST_BASES) {
        obc_json_fail(top, "\"extends\" goes round in a circle, or more than %d deep", MOST_BASES);
        return NULL;
    }

    const bool is_file = strpbrk(base_name, "./");
    g_autofree char *path = is_file ? obc_path_beside(name, base_name) : g_strdup(base_name);
    g_autoptr(cJSON) base = load_with_bases(path, depth + 1, error);
    if (!base)
        return NULL;
    merge_layers(base, top);
    cJSON_DeleteItemFromObjectCaseSensitive(json, "layers");
    override(base, json, 4);
    return *error ? NULL : g_steal_pointer(&base);
}

cJSON *style_source_load(const char *name, GError **error)
{
    return load_with_bases(name, 0, error);
}

cJSON *style_source_builtin_layers(void)
{
    cJSON *all = cJSON_CreateArray();
    for (size_t i = 0; BUILTIN_STYLE_NAMES[i]; i++) {
        g_autoptr(cJSON) style = cJSON_Parse(BUILTIN_STYLE_TEXTS[i]);
        cJSON *layers = member_of(style, "layers");
        while (cJSON_GetArrayItem(layers, 0))
            cJSON_AddItemToArray(all, cJSON_DetachItemFromArray(layers, 0));
    }
    return all;
}

bool style_source_is_builtin(const cJSON *builtin_layers, const cJSON *layer, const char *key)
{
    const cJSON *builtin = NULL;
    cJSON_ArrayForEach (builtin, builtin_layers) {
        if (cJSON_Compare(member_of(builtin, "name"), member_of(layer, "name"), true) &&
            cJSON_Compare(member_of(builtin, key), member_of(layer, key), true))
            return true;
    }
    return false;
}
