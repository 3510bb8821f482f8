#include "levels/generalise.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/overlay.h"
#include "host/os/parallel.h"
#include "levels/patches.h"
#include "levels/stitch.h"

typedef struct {
    VEC(shape *) sources; /* not owned */
    VEC(shape *) kept;    /* not owned */
    shape_list made;
} layer_work;

typedef struct {
    const map_style *style;
    const style_level *level;
    obcm_grid grid;
    bool is_finest;
    layer_work layers[OBCM_MAX_LAYERS];
} level_work;

/* Areas with an outline are not merged, because that would erase it. In the finest level, merging
 * saves too little. */
static bool merges(const level_work *work, size_t layer)
{
    return work->style->layers.items[layer].paint.kind == OBC_AREA && !work->is_finest &&
           !layer_set_has(&work->level->outlined_or_cased, layer);
}

/* In a level without casings, a bridge looks like any other road, so it need not be a feature of
 * its own. */
static stitch_rules rules_for(const level_work *work, size_t layer)
{
    return (stitch_rules){
        .keeps_tunnels = true,
        .keeps_bridges = work->level->has_casings,
        .keeps_direction = work->is_finest,
        .is_all_directed = style_layer_has_sides(&work->style->layers.items[layer]),
    };
}

static double pixel_area_at(const style_level *level, obc_point place)
{
    const double side_udeg = level->detail_mpp / (double)OBC_METRES_PER_UDEG;
    return side_udeg * side_udeg * OBC_ONE_Q30 / obc_ground_aspect_q30(place.y);
}

/* The two loops of a figure of eight cancel, so a ring that seems too small is measured again. */
static bool is_large_enough(path ring, double least_area, double *area)
{
    *area = fabs(ring_area(ring));
    if (*area >= least_area)
        return true;
    const obc_box box = path_box(ring);
    const double box_area = ((double)box.max.x - box.min.x) * ((double)box.max.y - box.min.y);
    if (*area * 20 > box_area || box_area < 4 * least_area)
        return false;
    return area_of_rings(PATHS_OF(ring)) >= least_area;
}

/* Keeps the rings that are large enough. An area left with none goes to `raster`, if there is one.
 */
static void keep_large_rings(layer_work *layer, shape *area, double least_area,
                             patch_raster *raster)
{
    const paths rings = shape_paths(area);
    g_auto(path_list) large = {0};
    double largest = 0;
    for (size_t i = 0; i < rings.count; i++) {
        double size = 0;
        const bool is_large = is_large_enough(paths_at(rings, i), least_area, &size);
        if (is_large && rings.count == 1) {
            vec_push(&layer->kept, area);
            return;
        }
        if (is_large)
            path_list_add(&large, paths_at(rings, i));
        largest = fmax(largest, size);
    }
    if (large.ends.count == rings.count)
        vec_push(&layer->kept, area);
    else if (large.ends.count > 0)
        shape_list_add(&layer->made, area->choice, path_list_view(&large));
    else if (raster)
        patches_add(raster, area->box, largest);
}

static void keep_large_areas(level_work *work, size_t index)
{
    layer_work *layer = &work->layers[index];
    const double own_px = work->style->layers.items[index].min_area_px;
    const double least_px = own_px >= 0 ? own_px : work->level->min_area_px;
    patch_raster raster = {work->grid.x_shift + 1U, work->grid.y_shift + 1U, {0}};
    for (size_t i = 0; i < layer->sources.count; i++) {
        shapes_prefetch(layer->sources.items, layer->sources.count, i);
        shape *area = layer->sources.items[i];
        keep_large_rings(layer, area,
                         least_px * pixel_area_at(work->level, obc_box_centre(area->box)),
                         merges(work, index) &&
                                 area->choice->coarsest == layer->sources.items[0]->choice->coarsest
                             ? &raster
                             : NULL);
    }

    g_auto(path_list) patches = {0};
    g_auto(path_list) large = {0};
    patches_trace(&raster, &patches);
    for (size_t i = 0; i < patches.ends.count; i++) {
        const path ring = paths_at(path_list_view(&patches), i);
        if (fabs(ring_area(ring)) >= least_px * pixel_area_at(work->level, ring.points[0]))
            path_list_add(&large, ring);
    }
    shape_list_add(&layer->made, layer->sources.items[0]->choice, path_list_view(&large));
}

