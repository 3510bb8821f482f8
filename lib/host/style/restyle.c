#include "host/style/restyle.h"

static void warn_of(const obc_restyle *trial, const char *change, const GString *names)
{
    if (names->len > 0)
        obc_warn("%s: %s needs the map to be built again: %s", trial->style.name, change,
                 names->str);
}

static void add_name(GString *list, const char *name)
{
    g_string_append_printf(list, "%s\"%s\"", list->len > 0 ? ", " : "", name);
}

static void compare(obc_restyle *trial, const obcm_map *map, GStrv names, const uint8_t *rules)
{
    const map_style *style = &trial->style;
    g_autoptr(GString) changed = g_string_new(NULL);
    g_autoptr(GString) added = g_string_new(NULL);
    g_autoptr(GString) moved = g_string_new(NULL);
    layer_set is_used = {0};
    for (size_t i = 0, last = 0; names[i]; i++) {
        size_t source = 0;
        while (source < style->layers.count &&
               (layer_set_has(&is_used, source) ||
                !g_str_equal(style->layers.items[source].name, names[i])))
            source++;
        const style_layer *layer =
            source < style->layers.count ? &style->layers.items[source] : NULL;
        trial->sources[i] =
            layer && layer->paint.kind == map->styles[i].kind ? (int32_t)source : -1;
        if (!layer || layer->rules_hash != obc_load_u32(rules + 4 * (i + 1)))
            add_name(changed, names[i]);
        if (!layer)
            continue;
        if (source < last)
            add_name(moved, names[i]);
        layer_set_add(&is_used, last = source);
    }
    for (size_t i = 0; i < style->layers.count; i++) {
        if (!layer_set_has(&is_used, i))
            add_name(added, style->layers.items[i].name);
    }
    warn_of(trial, "a change to what a layer holds, or to its labels,", changed);
    warn_of(trial, "a new layer", added);
    warn_of(trial, "a layer's new place in the list", moved);
    if (style->levels_hash != obc_load_u32(rules))
        obc_warn("%s: a change to the levels, or to which of them have casings, needs the map to "
                 "be built again",
                 style->name);
}

bool obc_restyle_open(obc_restyle *trial, const char *style_name, obc_map_file *file,
                      GError **error)
{
    if (!obc_map_file_is_ours(file, "--style", error) ||
        !style_load(&trial->style, style_name, error))
        return false;
    g_auto(GStrv) names = obc_map_file_layer_names(file, error);
    g_autofree char *rules = obc_map_file_section(file, OBCM_SECTION_RULES, error);
    if (*error)
        return false;
    if (file->map.sections[OBCM_SECTION_RULES].size / 4 <= file->map.scene.layer_count)
        return obc_fail(error, "%s: does not say what style it has; build it again", file->path);
    compare(trial, &file->map, names, (const uint8_t *)rules);
    return true;
}

void obc_restyle_apply(const obc_restyle *trial, uint32_t theme, obcm_map *map)
{
    const style_theme *palette = &trial->style.themes.items[theme];
    map->scene.background = palette->background;
    map->scene.inks = palette->inks;
    for (size_t i = 0; i < map->scene.layer_count; i++) {
        if (trial->sources[i] < 0)
            continue;
        const style_layer *layer = &trial->style.layers.items[trial->sources[i]];
        obc_style paint = layer->paint;
        paint.stops = layer->stops;
        memcpy(paint.colors, palette->colors[trial->sources[i]], sizeof paint.colors);
        /* The labels were placed for these. */
        paint.label_px_q4 = map->styles[i].label_px_q4;
        paint.has_shield = map->styles[i].has_shield;
        paint.icon = map->styles[i].icon;
        paint.icon_px = map->styles[i].icon_px;
        map->styles[i] = paint;
    }
}
