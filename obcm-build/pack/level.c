#include "pack/level.h"

#include "base/ground.h"
#include "feedback/progress.h"
#include "geometry/cut.h"
#include "geometry/simplify.h"
#include "host/parallel.h"

#define MAX_STEP_PX 0.75

enum { BATCH_ITEMS = 256 };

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
    /* One chunk may span the whole map. */
    if (obc_separation(bounds_udeg.min.x, bounds_udeg.max.x) >= OBCM_MAX_OFFSET_STEPS - 2)
        grid.x_shift = MAX(grid.x_shift, 1);
    return grid;
}

/* Batches, unlike threads, are the same in every run. */
typedef struct {
    feature_list features;
    byte_list bodies;
    const level_item *item; /* the one being cut */
} batch;

typedef struct {
    const map_style *style;
    const level_item *items;
    size_t item_count;
    double tolerance_udeg;
    obcm_grid grid;
    obc_box bounds_steps;
    junction_set junctions[2]; /* by obc_kind */
    batch *batches;
} encoder;

static void find_junctions(void *context, size_t kind, uint32_t worker)
{
    (void)worker;
    encoder *work = context;
    size_t point_count = 0;
    for (size_t i = 0; i < work->item_count; i++) {
        const shape *geometry = work->items[i].geometry;
        if (geometry->choice->kind == kind)
            point_count += paths_points(shape_paths(geometry)).count;
    }
    junctions_init(&work->junctions[kind], point_count);
    for (size_t i = 0; i < work->item_count; i++) {
        const shape *geometry = work->items[i].geometry;
        for (size_t j = 0; geometry->choice->kind == kind && j < geometry->path_count; j++)
            junctions_add(&work->junctions[kind], paths_at(shape_paths(geometry), j),
                          kind == OBC_AREA);
    }
}

static void take_piece(void *context, obc_path piece, uint32_t along_udeg)
{
    batch *out = context;
    packed_feature feature = feature_encode(piece, along_udeg, NULL, &out->bodies);
    feature.layer = (uint8_t)out->item->layer;
    feature.bridge_level = out->item->bridge_level;
    vec_push(&out->features, feature);
}

static void encode_batch(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const encoder *work = context;
    batch *out = &work->batches[index];
    cutter knife = {work->bounds_steps, work->grid, take_piece, out, false};
    simplifier tool = {.tolerance_udeg = work->tolerance_udeg, .grid = work->grid};
    g_auto(path_list) simple = {0};
    const size_t end = MIN((index + 1) * BATCH_ITEMS, work->item_count);
    for (size_t i = index * BATCH_ITEMS; i < end; i++) {
        out->item = &work->items[i];
        const obc_kind kind = out->item->geometry->choice->kind;
        const paths whole = shape_paths(out->item->geometry);
        path_list_reset(&simple);
        for (size_t j = 0; j < whole.count; j++)
            simplify_path(&tool, &work->junctions[kind], paths_at(whole, j), kind == OBC_AREA,
                          &simple);
        const style_layer *layer = &work->style->layers.items[out->item->layer];
        knife.avoids_bends = layer->look.offset_stop_count > 0;
        if (layer->is_reversed && kind == OBC_LINE)
            points_reverse(simple.points.items, simple.points.count);
        if (simple.ends.count > 0 && kind == OBC_AREA)
            cut_area(&knife, path_list_view(&simple));
        else if (simple.ends.count > 0)
            cut_line(&knife, paths_at(path_list_view(&simple), 0));
    }
    simplifier_clear(&tool);
    progress_set(0.3 + 0.6 * (double)end / (double)work->item_count);
}

level_features level_encode(const generaliser *content, const style_level *level, obcm_grid grid,
                            obc_box bounds_udeg)
{
    const size_t batch_count = (content->items.count + BATCH_ITEMS - 1) / BATCH_ITEMS;
    g_autofree batch *batches = g_new0(batch, batch_count);
    encoder work = {
        .style = content->style,
        .items = content->items.items,
        .item_count = content->items.count,
        .tolerance_udeg = level->simplify_px * level->detail_mpp / (double)OBC_METRES_PER_UDEG,
        .grid = grid,
        /* Rounded outwards, so that neighbouring maps leave no gap. */
        .bounds_steps = {{bounds_udeg.min.x >> grid.x_shift, bounds_udeg.min.y >> grid.y_shift},
                         {-(-bounds_udeg.max.x >> grid.x_shift),
                          -(-bounds_udeg.max.y >> grid.y_shift)}},
        .batches = batches,
    };
    obc_parallel_for(content->jobs, G_N_ELEMENTS(work.junctions), find_junctions, &work);
    obc_parallel_for(content->jobs, batch_count, encode_batch, &work);
    junctions_clear(&work.junctions[OBC_AREA]);
    junctions_clear(&work.junctions[OBC_LINE]);

    level_features all = {0};
    for (size_t index = 0; index < batch_count; index++)
        level_features_take(&all, &batches[index].features, batches[index].bodies);
    return all;
}

void level_features_take(level_features *level, feature_list *features, byte_list bodies)
{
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
