#include "pack/styles.h"

static uint32_t flags_of(const obc_style *paint)
{
    return (paint->is_dashed ? OBCM_STYLE_DASHED : 0U) |
           (paint->has_color2 ? OBCM_STYLE_HAS_COLOR2 : 0U) |
           (paint->has_bridge_color ? OBCM_STYLE_HAS_BRIDGE_COLOR : 0U) |
           (paint->has_arrows ? OBCM_STYLE_HAS_ARROWS : 0U) |
           (paint->has_shield ? OBCM_STYLE_HAS_SHIELD : 0U) |
           (paint->is_label_only ? OBCM_STYLE_IS_LABEL_ONLY : 0U) |
           (paint->marks_no_data ? OBCM_STYLE_MARKS_NO_DATA : 0U);
}

static void put_style(byte_list *section, const obc_style *paint, size_t first_stop, uint16_t icon)
{
    put_uint(section, paint->kind, 1);
    put_uint(section, flags_of(paint), 1);
    put_uint(section, paint->priority, 1);
    put_uint(section, paint->stop_count, 1);
    put_uint(section, paint->offset_stop_count, 1);
    put_uint(section, first_stop, 2);
    put_uint(section, (uint16_t)paint->z, 2);
    put_uint(section, paint->weight_q8, 2);
    put_uint(section, paint->dash_on_px, 1);
    put_uint(section, paint->dash_off_px, 1);
    put_f32(section, paint->color2_max_mpp);
    put_uint(section, paint->label_px_q4, 2);
    put_uint(section, icon, 2);
    put_uint(section, paint->icon_px, 1);
    put_uint(section, paint->category, 1);
    put_uint(section, paint->pattern, 1);
}

static void put_theme(byte_list *section, const style_theme *theme, size_t layer_count)
{
    const size_t start = begin_block(section);
    for (size_t i = 0; i < OBCM_THEME_NAME_BYTES; i++)
        put_uint(section, i < strlen(theme->name) ? (uint8_t)theme->name[i] : 0, 1);
    put_uint(section, OBC_INK_COUNT, 1);
    put_uint(section, OBC_STYLE_COLOR_COUNT, 1);
    put_uint(section, theme->background, 2);
    for (size_t i = 0; i < OBC_INK_COUNT; i++)
        put_uint(section, theme->inks.colors[i], 2);
    for (size_t i = 0; i < layer_count * OBC_STYLE_COLOR_COUNT; i++)
        put_uint(section, theme->colors[i / OBC_STYLE_COLOR_COUNT][i % OBC_STYLE_COLOR_COUNT], 2);
    seal_block(section, start);
}

/* The captions follow the names, where a reader that knows nothing of them does not look. */
static void put_legend(byte_list *names, const map_style *style)
{
    size_t count = style->layers.count;
    while (count > 0 && !style->layers.items[count - 1].legend)
        count--;
    for (size_t i = 0; i < count; i++) {
        const char *caption = style->layers.items[i].legend ? style->layers.items[i].legend : "";
        vec_append(names, caption, strlen(caption) + 1);
    }
}

void styles_pack(const map_style *style, const uint16_t *icons, byte_list *sections)
{
    byte_list *stops = &sections[OBCM_SECTION_STOPS];
    size_t stop_count = 0;
    begin_table(&sections[OBCM_SECTION_STYLES], style->layers.count, OBCM_STYLE_BYTES);
    begin_table(stops, style->stop_count, OBCM_WIDTH_STOP_BYTES);
    put_uint(&sections[OBCM_SECTION_RULES], style->levels_hash, 4);
    for (size_t i = 0; i < style->layers.count; i++) {
        const style_layer *layer = &style->layers.items[i];
        put_style(&sections[OBCM_SECTION_STYLES], &layer->paint, stop_count, icons[i]);
        vec_append(&sections[OBCM_SECTION_NAMES], layer->name, strlen(layer->name) + 1);
        put_uint(&sections[OBCM_SECTION_RULES], layer->rules_hash, 4);
        for (int j = 0; j < layer->paint.stop_count + layer->paint.offset_stop_count;
             j++, stop_count++) {
            put_f32(stops, layer->stops[j].mpp);
            put_uint(stops, (uint16_t)layer->stops[j].px_q8, 2);
        }
    }
    put_legend(&sections[OBCM_SECTION_NAMES], style);
    for (size_t i = 0; i < style->themes.count; i++)
        put_theme(&sections[OBCM_SECTION_THEMES], &style->themes.items[i], style->layers.count);
}
