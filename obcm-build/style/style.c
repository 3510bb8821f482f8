#include "style/style.h"

#include <math.h>

#include "style/builtin.h"
#include "style/layer.h"

#define FINEST_DETAIL_MPP 0.3

static const style_level PLAIN_LEVEL = {.max_mpp = INFINITY, .simplify_px = 0.5, .min_area_px = 2};

static bool parse_level(map_style *style, const cJSON *json, GError **error)
{
    static const char *const keys[] = {"max_mpp",     "detail_mpp", "simplify_px",
                                       "min_area_px", "comment",    NULL};
    g_autofree char *where = g_strdup_printf("%s: level %zu", style->name, style->levels.count);
    const obc_json_object object = {json, where, error};
    style_level level = PLAIN_LEVEL;
    if (!obc_json_expect_keys(object, keys))
        return false;
    obc_json_number(object, "max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &level.max_mpp);
    obc_json_number(object, "detail_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &level.detail_mpp);
    obc_json_number(object, "simplify_px", 0, 100, &level.simplify_px);
    obc_json_number(object, "min_area_px", 0, STYLE_MAX_AREA_PX, &level.min_area_px);
    if (style->levels.count > 0 && (float)level.max_mpp >= (float)vec_last(&style->levels).max_mpp)
        obc_json_fail(
            object, "%s",
            "levels run from coarse to fine, so \"max_mpp\" must be below the one before");
    vec_push(&style->levels, level);
    return !*error;
}

static bool is_list(obc_json_object top, const char *key, int most)
{
    const cJSON *list = obc_json_get(top, key);
    if (!cJSON_IsArray(list))
        return obc_json_reject(top, key, "an array");
    const int count = cJSON_GetArraySize(list);
    return (count >= 1 && count <= most) ||
           obc_json_fail(top, "\"%s\" has %d entries, and must have 1 to %d", key, count, most);
}

static bool parse_levels(map_style *style, obc_json_object top)
{
    static const double default_ladder[] = {INFINITY, 400, 120, 60, 30, 16, 10, 5, 3, 1.2};
    const cJSON *levels = obc_json_get(top, "lods");
    for (size_t i = 0; !levels && i < G_N_ELEMENTS(default_ladder); i++) {
        vec_push(&style->levels, PLAIN_LEVEL);
        vec_last(&style->levels).max_mpp = default_ladder[i];
    }
    if (levels && !is_list(top, "lods", OBCM_MAX_LODS))
        return false;
    const cJSON *level = NULL;
    cJSON_ArrayForEach (level, levels) {
        if (!parse_level(style, level, top.error))
            return false;
    }
    return true;
}

static bool parse_layers(map_style *style, obc_json_object top)
{
    if (!obc_json_require(top, "layers", "[{\"name\": ...}]") ||
        !is_list(top, "layers", OBCM_MAX_LAYERS))
        return false;
    size_t stop_count = 0;
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, obc_json_get(top, "layers")) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "name"));
        g_autofree char *where = g_strdup_printf("%s: layer %zu (\"%.60s\")", style->name,
                                                 style->layers.count + 1, name ? name : "");
        style_layer layer;
        style_layer_parse(&layer, (obc_json_object){json, where, top.error}, &style->keys);
        vec_push(&style->layers, layer);
        stop_count += layer.look.stop_count;
        if (*top.error)
            return false;
    }
    return stop_count <= OBCM_MAX_WIDTH_STOPS ||
           obc_json_fail(top, "the layers have %zu \"width_px\" stops in all; the limit is %d",
                         stop_count, OBCM_MAX_WIDTH_STOPS);
}

static void parse_overlays(map_style *style, obc_json_object top)
{
    /* In the order of obc_ink. */
    static const char *const keys[OBC_INK_COUNT + 1] = {
        "route",    "chevron", "skipped", "detour",         "trail",
        "waypoint", "rider",   "hud",     "hud_background", "bulge"};
    g_autofree char *where = g_strconcat(top.where, ": \"overlays\"", NULL);
    const obc_json_object overlays = {obc_json_get(top, "overlays"), where, top.error};
    style->inks = obc_default_inks();
    if (!overlays.json || !obc_json_expect_keys(overlays, keys))
        return;
    for (size_t i = 0; i < OBC_INK_COUNT; i++)
        style_color(overlays, keys[i], &style->inks.colors[i]);
}

static void settle_levels(map_style *style)
{
    layer_set stored_anywhere = {0};
    for (size_t i = 0; i < style->levels.count; i++) {
        style_level *level = &style->levels.items[i];
        const bool is_finest = i + 1 == style->levels.count;
        const double next_mpp = is_finest ? 0 : level[1].max_mpp;
        if (level->detail_mpp == 0)
            level->detail_mpp = is_finest ? fmin(FINEST_DETAIL_MPP, level->max_mpp) : next_mpp;

        for (size_t j = 0; j < style->layers.count; j++) {
            const style_layer *layer = &style->layers.items[j];
            if (level->max_mpp > layer->max_mpp || level->max_mpp <= layer->min_mpp)
                continue;
            layer_set_add(&level->stored, j);
            layer_set_add(&stored_anywhere, j);
            const float finest_mpp = nextafterf((float)next_mpp, INFINITY);
            if (!layer->look.dashed && obc_style_shows_color2(&layer->look, finest_mpp, is_finest))
                layer_set_add(&level->outlined_or_cased, j);
        }
    }
    for (size_t j = 0; j < style->layers.count; j++) {
        if (!layer_set_has(&stored_anywhere, j))
            obc_warn("%s: layer \"%s\" is in no level, since no level's \"max_mpp\" is within its "
                     "range; add one to \"lods\"",
                     style->name, style->layers.items[j].name);
    }
}

static cJSON *load_json(const char *name, GError **error)
{
    for (size_t i = 0; BUILTIN_STYLE_NAMES[i]; i++) {
        if (g_str_equal(name, BUILTIN_STYLE_NAMES[i]))
            return obc_json_parse(name, BUILTIN_STYLE_TEXTS[i], strlen(BUILTIN_STYLE_TEXTS[i]),
                                  error);
    }
    if (strpbrk(name, "./") || g_file_test(name, G_FILE_TEST_EXISTS))
        return obc_json_load(name, error);
    g_autofree char *advice = obc_suggest(name, BUILTIN_STYLE_NAMES);
    obc_fail(error, "%s: neither a file nor a built-in style; %s", name, advice);
    return NULL;
}

bool style_load(map_style *style, const char *name, GError **error)
{
    static const char *const keys[] = {"background", "lods",    "layers", "overlays",
                                       "comment",    "$schema", NULL};
    *style = (map_style){.name = g_strdup(name), .background = obc_rgb565_from_888(0xFFFFFF)};
    tag_keys_init(&style->keys);
    g_autoptr(cJSON) json = load_json(name, error);
    const obc_json_object top = {json, name, error};
    if (!json || !obc_json_expect_keys(top, keys))
        return false;
    style_color(top, "background", &style->background);
    parse_overlays(style, top);
    if (*error || !parse_levels(style, top) || !parse_layers(style, top))
        return false;
    settle_levels(style);
    return true;
}

void style_clear(map_style *style)
{
    for (size_t i = 0; i < style->layers.count; i++)
        style_layer_clear(&style->layers.items[i]);
    vec_free(&style->layers);
    vec_free(&style->levels);
    tag_keys_clear(&style->keys);
    g_free(style->name);
}
