/* The features are decoded and listed by paint key, and then each key becomes one range. */
#include "gpu/build.h"

#include <math.h>

#include "base/ground.h"
#include "gpu/areas.h"
#include "gpu/culling.h"
#include "gpu/relief.h"
#include "gpu/sprites.h"
#include "gpu/strokes.h"
#include "scene/contours.h"
#include "scene/wrap.h"

enum {
    BRIDGE_LEVELS = OBC_MAX_BRIDGE_LEVEL - OBC_MIN_BRIDGE_LEVEL + 1,
    LEAST_MARGIN_PX = 48,
    NO_LAYER = UINT16_MAX
};

typedef struct {
    uint32_t first_point;
    uint32_t point_count;
    uint32_t along_udeg;
    /* This is 1 + the index of the next feature with the same layer and bridge level, or 0. */
    uint32_t next;
    uint8_t coarsest;
} feature;

typedef struct {
    obc_paint_key key;
    obc_gl_pass_style pass_style;
    int32_t bridge_level;
} paint_step;

struct obc_gl_builder {
    obc_gl_atlas *atlas;
    obc_gl_tessellator *tessellator;
    obc_gl_mesh *mesh;
    const atomic_bool *is_cancelled;
    double margin_udeg;
    obc_region region;
    int32_t turn;             /* of the copy that is being visited */
    obc_terrain_layer relief; /* its `layer` is NO_LAYER if there is none */
    obc_paint_order order;
    uint32_t latest[OBC_MAX_LAYERS][BRIDGE_LEVELS]; /* 1 + a feature's index, or 0 */
    VEC(feature) features;
    VEC(obc_point) points;
    VEC(uint8_t) marks;
    VEC(paint_step) paint_steps;
};

obc_gl_builder *obc_gl_builder_new(obc_gl_atlas *atlas)
{
    obc_gl_builder *builder = g_new0(obc_gl_builder, 1);
    builder->atlas = atlas;
    builder->tessellator = obc_gl_tessellator_new();
    return builder;
}

void obc_gl_builder_free(obc_gl_builder *builder)
{
    obc_gl_tessellator_free(builder->tessellator);
    vec_free(&builder->features);
    vec_free(&builder->points);
    vec_free(&builder->marks);
    vec_free(&builder->paint_steps);
    g_free(builder);
}

/* Returns room for a feature's points after those that are listed, or none if there are too many.
 */
static obc_geometry make_room(obc_gl_builder *work, uint32_t count)
{
    if (count > OBC_GL_MAX_POINTS - work->points.count)
        return (obc_geometry){0};
    vec_reserve(&work->points, count);
    vec_reserve(&work->marks, count);
    return (obc_geometry){work->points.items + work->points.count,
                          work->marks.items + work->points.count, count, 0, 0};
}

static void list_feature(obc_gl_builder *work, const obc_candidate *candidate,
                         const obc_geometry *geometry)
{
    const uint32_t count = geometry->count;
    for (obc_point *point = geometry->points; point < geometry->points + count; point++)
        *point = obc_gl_plan_place(&work->mesh->layout.plan, *point);
    uint32_t *latest =
        &work->latest[candidate->layer][candidate->bridge_level - OBC_MIN_BRIDGE_LEVEL];
    vec_push(&work->features,
             (feature){(uint32_t)work->points.count, count, geometry->along_udeg, *latest,
                       candidate->coarsest != 0 ? candidate->coarsest : UINT8_MAX});
    *latest = (uint32_t)work->features.count;
    work->marks.count = work->points.count += count;
}

static obc_status decode(obc_gl_builder *work, const obc_candidate *candidate)
{
    const obc_gl_layout *layout = &work->mesh->layout;
    obc_geometry geometry = make_room(work, candidate->point_count);
    if (geometry.capacity == 0)
        return OBC_ERR_CAPACITY;
    const obc_status status = layout->styles->decode(
        layout->styles->source, layout->plan.state.detail.lod, candidate->token, &geometry);
    if (status != OBC_OK || geometry.count != candidate->point_count)
        return status != OBC_OK ? status : OBC_ERR_MALFORMED;
    obc_move_to_copy(geometry.points, geometry.count, work->turn);
    list_feature(work, candidate, &geometry);
    return OBC_OK;
}

