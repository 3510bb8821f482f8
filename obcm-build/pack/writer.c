#include "pack/writer.h"

#include "base/bytes.h"
#include "feedback/progress.h"
#include "pack/level.h"
#include "pack/mask.h"
#include "pack/tree.h"

enum {
    HEADER_BYTES =
        OBCM_HEADER_BYTES + OBCM_SECTION_COUNT * OBCM_DIRECTORY_ENTRY_BYTES + OBCM_CHECKSUM_BYTES,
};

static void begin_table(byte_list *section, size_t count, size_t record_bytes)
{
    put_uint(section, count, 2);
    put_uint(section, record_bytes, 2);
}

static void put_f32(byte_list *out, float value)
{
    put_uint(out, obc_float_bits(value), 4);
}

static void put_info(byte_list *section, const map_content *content, uint8_t mask_shift)
{
    begin_table(section, 1, OBCM_INFO_BYTES);
    put_i32(section, content->bounds_udeg.min.x);
    put_i32(section, content->bounds_udeg.min.y);
    put_i32(section, content->bounds_udeg.max.x);
    put_i32(section, content->bounds_udeg.max.y);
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
    uint64_t trees_offset = HEADER_BYTES + style->levels.count * OBCM_LOD_BYTES;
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

/* Returns the file's size. */
static uint64_t put_header(byte_list *header, const byte_list *sections)
{
    uint64_t file_bytes = HEADER_BYTES;
    for (size_t i = 0; i < OBCM_SECTION_COUNT; i++)
        file_bytes += sections[i].count;
    put_uint(header, OBCM_MAGIC, 4);
    put_uint(header, OBCM_VERSION, 1);
    put_uint(header, OBCM_SECTION_COUNT, 1);
    put_uint(header, 0, 2);
    put_uint(header, file_bytes, 8);

    uint64_t offset = HEADER_BYTES;
    for (obcm_section_id id = OBCM_SECTION_INFO; id < OBCM_SECTION_COUNT; id++) {
        const bool is_skippable =
            id == OBCM_SECTION_NAMES || id == OBCM_SECTION_CREDIT || id == OBCM_SECTION_MASK;
        put_uint(header, obcm_section_tag(id), 4);
        put_uint(header, is_skippable ? OBCM_SECTION_SKIPPABLE : 0, 4);
        put_uint(header, offset, 8);
        put_uint(header, sections[id].count, 8);
        put_uint(header, obcm_section_checksum(0, sections[id].items, sections[id].count), 4);
        offset += sections[id].count;
    }
    put_uint(header, obc_checksum(header->items, header->count, 0), 4);
    return file_bytes;
}

static void write_and_free(byte_list *bytes, FILE *file)
{
    if (bytes->count > 0)
        fwrite(bytes->items, 1, bytes->count, file);
    vec_free(bytes);
}

map_totals map_write(const map_content *content, FILE *file)
{
    byte_list header = {0};
    byte_list sections[OBCM_SECTION_COUNT] = {{0}};
    put_info(&sections[OBCM_SECTION_INFO], content,
             mask_pack(content->shapes, content->bounds_udeg, &sections[OBCM_SECTION_MASK]));
    put_layers(sections, content->style);
    vec_append(&sections[OBCM_SECTION_CREDIT], content->attribution, strlen(content->attribution));

    map_totals totals = {.feature_count = put_levels(sections, content)};
    totals.file_bytes = put_header(&header, sections);
    write_and_free(&header, file);
    for (size_t i = 0; i < OBCM_SECTION_COUNT; i++)
        write_and_free(&sections[i], file);
    return totals;
}
