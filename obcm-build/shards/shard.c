#include "shards/shard.h"

#include "host/os/parallel.h"

/* No label reaches further than this from its centre. */
#define MOST_REACH_PX 320.0

typedef struct {
    const map_content *content;
    const plan_shard *shard;
    candidate_list candidates;
    collision_index *indexes;
} shard_builder;

static void place_level(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const shard_builder *work = context;
    const size_t lod = work->shard->end_lod - 1 - index;
    place_labels(&work->indexes[lod], &work->candidates, work->content->style, lod,
                 work->content->bounds_udeg, plan_shard_ground(work->shard));
}

/* Such a label may meet one from another shard. The sea's part has no borders, and all its labels
 * may. */
static bool is_near_border(const shard_builder *work, const collision_index *collisions,
                           const placed_label *label)
{
    const double pixel_udeg = collisions->pixel_udeg[label->step];
    const double north_udeg =
        ((double)(label->half_length_px + label->radius_px) + MOST_REACH_PX) * pixel_udeg;
    const double east_udeg =
        north_udeg * OBC_ONE_Q30 /
        obc_label_least_aspect_q30(label->centre.y, (float)pixel_udeg * OBC_METRES_PER_UDEG);
    const obc_box box = work->shard->box_udeg;
    return work->shard->end_lod - work->shard->first_lod == work->content->style->levels.count ||
           label->centre.x - east_udeg < box.min.x || label->centre.x + east_udeg > box.max.x ||
           label->centre.y - north_udeg < box.min.y || label->centre.y + north_udeg > box.max.y;
}

static uint32_t put_text(byte_list *out, set_text *text, uint32_t *count)
{
    for (size_t i = 0; text && i < text->glyphs.count; i++)
        text->glyphs.items[i].shape->uses++;
    if (!text || text->id != 0)
        return text ? text->id : 0;
    const uint32_t sizes[] = {text->half_width, text->half_height, (uint32_t)text->glyphs.count};
    vec_append(out, text->text, strlen(text->text) + 1);
    put_value(out, sizes);
    for (size_t i = 0; i < text->glyphs.count; i++) {
        const shard_glyph own = {text->glyphs.items[i].shape->number, text->glyphs.items[i].pen};
        put_value(out, own);
    }
    return text->id = ++*count;
}

static layer_set put_labels(part_writer *part, const shard_builder *work)
{
    layer_set layers = {0};
    uint32_t text_count = 0;
    for (size_t lod = work->shard->first_lod; lod < work->shard->end_lod; lod++) {
        collision_index *collisions = &work->indexes[lod];
        for (size_t i = 0; i < collisions->labels.count; i++) {
            const placed_label *label = &collisions->labels.items[i];
            const label_candidate *own = label->candidate;
            const shard_label stored = {
                *label,
                own->weight,
                put_text(part_section(part, SHARD_TEXTS), own->text, &text_count),
                own->twin_text ? g_str_hash(own->twin_text->text) + own->layer_number : 0,
                own->layer_number,
                own->line.count > 0};
            byte_list *out =
                part_section(part, shard_section(lod, is_near_border(work, collisions, label)
                                                          ? LEVEL_BORDER_LABELS
                                                          : LEVEL_INNER_LABELS));
            put_value(out, stored);
            layer_set_add(&layers, own->layer_number);
        }
        vec_free(&collisions->labels);
    }
    const glyph_store *store = typesetter_glyphs(work->content->setter);
    byte_list *out = part_section(part, SHARD_GLYPHS);
    for (size_t i = 0; i < store->all.count; i++) {
        put_value(out, *store->all.items[i]);
        put_items(out, store->all.items[i]->bytes.items, store->all.items[i]->bytes.count);
    }
    return layers;
}

static layer_set build_labels(part_writer *part, const map_content *content,
                              const plan_shard *shard, const shape_list *copies)
{
    g_autofree collision_index *indexes = g_new0(collision_index, OBCM_MAX_LODS);
    shard_builder work = {content, shard, .indexes = indexes};
    shape_list all = {0};
    vec_append(&all, content->shapes->items, content->shapes->count);
    vec_append(&all, copies->items, copies->count);
    candidates_gather(&work.candidates, content->style, &all, content->bounds_udeg,
                      (1U << shard->end_lod) - (1U << shard->first_lod), content->setter);
    vec_free(&all);
    obc_parallel_for(content->jobs, shard->end_lod - shard->first_lod, place_level, &work);
    const layer_set layers = put_labels(part, &work);
    candidates_clear(&work.candidates);
    return layers;
}

static void put_features(byte_list *out, level_features level)
{
    for (size_t i = 0; i < level.features.count; i++) {
        const packed_feature *feature = &level.features.items[i];
        put_value(out, *feature);
        vec_append(out, feature->body, (size_t)feature->body_bytes);
    }
    level_features_clear(&level);
}

void shard_build(part_writer *part, const map_content *content, const plan_shard *shard,
                 const shape_list *copies)
{
    const shard_facts facts = {content->shapes->count, build_labels(part, content, shard, copies)};
    put_value(part_section(part, SHARD_FACTS), facts);

    data_mask mask = mask_new(content->bounds_udeg);
    for (size_t i = 0; i < content->shapes->count; i++)
        mask_add_shape(&mask, content->shapes->items[i]);
    mask_join_runs(&mask);
    for (size_t i = 0; i < mask.runs.count; i++)
        put_value(part_section(part, SHARD_MASK), mask.runs.items[i]);
    vec_free(&mask.runs);

    generaliser work = {content->style, content->shapes, .jobs = content->jobs,
                        .spill = content->spill, .neighbours = copies};
    for (size_t lod = shard->first_lod; lod < shard->end_lod; lod++) {
        const style_level *level = &content->style->levels.items[lod];
        const obcm_grid grid = level_grid(level, content->bounds_udeg);
        generalise_level(&work, lod, grid);
        put_features(part_section(part, shard_section(lod, LEVEL_FEATURES)),
                     level_encode(&work, level, grid, content->bounds_udeg));
    }
    generaliser_clear(&work);
}