static void list_made(obc_gl_builder *work, uint32_t layer, const obc_geometry *made)
{
    obc_geometry geometry = make_room(work, made->count);
    work->mesh->layout.stats.faults.capacity_drops += geometry.capacity == 0;
    geometry.count = geometry.capacity;
    vec_copy(geometry.points, made->points, geometry.count * sizeof *made->points);
    vec_copy(geometry.marks, made->marks, geometry.count);
    if (geometry.count > 0)
        list_feature(work, &(obc_candidate){.layer = (uint16_t)layer}, &geometry);
}

static void list_contours(obc_gl_builder *work, const obc_terrain_layer *layer,
                          obc_height_grid grid)
{
    obc_gl_layout *layout = &work->mesh->layout;
    obc_patch_walk walk;
    obc_contour_tracer tracer;
    obc_patch_walk_start(&walk, layout->styles, grid, layer, &work->region);
    for (obc_patch patch;
         !*work->is_cancelled && obc_patch_walk_next(&walk, &patch, &layout->stats.faults);) {
        if (!obc_gl_plan_reaches(&layout->plan, patch.box_udeg, work->margin_udeg))
            continue;
        obc_contours_start(&tracer, &walk, &patch);
        for (obc_geometry line; obc_contours_next(&tracer, &line);)
            list_made(work, layer->layer, &line);
    }
}

/* Contours and the ground beyond the bounds become features like any other. */
static void list_ground(obc_gl_builder *work)
{
    obc_gl_layout *layout = &work->mesh->layout;
    const obc_scene *scene = layout->styles;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        if (!obc_style_marks_no_data(&scene->styles[layer]) ||
            obc_box_covers(scene->bounds, work->region.box))
            continue;
        obc_geometry outside = {(obc_point[OBC_MAX_OUTSIDE_POINTS]){{0}},
                                (uint8_t[OBC_MAX_OUTSIDE_POINTS]){0}, OBC_MAX_OUTSIDE_POINTS, 0, 0};
        obc_scene_outside(scene, work->region.box, &outside);
        list_made(work, layer, &outside);
    }
    obc_height_grid grid;
    obc_terrain_layer layer;
    work->relief.layer = NO_LAYER;
    if (!obc_height_grid_for(scene, obc_scale_code(layout->plan.state.scale), &grid))
        return;
    for (uint32_t i = 0; obc_terrain_next_layer(scene, layout->plan.state.detail.lod, &i, &layer,
                                                &layout->stats.faults);) {
        if (scene->styles[layer.layer].kind == OBC_LINE)
            list_contours(work, &layer, grid);
        else
            work->relief = layer;
    }
}

static void found(void *context, const obc_candidate *candidate)
{
    obc_gl_builder *work = context;
    obc_gl_layout *layout = &work->mesh->layout;
    obc_point corners[] = {candidate->box.min, candidate->box.max};
    obc_move_to_copy(corners, 2, work->turn);
    if (!obc_candidate_is_well_formed(candidate, layout->styles->layer_count))
        layout->stats.faults.malformed_features++;
    else if (work->order.layers[candidate->layer].steps[OBC_PASS_MAIN] != OBC_NO_STEP &&
             !atomic_load_explicit(work->is_cancelled, memory_order_relaxed) &&
             obc_gl_plan_reaches(&layout->plan, (obc_box){corners[0], corners[1]},
                                 work->margin_udeg))
        obc_faults_count(&layout->stats.faults, decode(work, candidate));
}

static int compare_paint_steps(const void *a, const void *b)
{
    return COMPARE(((const paint_step *)a)->key, ((const paint_step *)b)->key);
}

