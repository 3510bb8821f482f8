#include "shards/merge.h"

/* Equal texts are stored once, but only this many are remembered at a time. */
enum { MOST_KNOWN_TEXTS = 500000, DROPPED = UINT8_MAX };

typedef struct {
    step_id step;
    VEC(glyph *) glyphs;
    VEC(uint32_t) text_ids;
    VEC(uint8_t) border_steps; /* for the level at hand, after the borders have been settled */
} merged_shard;

struct shard_merger {
    map_shards shards; /* comes first, so that a pointer to either leads to the other */
    part_store *store;
    GError **error;
    VEC(merged_shard) parts;
    layer_set label_layers;
    GHashTable *glyphs; /* by their bytes */
};

/* Glyphs and texts. */

static void take_glyphs(shard_merger *work, merged_shard *part, glyph_store *store)
{
    g_auto(part_reader) in = part_open(work->store, part->step, SHARD_GLYPHS, work->error);
    while (part_has_more(&in)) {
        glyph own;
        size_t size = 0;
        take_value(&in, own);
        const uint8_t *bytes = take_items(&in, 1, &size);
        g_autoptr(GBytes) key = g_bytes_new(bytes, size);
        glyph *known = g_hash_table_lookup(work->glyphs, key);
        if (!known) {
            known = g_new(glyph, 1);
            *known = (glyph){
                .number = (uint32_t)store->all.count, .style = own.style, .advance = own.advance};
            vec_append(&known->bytes, bytes, size);
            vec_push(&store->all, known);
            g_hash_table_insert(work->glyphs, g_steal_pointer(&key), known);
        }
        known->uses += own.uses;
        vec_push(&part->glyphs, known);
    }
}

/* The glyphs are appended to those of `all`. The result has only their count. */
static set_text take_set_text(part_reader *in, const merged_shard *part, set_text *all)
{
    set_text text = {.text = (char *)take_text(in)};
    uint32_t sizes[3];
    take_value(in, sizes);
    text.half_width = sizes[0];
    text.half_height = sizes[1];
    for (shard_glyph own; text.glyphs.count < sizes[2]; text.glyphs.count++) {
        take_value(in, own);
        vec_push(&all->glyphs, (set_glyph){part->glyphs.items[own.number], own.pen});
    }
    return text;
}

static void add_texts(const map_shards *shards, glyph_store *glyphs, byte_list *texts,
                      layer_set *label_layers)
{
    shard_merger *work = (shard_merger *)shards;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    set_text scratch = {0};
    layer_set_unite(label_layers, &work->label_layers);
    for (merged_shard *part = work->parts.items; part <= &vec_last(&work->parts); part++) {
        take_glyphs(work, part, glyphs);
        g_auto(part_reader) in = part_open(work->store, part->step, SHARD_TEXTS, work->error);
        if (g_hash_table_size(ids) > MOST_KNOWN_TEXTS)
            g_hash_table_remove_all(ids);
        for (; part_has_more(&in); scratch.glyphs.count = 0) {
            const char *words = take_set_text(&in, part, &scratch).text;
            if (!g_hash_table_contains(ids, words)) {
                g_hash_table_insert(ids, g_strdup(words), GSIZE_TO_POINTER(texts->count));
                vec_append(texts, words, strlen(words) + 1);
            }
            vec_push(&part->text_ids, GPOINTER_TO_UINT(g_hash_table_lookup(ids, words)));
        }
    }
    vec_free(&scratch.glyphs);
}

/* Borders. Each shard placed its labels without its neighbours'. Those near a border are now taken
 * in the order of their importance, and each one that has no room waits for a finer scale. */

typedef struct {
    label_candidate candidate;
    placed_label label;
    uint32_t part;
    uint32_t index;
    bool is_on_line;
} border_label;

static int compare_border_labels(const void *first, const void *second)
{
    const border_label *a = first;
    const border_label *b = second;
    const int order = candidates_compare(&a->candidate, &b->candidate);
    return order != 0 ? order : COMPARE(a->index, b->index);
}

static void settle_borders(shard_merger *work, const map_content *content, size_t lod)
{
    static set_text any_text;
    VEC(border_label) all = {0};
    for (uint32_t i = 0; i < work->parts.count; i++) {
        merged_shard *part = &work->parts.items[i];
        g_auto(part_reader) in = part_open(work->store, part->step,
                                           shard_section(lod, LEVEL_BORDER_LABELS), work->error);
        part->border_steps.count = 0;
        for (shard_label own; part_has_more(&in); vec_push(&part->border_steps, DROPPED)) {
            take_value(&in, own);
            const label_candidate candidate = {&content->style->layers.items[own.layer],
                                               own.text != 0 ? &any_text : NULL,
                                               GUINT_TO_POINTER(own.twin),
                                               .weight = own.weight,
                                               .number = i,
                                               .layer_number = own.layer};
            vec_push(&all, (border_label){candidate, own.label, i,
                                          (uint32_t)part->border_steps.count, own.is_on_line});
        }
    }
    vec_sort(&all, compare_border_labels);
    collision_index collisions = {0};
    place_choose_steps(&collisions, content->style, lod, content->bounds_udeg);
    for (size_t i = 0; i < all.count; i++) {
        border_label *own = &all.items[i];
        own->label.candidate = &own->candidate;
        while (own->label.step < collisions.step_count &&
               collision_index_room(&collisions, &own->label,
                                    own->is_on_line ? 0 : own->candidate.layer->label.repeat_px) !=
                   ROOM_FREE)
            own->label.step++;
        if (own->label.step < collisions.step_count) {
            collision_index_add(&collisions, &own->label);
            work->parts.items[own->part].border_steps.items[own->index] = own->label.step;
        }
    }
    vec_free(&collisions.labels);
    collision_index_finish(&collisions);
    vec_free(&all);
}

