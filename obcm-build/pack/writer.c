#include "pack/writer.h"

#include "host/files/container.h"
#include "host/os/progress.h"
#include "pack/heights.h"
#include "pack/level_feed.h"
#include "pack/styles.h"
#include "pack/tree.h"

#define LABEL_SHARE 0.1

/* These sizes are a compromise. Smaller chunks would take more reads, and larger ones would hold
 * more that lies outside the view. */
enum { FEATURE_CHUNK_BYTES = 2 * OBCM_SECTOR_BYTES, LABEL_CHUNK_BYTES = OBCM_SECTOR_BYTES };

/* Shards are packed together until they have this many features, which bounds the memory. */
enum { BRANCH_FEATURES = 500000 };

static uint64_t offset_of(const byte_list *sections, obcm_section_id id)
{
    uint64_t offset = obc_container_header_bytes(OBCM_SECTION_COUNT);
    for (size_t i = 0; i < id; i++)
        offset += sections[i].count;
    return offset;
}

/* Which of the shards' features belong in a tree. */
typedef struct {
    const map_content *content;
    size_t lod;
    bool wants_labels;
} shard_share;

/* Writes one tree, frees its features, and returns how many there were. `share` may be NULL. */
static size_t put_tree(byte_list *sections, byte_list *table, level_features encoded,
                       size_t chunk_bytes, const shard_share *share)
{
    byte_list *trees = &sections[OBCM_SECTION_TREES];
    const uint64_t trees_offset = offset_of(sections, OBCM_SECTION_TREES);
    const map_shards *shards = share ? share->content->shards : NULL;
    const size_t start = trees->count;
    size_t count = 0;
    size_t shard = 0;
    tree_writer *writer = tree_begin(chunk_bytes, trees, trees_offset);
    do {
        for (; shards && shard < shards->count && encoded.features.count < BRANCH_FEATURES; shard++)
            shards->add_level(shards, share->content, shard, share->lod, share->wants_labels,
                              &encoded);
        count += encoded.features.count;
        tree_add(writer, &encoded.features);
        level_features_clear(&encoded);
    } while (shards && shard < shards->count);
    const uint16_t root_bytes = tree_finish(writer);
    put_uint(table, trees_offset + start, 8);
    put_uint(table, trees->count - start, 8);
    put_uint(table, root_bytes, 2);
    return count;
}

/* Writes every level, and counts the features and labels in all of them. */
static map_totals put_levels(byte_list *sections, byte_list *table, const map_content *content,
                             const map_labels *labels, level_feed *feed)
{
    const map_style *style = content->style;
    map_totals totals = {0};
    begin_table(table, style->levels.count, OBCM_LOD_BYTES);
    for (size_t lod = 0; lod < style->levels.count; lod++) {
        const style_level *level = &style->levels.items[lod];
        const obcm_grid grid = level_grid(level, content->bounds_udeg);
        put_f32(table, (float)level->max_mpp);
        put_uint(table, grid.x_shift, 1);
        put_uint(table, grid.y_shift, 1);
        totals.feature_count += put_tree(sections, table, level_feed_next(feed),
                                         FEATURE_CHUNK_BYTES, &(shard_share){content, lod, false});
        totals.label_count += put_tree(sections, table, labels_encode(&labels->indexes[lod], grid),
                                       LABEL_CHUNK_BYTES, &(shard_share){content, lod, true});
    }
    return totals;
}

static void put_heights(byte_list *sections, byte_list *table, const map_content *content)
{
    const height_store *store = &content->terrain->heights;
    if (store->level_count > 0)
        begin_table(table, store->level_count, OBCM_HEIGHT_LEVEL_BYTES);
    for (uint32_t level = 0; level < store->level_count; level++) {
        put_i32(table, store->step_arcsec.x << level);
        put_i32(table, store->step_arcsec.y << level);
        put_tree(sections, table, heights_encode(content, level), OBCM_SECTOR_BYTES, NULL);
    }
}

