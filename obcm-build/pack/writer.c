#include "pack/writer.h"

#include "feedback/progress.h"
#include "host/container.h"
#include "pack/level.h"
#include "pack/mask.h"
#include "pack/tree.h"

static void put_info(byte_list *section, const map_content *content, uint8_t mask_shift)
{
    begin_table(section, 1, OBCM_INFO_BYTES);
    put_box(section, content->bounds_udeg);
    put_uint(section, content->style->background, 2);
    put_uint(section, mask_shift, 1);
}

static void put_style(byte_list *section, const obc_style *look, size_t first_stop)
{
    put_uint(section, look->kind, 1);
    put_uint(section,
             (look->dashed ? OBCM_STYLE_DASHED : 0U) |
                 (look->has_color2 ? OBCM_STYLE_HAS_COLOR2 : 0U),
             1);
    put_uint(section, look->priority, 1);
    put_uint(section, look->stop_count, 1);
    put_uint(section, first_stop, 2);
    put_uint(section, look->color, 2);
    put_uint(section, look->color2, 2);
    put_uint(section, (uint16_t)look->z, 2);
    put_uint(section, look->weight_q8, 2);
    put_uint(section, look->dash_on_px, 1);
    put_uint(section, look->dash_off_px, 1);
    put_f32(section, look->color2_max_mpp);
}

static void put_layers(byte_list *sections, const map_style *style)
{
    size_t stop_count = 0;
    begin_table(&sections[OBCM_SECTION_STYLES], style->layers.count, OBCM_STYLE_BYTES);
    for (size_t i = 0; i < style->layers.count; i++) {
        const style_layer *layer = &style->layers.items[i];
        put_style(&sections[OBCM_SECTION_STYLES], &layer->look, stop_count);
        vec_append(&sections[OBCM_SECTION_NAMES], layer->name, strlen(layer->name) + 1);
        stop_count += layer->look.stop_count;
    }
    byte_list *stops = &sections[OBCM_SECTION_STOPS];
    begin_table(stops, stop_count, OBCM_WIDTH_STOP_BYTES);
    for (size_t i = 0; i < style->layers.count; i++) {
        const style_layer *layer = &style->layers.items[i];
        for (size_t j = 0; j < layer->look.stop_count; j++) {
            put_f32(stops, layer->stops[j].mpp);
            put_uint(stops, layer->stops[j].width_px_q8, 2);
        }
    }
}

/* For the progress bar: a level takes about as long as it has layers. */
static double layers_in(const style_level *level)
{
    int count = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(level->stored.words); i++)
        count += __builtin_popcountll(level->stored.words[i]);
    return count;
}

/* Fills in the last two sections to be known. Returns the number of features. */
static size_t put_levels(byte_list *sections, const map_content *content)
{
    const map_style *style = content->style;
    byte_list *table = &sections[OBCM_SECTION_LODS];
    byte_list *trees = &sections[OBCM_SECTION_TREES];
    begin_table(table, style->levels.count, OBCM_LOD_BYTES);
    uint64_t trees_offset =
        obc_container_header_bytes(OBCM_SECTION_COUNT) + style->levels.count * OBCM_LOD_BYTES;
    for (size_t i = 0; i < OBCM_SECTION_TREES; i++)
        trees_offset += sections[i].count;
    double all_layers = 0;
    for (size_t i = 0; i < style->levels.count; i++)
        all_layers += layers_in(&style->levels.items[i]);

    size_t feature_count = 0;
    generaliser work = {.style = style, .shapes = content->shapes, .jobs = content->jobs};
    for (size_t lod = 0; lod < style->levels.count; lod++) {
        const style_level *level = &style->levels.items[lod];
        g_autofree char *stage =
            g_strdup_printf("packing level %zu of %zu", lod + 1, style->levels.count);
        progress_stage(stage, MAP_WRITE_SHARE * layers_in(level) / all_layers);

        const obcm_grid grid = level_grid(level, content->bounds_udeg);
        generalise_level(&work, lod, grid);
        level_features encoded = level_encode(&work, level, grid, content->bounds_udeg);
        const size_t start = trees->count;
        put_f32(table, (float)level->max_mpp);
        put_uint(table, grid.x_shift, 1);
        put_uint(table, grid.y_shift, 1);
        put_uint(table, tree_pack(&encoded.features, trees, trees_offset), 2);
        put_uint(table, trees_offset + start, 8);
        put_uint(table, trees->count - start, 8);
        feature_count += encoded.features.count;
        level_features_clear(&encoded);
    }
    generaliser_clear(&work);
    return feature_count;
}

static void put_overlay_colors(byte_list *section, const map_style *style)
{
    begin_table(section, OBC_INK_COUNT, sizeof(obc_rgb565));
    for (size_t i = 0; i < OBC_INK_COUNT; i++)
        put_uint(section, style->inks.colors[i], sizeof(obc_rgb565));
}

map_totals map_write(const map_content *content, FILE *file)
{

    byte_list sections[OBCM_SECTION_COUNT] = {{0}};
    put_info(&sections[OBCM_SECTION_INFO], content,
             mask_pack(content->shapes, content->bounds_udeg, &sections[OBCM_SECTION_MASK]));
    put_layers(sections, content->style);
    put_overlay_colors(&sections[OBCM_SECTION_INKS], content->style);
    vec_append(&sections[OBCM_SECTION_CREDIT], content->attribution, strlen(content->attribution));

    map_totals totals = {.feature_count = put_levels(sections, content)};
    obc_container_section parts[OBCM_SECTION_COUNT];
    for (obcm_section_id id = OBCM_SECTION_INFO; id < OBCM_SECTION_COUNT; id++)
        parts[id] = (obc_container_section){OBCM_SECTION_TAGS[id],
                                            id > OBCM_SECTION_INKS && id < OBCM_SECTION_TREES,
                                            &sections[id]};
    totals.file_bytes = obc_container_write(OBCM_MAGIC, parts, OBCM_SECTION_COUNT, file);
    return totals;
}