static void finish_layer(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    level_work *work = context;
    layer_work *layer = &work->layers[index];
    if (layer->sources.count == 0)
        return;
    if (work->style->layers.items[index].paint.kind == OBC_AREA)
        keep_large_areas(work, index);
    else
        stitch_lines(layer->sources.items, layer->sources.count, rules_for(work, index),
                     &layer->made);
    vec_append(&layer->kept, layer->made.items, layer->made.count);
}

static void note_levels(generaliser *work)
{
    vec_resize(&work->levels_of_shapes, work->shapes->count);
    const layer_choice *choice = NULL;
    uint16_t levels = 0;
    for (size_t i = 0; i < work->shapes->count; i++) {
        shapes_prefetch(work->shapes->items, work->shapes->count, i);
        if (work->shapes->items[i]->choice != choice) {
            choice = work->shapes->items[i]->choice;
            levels = 0;
            for (size_t lod = 0; lod < work->style->levels.count; lod++)
                levels |= (uint16_t)(!layer_set_is_empty(&choice->by_level[lod]) << lod);
        }
        work->levels_of_shapes.items[i] = levels;
    }
}

static void sort_into_layers(level_work *work, const generaliser *all, size_t lod)
{
    const shape_list *shapes = all->shapes;
    const uint16_t *levels = all->levels_of_shapes.items;
    for (size_t i = 0; i < shapes->count; i++) {
        /* Most shapes are passed over, so this looks further ahead than other loops do. */
        const size_t soon = MIN(i + (size_t)4 * SHAPE_LOOKAHEAD, shapes->count - 1);
        shape_prefetch(shapes->items[levels[soon] >> lod & 1U ? soon : 0]);
        if (!(levels[i] >> lod & 1U))
            continue;
        const layer_set *set = &shapes->items[i]->choice->by_level[lod];
        for (size_t layer = 0; layer_set_next(set, &layer); layer++) {
            const obc_style *paint = &work->style->layers.items[layer].paint;
            if (paint->kind != OBC_POINT && !paint->is_label_only)
                vec_push(&work->layers[layer].sources, shapes->items[i]);
        }
    }
}

void generalise_level(generaliser *work, size_t lod, obcm_grid grid)
{
    const map_style *style = work->style;
    const style_level *level = &style->levels.items[lod];
    g_autofree level_work *current = g_new(level_work, 1);
    *current = (level_work){
        .style = style, .level = level, .grid = grid, .is_finest = lod + 1 == style->levels.count};
    work->items.count = 0;
    shape_list_clear(&work->made);
    for (size_t i = 0; i < style->layers.count; i++) {
        vec_spill(&current->layers[i].sources, work->spill);
        vec_spill(&current->layers[i].kept, work->spill);
        vec_spill(&current->layers[i].made, work->spill);
    }
    if (work->levels_of_shapes.count != work->shapes->count)
        note_levels(work);
    sort_into_layers(current, work, lod);

    for (size_t i = 0; i < style->layers.count; i++) {
        layer_work *layer = &current->layers[i];
        merged_areas *merged = &work->merged[i];
        merge_areas(merged, layer->sources.items, merges(current, i) ? layer->sources.count : 0,
                    work->jobs, work->spill);
        if (merges(current, i)) {
            layer->sources.count = 0;
            vec_append(&layer->sources, merged->areas.items, merged->areas.count);
        }
    }
    obc_parallel_for(work->jobs, style->layers.count, finish_layer, current);

    for (size_t i = 0; i < style->layers.count; i++) {
        layer_work *layer = &current->layers[i];
        const bool has_lines = style->layers.items[i].paint.kind == OBC_LINE;
        for (size_t j = 0; j < layer->kept.count; j++) {
            const shape *kept = layer->kept.items[j];
            const int8_t bridge_level =
                (int8_t)(has_lines ? stitch_level(rules_for(current, i), kept->choice) : 0);
            vec_push(&work->items, (level_item){kept, (uint16_t)i, bridge_level});
        }
        shape_list_take(&work->made, &layer->made);
        vec_free(&layer->sources);
        vec_free(&layer->kept);
    }
}

void generaliser_clear(generaliser *work)
{
    for (size_t i = 0; i < OBCM_MAX_LAYERS; i++)
        merged_areas_clear(&work->merged[i]);
    vec_free(&work->levels_of_shapes);
    vec_free(&work->items);
    shape_list_clear(&work->made);
}