static void list_paint_steps(obc_gl_builder *work)
{
    work->paint_steps.count = 0;
    for (uint32_t layer = 0; layer < work->mesh->layout.styles->layer_count; layer++) {
        const obc_layer_order *place = &work->order.layers[layer];
        for (int32_t level = OBC_MIN_BRIDGE_LEVEL; level <= OBC_MAX_BRIDGE_LEVEL; level++) {
            for (obc_pass pass = OBC_PASS_MAIN; pass < OBC_PASS_COUNT; pass++) {
                const bool is_relief =
                    layer == work->relief.layer && level == 0 && pass == OBC_PASS_MAIN;
                if ((is_relief || work->latest[layer][level - OBC_MIN_BRIDGE_LEVEL] != 0) &&
                    place->steps[pass] != OBC_NO_STEP)
                    vec_push(&work->paint_steps, (paint_step){obc_paint_key_of(place, level, pass),
                                                              {(uint16_t)layer, pass},
                                                              level});
            }
        }
    }
    vec_sort(&work->paint_steps, compare_paint_steps);
}

static void add_paint_step(obc_gl_builder *work, const paint_step *step, uint32_t rank)
{
    obc_gl_mesh *mesh = work->mesh;
    obc_gl_layout *layout = &mesh->layout;
    const obc_style *style = &layout->styles->styles[step->pass_style.layer];
    const bool fills = style->kind == OBC_AREA && step->pass_style.pass == OBC_PASS_MAIN;
    const bool is_dashed =
        step->pass_style.pass == OBC_PASS_MAIN && (style->is_dashed || style->has_arrows);
    obc_gl_pen pen = {
        .paint = obc_gl_paint_of(obc_pass_color(layout->styles, step->pass_style.layer,
                                                step->pass_style.pass, step->bridge_level),
                                 style->category),
        .has_butt_ends =
            is_dashed || obc_pass_has_butt_ends(step->pass_style.pass, step->bridge_level),
        .is_dashed = is_dashed,
        .is_offset = style->offset_stop_count > 0,
        .reach_udeg = layout->plan.radius_udeg + work->margin_udeg,
    };
    pen.paint.rank[0] = (uint8_t)rank;
    pen.paint.rank[1] = (uint8_t)(rank >> 8);
    pen.paint.pass_style =
        fills ? style->pattern : (uint8_t)(layout->pass_styles.count % OBC_GL_BLOCK_PASS_STYLES);
    if (step->pass_style.layer == work->relief.layer) {
        obc_gl_add_relief(mesh, &work->relief, &work->region, pen.paint);
        return;
    }

    const size_t *const end = fills ? &mesh->indices.count : &mesh->strokes.count;
    const size_t first = *end;
    for (uint32_t at =
             work->latest[step->pass_style.layer][step->bridge_level - OBC_MIN_BRIDGE_LEVEL];
         at != 0;) {
        const feature *item = &work->features.items[at - 1];
        const obc_path path = {work->points.items + item->first_point,
                               work->marks.items + item->first_point, item->point_count};
        pen.paint.coarsest = item->coarsest;
        if (fills)
            layout->stats.faults.malformed_features +=
                !obc_gl_add_area(work->tessellator, mesh, path, pen.paint);
        else if (style->kind == OBC_AREA)
            obc_gl_add_outline(mesh, &pen, path);
        else
            obc_gl_add_line(mesh, &pen, path, item->along_udeg);
        at = item->next;
    }
    obc_gl_range range = {style->pattern ? OBC_GL_PATTERNS : OBC_GL_FILLS, 0, (uint32_t)first,
                          (uint32_t)(*end - first)};
    if (!fills) {
        range.pipeline = OBC_GL_STROKES;
        range.group = (uint32_t)(layout->pass_styles.count / OBC_GL_BLOCK_PASS_STYLES);
        vec_push(&layout->pass_styles, step->pass_style);
    }
    obc_gl_add_range(layout, range);
}

static void add_front_to_back(obc_gl_mesh *mesh)
{
    const size_t first = mesh->indices.count;
    vec_reserve(&mesh->indices, first);
    for (size_t i = mesh->layout.ranges.count; i-- > 0;) {
        const obc_gl_range range = mesh->layout.ranges.items[i];
        if (range.pipeline == OBC_GL_FILLS)
            vec_append(&mesh->indices, mesh->indices.items + range.first, range.count);
    }
    mesh->layout.front_to_back =
        (obc_gl_range){OBC_GL_FILLS, 0, (uint32_t)first, (uint32_t)(mesh->indices.count - first)};
}

