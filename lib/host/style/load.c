#include "host/style/load.h"

#include <math.h>

#include "host/style/ground.h"
#include "host/style/layer.h"
#include "host/style/source.h"
#include "host/style/theme.h"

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

    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, obc_json_get(top, "layers")) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "name"));
        g_autofree char *where = g_strdup_printf("%s: layer %zu (\"%.60s\")", style->name,
                                                 style->layers.count + 1, name ? name : "");
        style_layer layer;
        style_layer_parse(&layer, (obc_json_object){json, where, top.error}, &style->keys);
        vec_push(&style->layers, layer);
        style->stop_count += (size_t)layer.paint.stop_count + layer.paint.offset_stop_count;
        if (*top.error)
            return false;
    }
    return style->stop_count <= OBCM_MAX_WIDTH_STOPS ||
           obc_json_fail(top,
                         "the layers have %zu stops of width and offset in all; the limit is %d",
                         style->stop_count, OBCM_MAX_WIDTH_STOPS);
}

static void settle_levels(map_style *style)
{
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
            const float finest_mpp = nextafterf((float)next_mpp, INFINITY);
            if (!layer->paint.is_dashed &&
                obc_style_shows_color2(&layer->paint, finest_mpp, is_finest)) {
                layer_set_add(&level->outlined_or_cased, j);
                level->has_casings |= layer->paint.kind == OBC_LINE;
            }
        }
    }
}

/* A layer starts and ends only where a level does, so a limit acts as the first of the levels'
 * limits that is not above it. */
static void warn_between_levels(const map_style *style, const style_layer *layer, const char *key,
                                double mpp)
{
    size_t level = 0;
    while (level < style->levels.count && style->levels.items[level].max_mpp > mpp)
        level++;
    /* The first level also serves all the scales beyond its own limit. */
    const double acts_as = level < style->levels.count ? style->levels.items[level].max_mpp : 0;
    if (acts_as != mpp && level > 0)
        obc_warn(
            "%s: layer \"%s\": \"%s\": %g falls between levels, and acts as %g; write that, or "
            "add a level with \"max_mpp\": %g to \"lods\"",
            style->name, layer->name, key, mpp, acts_as, mpp);
}

static bool is_in_a_level(const map_style *style, size_t layer)
{
    for (size_t i = 0; i < style->levels.count; i++) {
        if (layer_set_has(&style->levels.items[i].stored, layer))
            return true;
    }
    return false;
}

static bool is_authors(const cJSON *builtin_layers, const cJSON *layer, const char *key)
{
    return cJSON_HasObjectItem(layer, key) && !style_source_is_builtin(builtin_layers, layer, key);
}

static void review_layers(map_style *style, obc_json_object top)
{
    g_autoptr(cJSON) builtin = style_source_builtin_layers();
    const cJSON *json = obc_json_get(top, "layers")->child;
    for (size_t i = 0; json; i++, json = json->next) {
        const style_layer *layer = &style->layers.items[i];
        if (!is_in_a_level(style, i)) {
            obc_warn("%s: layer \"%s\" is in no level, since no level's \"max_mpp\" is within its "
                     "range; add one to \"lods\"",
                     style->name, layer->name);
            continue;
        }
        if (is_authors(builtin, json, "max_mpp"))
            warn_between_levels(style, layer, "max_mpp", layer->max_mpp);
        if (is_authors(builtin, json, "min_mpp"))
            warn_between_levels(style, layer, "min_mpp", layer->min_mpp);
        if (!layer->is_optional &&
            (is_authors(builtin, json, "match") || is_authors(builtin, json, "relation")))
            layer_set_add(&style->expected, i);
    }
}

static void hash_levels(map_style *style)
{
    for (size_t i = 0; i < style->levels.count; i++) {
        const style_level *level = &style->levels.items[i];
        const double numbers[] = {level->max_mpp, level->detail_mpp, level->simplify_px,
                                  level->min_area_px, level->has_casings};
        for (size_t j = 0; j < G_N_ELEMENTS(numbers); j++)
            style->levels_hash =
                obc_scramble(style->levels_hash + obc_float_bits((float)numbers[j]));
        /* Areas are merged wherever they have no outline. */
        for (size_t j = 0; j < style->layers.count && i + 1 < style->levels.count; j++) {
            style_layer *layer = &style->layers.items[j];
            if (layer->paint.kind == OBC_AREA && layer_set_has(&level->outlined_or_cased, j))
                layer->rules_hash = obc_scramble(layer->rules_hash + (uint32_t)i + 1);
        }
    }
}

bool style_load(map_style *style, const char *name, GError **error)
{
    static const char *const keys[] = {"extends",  "background", "lods",     "layers",
                                       "overlays", "themes",     "scale_by", "relief",
                                       "no_data",  "comment",    "$schema",  NULL};
    *style = (map_style){.name = g_strdup(name)};
    tag_keys_init(&style->keys);
    g_autoptr(cJSON) json = style_source_load(name, error);
    const obc_json_object top = {json, name, error};
    if (!json || !obc_json_expect_keys(top, keys) || !parse_levels(style, top) ||
        !parse_layers(style, top) || !style_ground_parse(style, top) ||
        !style_themes_parse(style, top))
        return false;
    const char *scale_key = NULL;
    style->has_scale_key = obc_json_string(top, "scale_by", &scale_key);
    if (style->has_scale_key) {
        style->scale_key = tag_keys_add(&style->keys, scale_key);
        style->levels_hash = g_str_hash(scale_key);
    }
    settle_levels(style);
    review_layers(style, top);
    hash_levels(style);
    return !*error;
}

void style_clear(map_style *style)
{
    for (size_t i = 0; i < style->layers.count; i++)
        style_layer_clear(&style->layers.items[i]);
    vec_free(&style->layers);
    vec_free(&style->levels);
    vec_free(&style->themes);
    tag_keys_clear(&style->keys);
    g_free(style->name);
}
