#include "pack/labels.h"

#include "geometry/cut.h"
#include "host/os/parallel.h"
#include "obcm/cache.h"

enum {
    SHORT_SYMBOLS = 64, /* a label can refer to these in one byte */
    LEAST_SHIFT = 2,    /* kerning of less than this would not show */
};

typedef struct {
    map_labels *labels;
    const map_content *content;
} planner;

/* The finest levels take longest, so they are started first. */
static void place_level(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const planner *work = context;
    const map_content *content = work->content;
    const size_t lod = content->style->levels.count - 1 - index;
    place_labels(&work->labels->indexes[lod], &work->labels->candidates, content->style, lod,
                 content->bounds_udeg, content->bounds_udeg);
}

static void use_text(set_text *text, byte_list *texts)
{
    for (size_t i = 0; i < text->glyphs.count; i++)
        text->glyphs.items[i].shape->uses++;
    if (text->id == 0) {
        text->id = (uint32_t)texts->count;
        vec_append(texts, text->text, strlen(text->text) + 1);
    }
}

static void count_uses(map_labels *labels, byte_list *texts, layer_set *layers)
{
    vec_push(texts, 0); /* so that no text has the id 0 */
    for (const collision_index *collisions = labels->indexes;
         collisions < labels->indexes + OBCM_MAX_LODS; collisions++) {
        for (size_t i = 0; i < collisions->labels.count; i++) {
            const label_candidate *candidate = collisions->labels.items[i].candidate;
            layer_set_add(layers, candidate->layer_number);
            if (candidate->text)
                use_text(candidate->text, texts);
        }
    }
}

static void set_contour_texts(map_labels *labels, const map_content *content, byte_list *texts)
{
    for (uint16_t number = 0; number < (uint16_t)OBC_CONTOUR_COUNT; number++) {
        for (const caption *name = content->terrain->contours[number].captions; name && name->text;
             name++) {
            const style_layer *layer = &content->style->layers.items[name->layer];
            set_text *text = layer->paint.kind == OBC_LINE
                                 ? typeset(content->setter, name->text, layer, SET_ON_ONE_LINE)
                                 : NULL;
            if (text) {
                use_text(text, texts);
                vec_push(&labels->contour_texts, (contour_text){text, name->layer, number});
            }
        }
    }
}

typedef struct {
    byte_list *section;
    size_t block_bytes;
    size_t block_start;
    uint32_t next_symbol;
} symbol_writer;

static void close_block(symbol_writer *writer)
{
    while (writer->section->count < writer->block_start + writer->block_bytes)
        vec_push(writer->section, 0);
    seal_block(writer->section, writer->block_start);
    writer->next_symbol =
        (uint32_t)(writer->section->count / writer->block_bytes * OBCM_BLOCK_SYMBOLS);
}

static uint32_t add_symbol(symbol_writer *writer, const byte_list *bytes)
{
    byte_list *section = writer->section;
    if (section->count > 0 &&
        (writer->next_symbol % OBCM_BLOCK_SYMBOLS == 0 ||
         section->count + bytes->count > writer->block_start + writer->block_bytes))
        close_block(writer);
    const uint32_t slot = writer->next_symbol % OBCM_BLOCK_SYMBOLS;
    if (slot == 0) {
        writer->block_start = begin_block(section);
        for (size_t i = 0; i < OBCM_BLOCK_SYMBOLS; i++)
            put_uint(section, 0, 2);
    }
    vec_append(section, bytes->items, bytes->count);
    uint8_t *end_at = section->items + writer->block_start + OBCM_CHECKSUM_BYTES + (size_t)2 * slot;
    end_at[0] = (uint8_t)(section->count - writer->block_start);
    end_at[1] = (uint8_t)((section->count - writer->block_start) >> 8);
    return writer->next_symbol++;
}

/* The commonest glyphs are stored together, so that a frame needs to read only a few blocks. */
static int compare_commonest_first(const void *first, const void *second)
{
    const glyph *a = *(const glyph *const *)first;
    const glyph *b = *(const glyph *const *)second;
    if (a->style != b->style)
        return COMPARE(a->style, b->style);
    return a->uses != b->uses ? COMPARE(b->uses, a->uses) : COMPARE(a->number, b->number);
}

