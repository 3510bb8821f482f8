#include "pack/level.h"

#include "base/ground.h"
#include "geometry/cut.h"
#include "host/os/parallel.h"
#include "host/os/progress.h"
#include "levels/simplify.h"

#define MAX_STEP_PX 0.75

enum { BATCH_ITEMS = JUNCTION_BLOCK_ITEMS, WAVE_BATCHES = 256 };

static uint8_t shift_for(double step_udeg)
{
    uint8_t shift = 0;
    while (shift < OBCM_MAX_GRID_SHIFT && (2 << shift) <= step_udeg)
        shift++;
    return shift;
}

obcm_grid level_grid(const style_level *level, obc_box bounds_udeg)
{
    const double step_udeg = MAX_STEP_PX * level->detail_mpp / (double)OBC_METRES_PER_UDEG;
    const int32_t widest_lat = obc_clamp(0, bounds_udeg.min.y, bounds_udeg.max.y);
    obcm_grid grid = {shift_for(step_udeg * OBC_ONE_Q30 / obc_ground_aspect_q30(widest_lat)),
                      shift_for(step_udeg)};
    /* A single chunk may span the whole map, so the grid must be coarse enough for its offsets to
     * reach that far. */
    if (obc_separation(bounds_udeg.min.x, bounds_udeg.max.x) >= OBCM_MAX_OFFSET_STEPS - 2)
        grid.x_shift = MAX(grid.x_shift, 1);
    return grid;
}

/* The work is divided into batches that do not depend on the number of threads, so that every run
 * gives the same bytes. */
typedef struct {
    feature_list features;
    byte_list bodies;
    const level_item *item; /* the one being cut */
    size_t first_item;
} batch;

typedef struct {
    const map_style *style;
    const level_item *items;
    size_t item_count;
    double tolerance_udeg;
    obcm_grid grid;
    obc_box bounds_steps;
    junction_set junctions;
    batch *batches;
} encoder;

static void take_piece(void *context, obc_path piece, uint32_t along_udeg)
{
    batch *out = context;
    packed_feature feature = feature_encode(piece, along_udeg, NULL, &out->bodies);
    feature.layer = (uint8_t)out->item->layer;
    feature.bridge_index =
        (uint32_t)(out->item->bridge_level - OBC_MIN_BRIDGE_LEVEL) & OBCM_RUN_BRIDGE_INDEX;
    feature.coarsest = out->item->geometry->choice->coarsest;
    vec_push(&out->features, feature);
}

static void encode_batch(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const encoder *work = context;
    batch *out = &work->batches[index];
    cutter knife = {work->bounds_steps, work->grid, take_piece, .context = out};
    simplifier tool = {.tolerance_udeg = work->tolerance_udeg,
                       .grid = work->grid,
                       .junctions = &work->junctions,
                       .point_number = work->junctions.first_points[out->first_item / BATCH_ITEMS]};
    g_auto(path_list) simple = {0};
    vec_reserve(&out->features, BATCH_ITEMS);
    const size_t end = MIN(out->first_item + BATCH_ITEMS, work->item_count);
    for (size_t i = out->first_item; i < end; i++) {
        level_items_prefetch(work->items, end, i);
        out->item = &work->items[i];
        const obc_kind kind = out->item->geometry->choice->kind;
        const paths whole = shape_paths(out->item->geometry);
        path_list_reset(&simple);
        for (size_t j = 0; j < whole.count; j++)
            simplify_path(&tool, paths_at(whole, j), kind == OBC_AREA, &simple);
        const style_layer *layer = &work->style->layers.items[out->item->layer];
        knife.avoids_bends = layer->paint.offset_stop_count > 0;
        knife.is_vast = layer->paint.marks_no_data;
        if (layer->is_reversed && kind == OBC_LINE)
            points_reverse(simple.points.items, simple.points.count);
        if (simple.ends.count > 0 && kind == OBC_AREA)
            cut_area(&knife, path_list_view(&simple));
        else if (simple.ends.count > 0)
            cut_line(&knife, paths_at(path_list_view(&simple), 0));
    }
    simplifier_clear(&tool);
    obc_progress_set(0.3 + 0.6 * (double)end / (double)work->item_count);
}

/* A point that a shard shares with its neighbour must be kept in both, or a gap would open. */
static void find_junctions(junction_set *junctions, const generaliser *content, size_t lod)
{
    VEC(level_item) all = {0};
    for (size_t i = 0; content->neighbours && i < content->neighbours->count; i++) {
        const shape *item = content->neighbours->items[i];
        size_t layer = 0;
        if (!layer_set_next(&item->choice->by_level[lod], &layer))
            continue;
        if (all.count == 0)
            vec_append(&all, content->items.items, content->items.count);
        vec_push(&all, (level_item){item, (uint16_t)layer, 0});
    }
    junctions_find(junctions, all.count > 0 ? all.items : content->items.items,
                   MAX(all.count, content->items.count), content->jobs, content->spill);
    vec_free(&all);
}

level_features level_encode(const generaliser *content, const style_level *level, obcm_grid grid,
                            obc_box bounds_udeg)
{
    g_autofree batch *batches = g_new0(batch, WAVE_BATCHES);
    encoder work = {
        .style = content->style,
        .items = content->items.items,
        .item_count = content->items.count,
        .tolerance_udeg = simplify_tolerance_udeg(level),
        .grid = grid,
        /* The bounds are rounded outwards, so that neighbouring maps leave no gap. */
        .bounds_steps = {{bounds_udeg.min.x >> grid.x_shift, bounds_udeg.min.y >> grid.y_shift},
                         {-(-bounds_udeg.max.x >> grid.x_shift),
                          -(-bounds_udeg.max.y >> grid.y_shift)}},
        .batches = batches,
    };
    find_junctions(&work.junctions, content, (size_t)(level - content->style->levels.items));

    level_features all = {0};
    vec_spill(&all.features, content->spill);
    vec_reserve(&all.features, work.item_count);
    for (size_t item = 0; item < work.item_count;) {
        size_t count = 0;
        for (; item < work.item_count && count < WAVE_BATCHES; item += BATCH_ITEMS)
            batches[count++] = (batch){.first_item = item};
        obc_parallel_for(content->jobs, count, encode_batch, &work);
        for (size_t i = 0; i < count; i++)
            level_features_take(&all, &batches[i].features, batches[i].bodies);
    }
    junctions_clear(&work.junctions);
    return all;
}

void level_features_take(level_features *level, feature_list *features, byte_list bodies)
{
    bodies.items = g_realloc(bodies.items, bodies.capacity = bodies.count);
    const uint8_t *body = bodies.items;
    for (size_t i = 0; i < features->count; i++) {
        packed_feature feature = features->items[i];
        feature.body = body;
        feature.number = (uint32_t)level->features.count;
        body += feature.body_bytes;
        vec_push(&level->features, feature);
    }
    vec_push(&level->bodies, bodies);
    vec_free(features);
}

void level_features_clear(level_features *level)
{
    for (size_t i = 0; i < level->bodies.count; i++)
        vec_free(&level->bodies.items[i]);
    vec_free(&level->bodies);
    vec_free(&level->features);
}
