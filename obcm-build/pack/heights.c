#include "pack/heights.h"

#include "obcm/cache.h"

typedef struct {
    byte_list *out;
    uint64_t bits;
    uint32_t count;
} bit_writer;

static void put_bits(bit_writer *writer, uint32_t value, uint32_t count)
{
    writer->bits |= (uint64_t)value << writer->count;
    for (writer->count += count; writer->count >= 8; writer->count -= 8, writer->bits >>= 8)
        vec_push(writer->out, (uint8_t)writer->bits);
}

static void put_block(byte_list *out, const obc_height_block *block)
{
    bit_writer writer = {out, 0, 0};
    const int16_t base_m = block->heights_m[0][0];
    put_bits(&writer, (uint16_t)base_m, 16);
    for (size_t y = 0; y < OBC_PATCH_SIDE; y++) {
        int16_t changes[OBC_PATCH_SIDE];
        uint32_t any = 0;
        for (int32_t x = 0, rise = 0; x < OBC_PATCH_SIDE; x++) {
            const int32_t next =
                block->heights_m[y][x] - (y > 0 ? block->heights_m[y - 1][x] : base_m);
            changes[x] = (int16_t)(next - rise);
            any |= obc_zigzag(changes[x]);
            rise = next;
        }
        const uint32_t width = (uint32_t)obc_bit_length(any);
        put_bits(&writer, width, OBCM_WIDTH_BITS);
        for (size_t x = 0; x < OBC_PATCH_SIDE; x++)
            put_bits(&writer, (uint32_t)changes[x] + (1U << width >> 1), width);
    }
    put_bits(&writer, 0, 7);
}

level_features heights_encode(const map_content *content, uint32_t level)
{
    height_store *store = &content->terrain->heights;
    point_list indexes = height_store_list(store, level);
    level_features all = {0};
    byte_list packed = {0};
    byte_list body = {0};
    vec_spill(&all.features, content->spill);
    for (size_t i = 0; i < indexes.count; i++) {
        obc_height_block block;
        height_store_block(store, level, indexes.items[i], &block);
        packed.count = body.count = 0;
        put_block(&packed, &block);
        packed_feature feature =
            feature_encode((obc_path){&indexes.items[i], &(uint8_t){0}, 1}, 0, &packed, &body);
        feature.body = memcpy(spill_take(content->spill, body.count), body.items, body.count);
        feature.number = (uint32_t)i;
        vec_push(&all.features, feature);
    }
    vec_free(&packed);
    vec_free(&body);
    vec_free(&indexes);
    return all;
}

static void close_block(byte_list *section)
{
    const size_t start = (section->count - 1) / OBCM_SECTOR_BYTES * OBCM_SECTOR_BYTES;
    while (section->count < start + OBCM_SECTOR_BYTES)
        vec_push(section, 0);
    seal_block(section, start);
}

/* Frees the body. A text too long for a block is left out, and its contour then has no label. */
static void put_record(byte_list *section, uint32_t type, size_t layer, byte_list *body)
{
    const size_t bytes = OBCM_RECORD_HEADER_BYTES + body->count;
    if (OBCM_CHECKSUM_BYTES + bytes < OBCM_SECTOR_BYTES) {
        if (section->count % OBCM_SECTOR_BYTES + bytes >= OBCM_SECTOR_BYTES)
            close_block(section);
        if (section->count % OBCM_SECTOR_BYTES == 0)
            begin_block(section);
        put_uint(section, type, 1);
        put_uint(section, layer, 1);
        put_uint(section, body->count, 2);
        vec_append(section, body->items, body->count);
    }
    vec_free(body);
}

static uint32_t label_reach_px(const map_labels *labels, const style_layer *layer, size_t number)
{
    uint32_t reach_px = 0;
    for (size_t i = 0; i < labels->contour_texts.count; i++) {
        const contour_text *entry = &labels->contour_texts.items[i];
        const obc_box box =
            obc_label_box_px(&layer->paint, entry->text->half_width, entry->text->half_height);
        if (entry->layer == number)
            reach_px = MAX(reach_px, obc_hypot((uint32_t)box.max.x, (uint32_t)box.max.y) + 1);
    }
    return MIN(reach_px, UINT8_MAX);
}

static void put_layer(byte_list *section, const map_content *content, const map_labels *labels,
                      const obc_terrain_layer *drawn, uint32_t lods)
{
    const style_layer *layer = &content->style->layers.items[drawn->layer];
    size_t first = 0;
    size_t end = sizeof drawn->contours;
    while (end > 0 && drawn->contours[end - 1] == 0)
        end--;
    while (first < end && drawn->contours[first] == 0)
        first++;
    if (end == 0 && layer->source != LAYER_OF_RELIEF)
        return;
    byte_list body = {0};
    put_uint(&body, lods, 2);
    put_uint(&body, (uint32_t)layer->label.repeat_px, 2);
    put_uint(&body, label_reach_px(labels, layer, drawn->layer), 1);
    put_uint(&body,
             end > 0 ? (uint32_t)obc_scale_code(obc_scale_at((float)layer->label.max_mpp)) : 0, 1);
    put_uint(&body, first, 1);
    vec_append(&body, drawn->contours + first, end - first);
    put_record(section, OBCM_RECORD_LAYER, drawn->layer, &body);
}

/* An earlier layer may take some of a layer's contours in only some levels. So each run of levels
 * with the same contours gets a record. */
static void put_layers(byte_list *section, const map_content *content, const map_labels *labels,
                       size_t layer)
{
    const map_style *style = content->style;
    obc_terrain_layer run = {.layer = (uint16_t)layer};
    uint32_t lods = 0;
    for (size_t lod = 0; lod < style->levels.count; lod++) {
        if (!layer_set_has(&style->levels.items[lod].stored, layer))
            continue;
        obc_terrain_layer here = {.layer = (uint16_t)layer};
        for (size_t i = 0; i < OBC_CONTOUR_COUNT; i++) {
            const layer_choice *choice = content->terrain->contours[i].choice;
            here.contours[i / 8] |=
                (uint8_t)((choice && layer_set_has(&choice->by_level[lod], layer)) << i % 8);
        }
        if (lods != 0 && memcmp(here.contours, run.contours, sizeof run.contours) != 0) {
            put_layer(section, content, labels, &run, lods);
            lods = 0;
        }
        run = here;
        lods |= 1U << lod;
    }
    if (lods != 0)
        put_layer(section, content, labels, &run, lods);
}

void height_layers_pack(const map_content *content, const map_labels *labels, byte_list *section)
{
    if (content->terrain->heights.level_count == 0)
        return;
    for (size_t layer = 0; layer < content->style->layers.count; layer++)
        put_layers(section, content, labels, layer);
    for (size_t i = 0; i < labels->contour_texts.count; i++) {
        const contour_text *entry = &labels->contour_texts.items[i];
        byte_list body = {0};
        put_varint(&body, entry->number);
        labels_put_text(&body, entry->text);
        put_record(section, OBCM_RECORD_TEXT, entry->layer, &body);
    }
    if (section->count > 0)
        close_block(section);
}
