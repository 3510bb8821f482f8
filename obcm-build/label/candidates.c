#include "label/candidates.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/middle.h"
#include "levels/stitch.h"
#include "scene/label.h"

#define LEAST_AREA_SIDE_PX 24.0
/* A view this close holds few streets, so each name must fit between the rider and the edge. */
#define NARROW_NAMES_MPP 1.5

typedef struct {
    shape *line;
    const caption *name;
    uint32_t number;
    uint16_t levels;
} named_line;

typedef struct {
    candidate_list *list;
    const map_style *style;
    obc_box bounds_udeg;
    uint32_t wanted_levels;
    typesetter *setter;
    VEC(named_line) lines;
} gatherer;

static uint16_t levels_of(const gatherer *work, const shape *item, size_t layer)
{
    uint32_t levels = 0;
    for (size_t lod = 0; lod < work->style->levels.count; lod++)
        levels |= (uint32_t)layer_set_has(&item->choice->by_level[lod], layer) << lod;
    return (uint16_t)(levels & work->wanted_levels);
}

static label_candidate candidate_for(const gatherer *work, uint16_t layer_number,
                                     const caption *name, uint16_t levels, set_form form)
{
    const style_layer *layer = &work->style->layers.items[layer_number];
    set_text *text = name ? typeset(work->setter, name->text, layer, form) : NULL;
    return (label_candidate){
        .layer = layer,
        .text = text,
        .twin_text = text,
        .weight = name ? name->weight : 0,
        .max_mpp = layer->label.max_mpp,
        .number = (uint32_t)work->list->candidates.count,
        .levels = levels,
        .layer_number = layer_number,
    };
}

static void add_place(gatherer *work, const shape *item)
{
    layer_set layers = {0};
    for (size_t lod = 0; lod < work->style->levels.count; lod++)
        if (work->wanted_levels >> lod & 1U)
            layer_set_unite(&layers, &item->choice->by_level[lod]);
    for (size_t layer = 0; layer_set_next(&layers, &layer); layer++) {
        label_candidate candidate =
            candidate_for(work, (uint16_t)layer, caption_for(item->captions, layer),
                          levels_of(work, item, layer), SET_IN_A_BLOCK);
        candidate.at = item->box.min;
        candidate.coarsest = item->choice->coarsest;
        if (candidate.text || candidate.layer->paint.icon_px > 0)
            vec_push(&work->list->candidates, candidate);
    }
}

static void add_area(gatherer *work, const shape *item, const caption *name, uint16_t levels)
{
    label_candidate candidate = candidate_for(work, name->layer, name, levels, SET_IN_A_BLOCK);
    candidate.coarsest = item->choice->coarsest;
    double area = 0;
    if (!candidate.text || !area_middle(shape_paths(item), work->bounds_udeg, &candidate.at, &area))
        return;
    const double side_m = sqrt(area * obc_ground_aspect_q30(candidate.at.y) / OBC_ONE_Q30) *
                          (double)OBC_METRES_PER_UDEG;
    const obc_box text = obc_label_text_box_px(&candidate.layer->paint, candidate.text->half_width,
                                               candidate.text->half_height);
    candidate.max_mpp = fmin(candidate.max_mpp, side_m / fmax(text.max.x, LEAST_AREA_SIDE_PX));
    candidate.weight = candidate.layer->label.has_rank_key ? candidate.weight : side_m;
    vec_push(&work->list->candidates, candidate);
}

static int compare_names(const named_line *a, const named_line *b)
{
    if (a->name->layer != b->name->layer || a->levels != b->levels)
        return COMPARE(a->name->layer << 16 | a->levels, b->name->layer << 16 | b->levels);
    return a->name->text == b->name->text ? 0 : strcmp(a->name->text, b->name->text);
}

static int compare_lines(const void *first, const void *second)
{
    const named_line *a = first;
    const named_line *b = second;
    const int order = compare_names(a, b);
    return order != 0 ? order : COMPARE(a->number, b->number);
}