static int32_t coordinate(double udeg)
{
    return (int32_t)CLAMP(udeg, -(1 << 30), 1 << 30);
}

/* Returns the region to read. It is wider than the plan's disc by the widest stroke and by half a
 * label, since those can reach in from outside. */
static obc_region choose_region(obc_gl_builder *work)
{
    const obc_gl_layout *layout = &work->mesh->layout;
    const obc_gl_plan *plan = &layout->plan;
    int32_t margin_px = obc_scale_px(plan->state.scale, LEAST_MARGIN_PX);
    for (uint32_t layer = 0; layer < layout->styles->layer_count; layer++)
        margin_px = obc_max(margin_px,
                            obc_style_reach_px(&layout->styles->styles[layer], plan->state.scale));
    work->margin_udeg =
        margin_px * exp2(OBC_GL_ZOOM_BAND - plan->zoom) / (double)OBC_METRES_PER_UDEG;
    const double north = plan->radius_udeg + work->margin_udeg + 1;
    const double east = north / plan->aspect;
    const obc_point reach = {coordinate(east), coordinate(north)};
    return obc_region_from_box((obc_box){obc_gl_plan_ground(plan, (obc_point){-reach.x, -reach.y}),
                                         obc_gl_plan_ground(plan, reach)});
}

/* A chart's scene is made here, for this plan, and takes the place of the one that was asked for.
 */
static void portray(obc_gl_builder *work)
{
    obc_gl_layout *layout = &work->mesh->layout;
    const obc_gl_view_state *state = &layout->plan.state;
    const obc_portrayer *portrayer = layout->styles->portrayer;
    const obc_portrayal_view view = {state->viewport.camera, choose_region(work).box,
                                     state->detail.symbol_ratio, true, state->detail.chart};
    g_free(layout->styles);
    layout->styles =
        obc_gl_copy_scene(portrayer->portray(portrayer->source, &view, &layout->stats.faults));
}

void obc_gl_build(obc_gl_builder *builder, obc_gl_mesh *mesh, const atomic_bool *is_cancelled)
{
    const int64_t start_us = g_get_monotonic_time();
    obc_gl_layout *layout = &mesh->layout;
    const obc_gl_view_state *state = &layout->plan.state;
    builder->mesh = mesh;
    if (layout->styles->portrayer)
        portray(builder);
    const obc_scene *scene = layout->styles;
    builder->is_cancelled = is_cancelled;
    builder->features.count = builder->points.count = builder->marks.count = 0;
    mesh->fills.count = mesh->indices.count = mesh->strokes.count = mesh->sprites.count =
        mesh->relief.count = 0;
    memset(builder->latest, 0, sizeof builder->latest);
    obc_paint_order_plan(&builder->order, scene, state->scale.mpp);

    const obc_region region = builder->region = choose_region(builder);
    const obc_turns turns = obc_scene_turns(scene, region.box);
    for (builder->turn = turns.first; builder->turn <= turns.last; builder->turn++)
        scene->visit(scene->source,
                     &(obc_query){state->detail.lod, obc_region_in_copy(&region, builder->turn),
                                  found, builder},
                     &layout->stats.faults);
    layout->stats.features = (uint32_t)builder->features.count;
    layout->stats.points = (uint32_t)builder->points.count;
    list_ground(builder);
    list_paint_steps(builder);
    for (uint32_t rank = 0; rank < builder->paint_steps.count && !*is_cancelled; rank++)
        add_paint_step(builder, &builder->paint_steps.items[rank], rank);
    add_front_to_back(mesh);
    if (!*is_cancelled)
        obc_gl_add_labels(mesh, builder->atlas, &region, builder->margin_udeg);

    obc_gl_measure_batches(mesh);
    layout->margin_udeg = builder->margin_udeg;
    layout->stats.lod = state->detail.lod;
    layout->stats.build_us = g_get_monotonic_time() - start_us;
}