static void put_mask(byte_list *section, const data_mask *mask)
{
    for (size_t first = 0; first < mask->runs.count; first += OBCM_MASK_BLOCK_RUNS) {
        const size_t start = begin_block(section);
        for (size_t i = first; i < MIN(first + OBCM_MASK_BLOCK_RUNS, mask->runs.count); i++) {
            put_uint(section, (uint32_t)mask->runs.items[i].row, 2);
            put_uint(section, (uint32_t)mask->runs.items[i].first, 2);
            put_uint(section, (uint32_t)mask->runs.items[i].last, 2);
        }
        seal_block(section, start);
    }
}

static void put_info(byte_list *sections, const map_content *content, const map_labels *labels)
{
    byte_list *info = &sections[OBCM_SECTION_INFO];
    begin_table(info, 1, OBCM_INFO_BYTES);
    put_box(info, content->bounds_udeg);
    put_uint(info, content->mask->shift, 1);
    put_uint(info, content->style->themes.count, 1);
    put_uint(info, labels->symbol_block_bytes, 2);
    vec_append(&sections[OBCM_SECTION_CREDIT], content->attribution, strlen(content->attribution));
}

map_totals map_write(const map_content *content, FILE *file)
{
    byte_list sections[OBCM_SECTION_COUNT] = {{0}};
    vec_spill(&sections[OBCM_SECTION_TREES], content->spill);
    g_autofree map_labels *labels = g_new0(map_labels, 1);
    obc_progress_stage("placing labels", LABEL_SHARE);
    level_feed *feed = level_feed_start(content, MAP_WRITE_SHARE - LABEL_SHARE);
    labels_prepare(labels, content, &sections[OBCM_SECTION_TEXTS], &sections[OBCM_SECTION_SYMBOLS]);
    put_info(sections, content, labels);
    put_mask(&sections[OBCM_SECTION_MASK], content->mask);
    height_layers_pack(content, labels, &sections[OBCM_SECTION_HEIGHT_LAYERS]);
    styles_pack(content->style, labels->icons, sections);

    /* The tables of levels are filled last, but their sizes decide where everything lies. */
    const size_t height_levels = content->terrain->heights.level_count;
    if (height_levels > 0)
        vec_resize(&sections[OBCM_SECTION_HEIGHTS],
                   OBCM_TABLE_HEADER_BYTES + height_levels * OBCM_HEIGHT_LEVEL_BYTES);
    vec_resize(&sections[OBCM_SECTION_LODS],
               OBCM_TABLE_HEADER_BYTES + content->style->levels.count * OBCM_LOD_BYTES);
    while (offset_of(sections, OBCM_SECTION_SYMBOLS) % OBCM_SECTOR_BYTES != 0)
        vec_push(&sections[OBCM_SECTION_TEXTS], 0);
    byte_list levels = {0};
    map_totals totals = put_levels(sections, &levels, content, labels, feed);
    level_feed_free(feed);
    vec_free(&sections[OBCM_SECTION_LODS]);
    sections[OBCM_SECTION_LODS] = levels;
    labels_clear(labels);
    spill_pool_keep_nothing(content->spill);
    byte_list heights = {0};
    put_heights(sections, &heights, content);
    vec_free(&sections[OBCM_SECTION_HEIGHTS]);
    sections[OBCM_SECTION_HEIGHTS] = heights;

    /* These two sections are made of whole sectors, which must lie on the card's. */
    while (content->roads.count + content->places.count > 0 &&
           offset_of(sections, OBCM_SECTION_ROADS) % OBCM_SECTOR_BYTES != 0)
        vec_push(&sections[OBCM_SECTION_TREES], 0);
    sections[OBCM_SECTION_ROADS] = content->roads;
    sections[OBCM_SECTION_PLACES] = content->places;
    sections[OBCM_SECTION_CHART] = content->chart;

    obc_container_section parts[OBCM_SECTION_COUNT];
    for (obcm_section_id id = OBCM_SECTION_INFO; id < OBCM_SECTION_COUNT; id++)
        parts[id] = (obc_container_section){OBCM_SECTION_TAGS[id],
                                            id > OBCM_SECTION_THEMES && id != OBCM_SECTION_TREES,
                                            &sections[id]};
    totals.file_bytes = obc_container_write(OBCM_MAGIC, parts, OBCM_SECTION_COUNT, file);
    return totals;
}