/* Gives a candidate each of the joined lines from `first` on. */
static void add_joined(gatherer *work, label_candidate candidate, size_t first)
{
    const shape_list *joined = &work->list->lines;
    for (size_t i = first; i < joined->count; i++) {
        candidate.line = paths_points(shape_paths(joined->items[i]));
        candidate.coarsest = joined->items[i]->choice->coarsest;
        candidate.length_udeg = path_length_udeg(candidate.line);
        candidate.weight =
            candidate.layer->label.has_rank_key ? candidate.weight : candidate.length_udeg;
        candidate.number = (uint32_t)work->list->candidates.count;
        vec_push(&work->list->candidates, candidate);
    }
}

static uint16_t wide_levels(const map_style *style)
{
    uint32_t levels = 0;
    for (size_t lod = 0; lod < style->levels.count; lod++)
        levels |= (uint32_t)(style->levels.items[lod].max_mpp > NARROW_NAMES_MPP) << lod;
    return (uint16_t)levels;
}

static void add_lines(gatherer *work, const named_line *lines, size_t count)
{
    const caption *name = lines->name;
    const bool is_compact = work->style->layers.items[name->layer].label.is_compact;
    label_candidate candidate = candidate_for(work, name->layer, name, lines->levels,
                                              is_compact ? SET_NARROW : SET_ON_ONE_LINE);
    if (!candidate.text)
        return;
    g_autofree shape **parts = g_new(shape *, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = lines[i].line;
    const size_t first = work->list->lines.count;
    stitch_lines(parts, count, (stitch_rules){0}, &work->list->lines);

    /* In a wider view the narrow form only goes where the better one finds no room. */
    if (is_compact) {
        label_candidate wide = candidate_for(
            work, name->layer, name, lines->levels & wide_levels(work->style), SET_ABBREVIATED);
        wide.twin_text = candidate.text;
        if (wide.text && wide.text->half_width != candidate.text->half_width)
            add_joined(work, wide, first);
    }
    add_joined(work, candidate, first);
}

int candidates_compare(const void *first, const void *second)
{
    const label_candidate *a = first;
    const label_candidate *b = second;
    if (a->layer->label.rank != b->layer->label.rank)
        return COMPARE(a->layer->label.rank, b->layer->label.rank);
    if (a->layer_number != b->layer_number)
        return COMPARE(a->layer_number, b->layer_number);
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->number, b->number);
}

void candidates_gather(candidate_list *list, const map_style *style, const shape_list *shapes,
                       obc_box bounds_udeg, uint32_t wanted_levels, typesetter *setter)
{
    gatherer work = {list, style, bounds_udeg, wanted_levels, setter, {0}};
    for (size_t i = 0; i < shapes->count; i++) {
        shape *item = shapes->items[i];
        if (item->choice->kind == OBC_POINT) {
            add_place(&work, item);
            continue;
        }
        for (const caption *name = item->captions; name && name->text; name++) {
            const uint16_t levels = levels_of(&work, item, name->layer);
            if (levels != 0 && item->choice->kind == OBC_AREA)
                add_area(&work, item, name, levels);
            else if (levels != 0)
                vec_push(&work.lines, (named_line){item, name, (uint32_t)i, levels});
        }
    }
    vec_sort(&work.lines, compare_lines);
    for (size_t first = 0, end = 0; first < work.lines.count; first = end) {
        while (end < work.lines.count &&
               compare_names(&work.lines.items[first], &work.lines.items[end]) == 0)
            end++;
        add_lines(&work, work.lines.items + first, end - first);
    }
    vec_free(&work.lines);
    vec_sort(&list->candidates, candidates_compare);
}

void candidates_clear(candidate_list *list)
{
    vec_free(&list->candidates);
    shape_list_clear(&list->lines);
}
