#include "host/style/theme.h"

#include "host/style/ground.h"
#include "host/style/layer.h"

enum { COLOR, COLOR2, BRIDGE_COLOR, LABEL_COLOR, HALO_COLOR };

static void parse_overlays(obc_inks *inks, obc_json_object owner)
{
    /* In the order of obc_ink. */
    static const char *const keys[OBC_INK_COUNT + 1] = {
        "route",    "chevron", "skipped", "detour",         "trail",
        "waypoint", "rider",   "hud",     "hud_background", "bulge"};
    g_autofree char *where = g_strconcat(owner.where, ": \"overlays\"", NULL);
    const obc_json_object overlays = {obc_json_get(owner, "overlays"), where, owner.error};
    if (!overlays.json || !obc_json_expect_keys(overlays, keys))
        return;
    for (size_t i = 0; i < OBC_INK_COUNT; i++)
        style_color(overlays, keys[i], &inks->colors[i]);
}

static void swap_colors(style_theme *theme, const map_style *style, obc_json_object swaps)
{
    const style_theme *base = &style->themes.items[0];
    for (const cJSON *swap = swaps.json->child; swap; swap = swap->next) {
        obc_rgb565 from = 0;
        obc_rgb565 to = 0;
        if (!style_color_from_text(swap->string, &from))
            obc_json_fail(swaps, "\"%.60s\" is not a colour such as \"#55AAFF\"", swap->string);
        if (*swaps.error || !style_color(swaps, swap->string, &to))
            continue;
        if (base->background == from)
            theme->background = to;
        for (size_t layer = 0; layer < style->layers.count; layer++) {
            for (size_t i = 0; i < OBC_STYLE_COLOR_COUNT; i++) {
                if (base->colors[layer][i] == from)
                    theme->colors[layer][i] = to;
            }
        }
    }
}

static void recolor_layer(style_theme *theme, const map_style *style, obc_json_object layers,
                          const cJSON *json)
{
    g_autofree char *where = g_strdup_printf("%s: \"%.60s\"", layers.where, json->string);
    const obc_json_object colors = {json, where, layers.error};
    g_autofree const char **names = g_new0(const char *, style->layers.count + 1);
    for (size_t layer = 0; layer < style->layers.count; layer++) {
        names[layer] = style->layers.items[layer].name;
        if (!g_str_equal(names[layer], json->string) ||
            !obc_json_expect_keys(colors, STYLE_COLOR_KEYS))
            continue;
        for (size_t i = 0; i < OBC_STYLE_COLOR_COUNT; i++)
            style_color(colors, STYLE_COLOR_KEYS[i], &theme->colors[layer][i]);
        if (style->layers.items[layer].label_has_its_color && !obc_json_get(colors, "label_color"))
            theme->colors[layer][LABEL_COLOR] = theme->colors[layer][COLOR];
    }
    if (!g_strv_contains(names, json->string)) {
        g_autofree char *advice = obc_suggest(json->string, names);
        obc_json_fail(colors, "there is no such layer; %s", advice);
    }
}

static void follow_background(style_theme *theme, const map_style *style)
{
    for (size_t layer = 0; layer < style->layers.count; layer++) {
        if (!style->layers.items[layer].has_halo_color)
            theme->colors[layer][HALO_COLOR] = theme->background;
    }
}

static void parse_theme(map_style *style, const cJSON *json, GError **error)
{
    static const char *const keys[] = {"background", "colors",  "layers",  "overlays",
                                       "relief",     "no_data", "comment", NULL};
    g_autofree char *where = g_strdup_printf("%s: theme \"%.60s\"", style->name, json->string);
    const obc_json_object object = {json, where, error};
    const obc_json_object swaps = {obc_json_get(object, "colors"), where, error};
    const obc_json_object layers = {obc_json_get(object, "layers"), where, error};
    style_theme theme = style->themes.items[0];
    if (!obc_json_expect_keys(object, keys))
        return;
    if (g_str_equal(json->string, theme.name))
        obc_json_fail(object, "%s", "that is the name of the style's own colours");
    if (g_strlcpy(theme.name, json->string, sizeof theme.name) - 1 >= OBCM_THEME_NAME_BYTES)
        obc_json_fail(object, "a theme's name has 1 to %d bytes", OBCM_THEME_NAME_BYTES);

    if (swaps.json && obc_json_expect_keys(swaps, NULL))
        swap_colors(&theme, style, swaps);
    style_color(object, "background", &theme.background);
    follow_background(&theme, style);
    parse_overlays(&theme.inks, object);
    style_ground_recolor(&theme, style, object);
    if (layers.json && obc_json_expect_keys(layers, NULL)) {
        for (const cJSON *layer = layers.json->child; layer; layer = layer->next)
            recolor_layer(&theme, style, layers, layer);
    }
    vec_push(&style->themes, theme);
}

bool style_themes_parse(map_style *style, obc_json_object top)
{
    style_theme own = {"day", obc_rgb565_from_888(0xFFFFFF), obc_default_inks(), {{0}}};
    style_color(top, "background", &own.background);
    parse_overlays(&own.inks, top);
    for (size_t layer = 0; layer < style->layers.count; layer++)
        memcpy(own.colors[layer], style->layers.items[layer].paint.colors,
               sizeof own.colors[layer]);
    follow_background(&own, style);
    vec_push(&style->themes, own);

    g_autofree char *where = g_strconcat(top.where, ": \"themes\"", NULL);
    const obc_json_object themes = {obc_json_get(top, "themes"), where, top.error};
    if (!themes.json || !obc_json_expect_keys(themes, NULL))
        return !*top.error;
    if (cJSON_GetArraySize(themes.json) >= OBCM_MAX_THEMES)
        return obc_json_fail(themes, "a style has at most %d further themes", OBCM_MAX_THEMES - 1);
    for (const cJSON *theme = themes.json->child; theme; theme = theme->next)
        parse_theme(style, theme, top.error);
    return !*top.error;
}