static void put_symbols(map_labels *labels, const map_content *content, const layer_set *layers,
                        byte_list *section)
{
    const glyph_store *store = typesetter_glyphs(content->setter);
    const style_layer *style_layers = content->style->layers.items;
    VEC(glyph *) used = {0};
    size_t largest = 1;
    for (size_t i = 0; i < store->all.count; i++) {
        if (store->all.items[i]->uses > 0) {
            vec_push(&used, store->all.items[i]);
            largest = MAX(largest, store->all.items[i]->bytes.count);
        }
    }
    for (size_t layer = 0; layer_set_next(layers, &layer); layer++)
        largest = MAX(largest, style_layers[layer].icon.count);
    vec_sort(&used, compare_commonest_first);

    const size_t sectors =
        (OBCM_SYMBOLS_HEADER_BYTES + largest + OBCM_SECTOR_BYTES - 1) / OBCM_SECTOR_BYTES;
    symbol_writer writer = {section, sectors * OBCM_SECTOR_BYTES, 0, 0};
    size_t done = 0;
    for (; done < used.count && writer.next_symbol < 2 * SHORT_SYMBOLS; done++)
        used.items[done]->symbol = add_symbol(&writer, &used.items[done]->bytes);
    /* Icons are numbered first, because a style has only 16 bits for its icon's number. */
    for (size_t layer = 0; layer_set_next(layers, &layer); layer++) {
        if (style_layers[layer].icon.count > 0)
            labels->icons[layer] = (uint16_t)add_symbol(&writer, &style_layers[layer].icon);
    }
    for (; done < used.count; done++)
        used.items[done]->symbol = add_symbol(&writer, &used.items[done]->bytes);
    if (section->count > 0)
        close_block(&writer);
    labels->symbol_block_bytes = (uint16_t)writer.block_bytes;
    vec_free(&used);
}

void labels_prepare(map_labels *labels, const map_content *content, byte_list *texts,
                    byte_list *symbols)
{
    candidates_gather(&labels->candidates, content->style, content->shapes, content->bounds_udeg,
                      UINT32_MAX, content->setter);
    obc_parallel_for(content->jobs, content->style->levels.count, place_level,
                     &(planner){labels, content});
    layer_set layers = {0};
    count_uses(labels, texts, &layers);
    if (content->shards)
        content->shards->add_texts(content->shards, typesetter_glyphs(content->setter), texts,
                                   &layers);
    set_contour_texts(labels, content, texts);
    put_symbols(labels, content, &layers, symbols);
}

void labels_put_text(byte_list *out, const set_text *text)
{
    put_varint(out, text->id);
    put_varint(out, text->half_width);
    put_varint(out, text->half_height);
    obc_point pen = {-(int32_t)text->half_width, -OBC_BASELINE_DROP};
    for (const set_glyph *item = text->glyphs.items; item < text->glyphs.items + text->glyphs.count;
         item++) {
        const obc_point shift = {item->pen.x - pen.x, item->pen.y - pen.y};
        const bool is_shifted = shift.y != 0 || obc_magnitude(shift.x) >= LEAST_SHIFT;
        put_varint(out, item->shape->symbol << 1 | is_shifted);
        if (is_shifted) {
            put_varint(out, obc_zigzag(shift.x * 2 + (shift.y != 0)));
            pen = item->pen;
        }
        if (shift.y != 0)
            put_varint(out, obc_zigzag(shift.y));
        pen.x += item->shape->advance;
    }
}

level_features labels_encode(const collision_index *collisions, obcm_grid grid)
{
    static const uint8_t no_marks[OBC_MAX_LABEL_POINTS] = {0};
    feature_list features = {0};
    byte_list bodies = {0};
    byte_list lettering = {0};
    for (size_t number = 0; number < collisions->labels.count; number++) {
        const placed_label *label = &collisions->labels.items[number];
        obc_point steps[OBC_MAX_LABEL_POINTS];
        for (size_t i = 0; i < label->point_count; i++)
            steps[i] = grid_round(label->points[i], grid);
        if (box_longer_side(path_box((path){steps, label->point_count})) >> OBCM_MAX_SIDE_BITS != 0)
            continue;
        lettering.count = 0;
        put_uint(&lettering, collisions->scale_codes[label->step], 1);
        if (label->candidate->text)
            labels_put_text(&lettering, label->candidate->text);
        packed_feature feature =
            feature_encode((obc_path){steps, no_marks, label->point_count}, 0, &lettering, &bodies);
        feature.layer = (uint8_t)label->candidate->layer_number;
        vec_push(&features, feature);
    }
    vec_free(&lettering);
    level_features all = {0};
    level_features_take(&all, &features, bodies);
    return all;
}

void labels_clear(map_labels *labels)
{
    for (size_t lod = 0; lod < OBCM_MAX_LODS; lod++)
        vec_free(&labels->indexes[lod].labels);
    vec_free(&labels->contour_texts);
    candidates_clear(&labels->candidates);
}