/* Levels. */

static level_features encode_labels(shard_merger *work, const merged_shard *part,
                                    const map_content *content, size_t lod)
{
    g_auto(part_reader) inner =
        part_open(work->store, part->step, shard_section(lod, LEVEL_INNER_LABELS), work->error);
    g_auto(part_reader) border =
        part_open(work->store, part->step, shard_section(lod, LEVEL_BORDER_LABELS), work->error);
    const size_t count = (inner.bytes.count + border.bytes.count) / sizeof(shard_label);
    g_auto(part_reader) words =
        count > 0 ? part_open(work->store, part->step, SHARD_TEXTS, work->error) : (part_reader){0};
    if (count == 0 || *work->error)
        return (level_features){0};
    g_autofree set_text *texts = g_new(set_text, part->text_ids.count);
    set_text all = {0};
    vec_reserve(&all.glyphs, words.bytes.count / sizeof(shard_glyph));
    for (size_t i = 0; i < part->text_ids.count; i++) {
        texts[i] = take_set_text(&words, part, &all);
        texts[i].glyphs.items = all.glyphs.items + all.glyphs.count - texts[i].glyphs.count;
        texts[i].id = part->text_ids.items[i];
    }
    g_autofree label_candidate *candidates = g_new0(label_candidate, count);
    collision_index placed = {0};
    place_choose_steps(&placed, content->style, lod, content->bounds_udeg);
    for (size_t i = 0; i < count; i++) {
        shard_label own;
        take_value(i < part->border_steps.count ? &border : &inner, own);
        candidates[i] = (label_candidate){.text = own.text != 0 ? &texts[own.text - 1] : NULL,
                                          .layer_number = own.layer};
        own.label.candidate = &candidates[i];
        own.label.step =
            i < part->border_steps.count ? part->border_steps.items[i] : own.label.step;
        if (own.label.step != DROPPED)
            vec_push(&placed.labels, own.label);
    }
    const level_features encoded = labels_encode(
        &placed, level_grid(&content->style->levels.items[lod], content->bounds_udeg));
    vec_free(&placed.labels);
    vec_free(&all.glyphs);
    return encoded;
}

static void add_features(shard_merger *work, const merged_shard *part, size_t lod,
                         level_features *level)
{
    g_auto(part_reader) in =
        part_open(work->store, part->step, shard_section(lod, LEVEL_FEATURES), work->error);
    feature_list features = {0};
    byte_list bodies = {0};
    for (packed_feature own; part_has_more(&in); in.at += own.body_bytes) {
        take_value(&in, own);
        vec_push(&features, own);
        vec_append(&bodies, in.bytes.items + in.at, (size_t)own.body_bytes);
    }
    level_features_take(level, &features, bodies);
}

static void add_level(const map_shards *shards, const map_content *content, size_t index,
                      size_t lod, bool wants_labels, level_features *level)
{
    shard_merger *work = (shard_merger *)shards;
    const merged_shard *part = &work->parts.items[index];
    if (!wants_labels) {
        add_features(work, part, lod, level);
        return;
    }
    if (index == 0)
        settle_borders(work, content, lod);
    level_features own = encode_labels(work, part, content, lod);
    level_features_take(level, &own.features,
                        own.bodies.count > 0 ? own.bodies.items[0] : (byte_list){0});
    vec_free(&own.bodies);
}

shard_merger *merger_new(const build_plan *plan, part_store *store, map_input *input,
                         GError **error)
{
    shard_merger *work = g_new(shard_merger, 1);
    *work = (shard_merger){{plan->shards.count + 1, add_texts, add_level},
                           store,
                           error,
                           .glyphs = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                           (GDestroyNotify)g_bytes_unref, NULL)};
    for (uint32_t i = 0; i <= plan->shards.count && !*error; i++) {
        const step_id step =
            i < plan->shards.count ? (step_id){STEP_SHARD, i} : (step_id){STEP_SEA, 0};
        g_auto(part_reader) in = part_open(store, step, SHARD_FACTS, error);
        g_auto(part_reader) mask = part_open(store, step, SHARD_MASK, error);
        shard_facts facts = {0};
        if (!*error)
            take_value(&in, facts);
        for (cell_run run; part_has_more(&mask); vec_push(&input->mask.runs, run))
            take_value(&mask, run);
        layer_set_unite(&work->label_layers, &facts.label_layers);
        input->shard_shape_count += facts.shape_count;
        vec_push(&work->parts, (merged_shard){.step = step});
    }
    return work;
}

void merger_free(shard_merger *merger)
{
    for (size_t i = 0; i < merger->parts.count; i++) {
        vec_free(&merger->parts.items[i].glyphs);
        vec_free(&merger->parts.items[i].text_ids);
        vec_free(&merger->parts.items[i].border_steps);
    }
    vec_free(&merger->parts);
    g_hash_table_unref(merger->glyphs);
    g_free(merger);
}

const map_shards *merger_shards(shard_merger *merger)
{
    return &merger->shards;
}
