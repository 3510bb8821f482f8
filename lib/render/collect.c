#include "render/collect.h"

#include "base/checksum.h"
#include "base/ground.h"
#include "render/select.h"
#include "scene/wrap.h"

typedef struct {
    obc_renderer *renderer;
    obc_selector selector;
    uint32_t features_seen;
    uint32_t points_seen;
    bool has_overflowed;
    obc_paint_key direct;
    bool is_brush_loaded;
    int32_t turn; /* of the copy that is being walked */
} collector;

static uint32_t near_limit_udeg(const obc_renderer *renderer, obc_box view_udeg)
{
    const obc_viewport *view = &renderer->viewport;
    const int32_t frame_px = obc_max(view->camera.width_px, view->camera.height_px);
    const int64_t room_px = obc_max(OBC_NEAR_PX - frame_px / 2 - renderer->margin_px - 1, 0);
    const int64_t room_udeg = (room_px * OBC_SUBPX << view->shift) / view->subpx_per_udeg;
    if (!view->is_mercator)
        return (uint32_t)obc_clamp64(room_udeg, 0, UINT32_MAX);
    /* Mercator enlarges the ground towards the poles, and a box may reach that way from the view.
     */
    const float room_m = (float)room_px * obc_viewport_mpp_at(view, 0);
    const obc_box reach = obc_ground_box_grow(view_udeg, room_m);
    const float least_mpp = obc_viewport_mpp_at(view, obc_max(reach.max.y, -reach.min.y));
    const float limit_udeg = 0.98F * (float)room_px * least_mpp / OBC_METRES_PER_UDEG;
    return limit_udeg < (float)OBC_TURN_UDEG ? (uint32_t)limit_udeg : OBC_TURN_UDEG;
}

/* If the candidate is malformed or too large, this also counts that as a fault. */
static bool is_drawable(obc_renderer *renderer, const obc_candidate *candidate)
{
    obc_faults *faults = &renderer->stats.faults;
    if (!obc_candidate_is_well_formed(candidate, renderer->scene->layer_count)) {
        faults->malformed_features++;
        return false;
    }
    if (candidate->point_count > OBC_MAX_FEATURE_POINTS) {
        faults->capacity_drops++;
        return false;
    }
    return renderer->order.layers[candidate->layer].steps[OBC_PASS_MAIN] != OBC_NO_STEP &&
           (candidate->coarsest == 0 || candidate->coarsest >= obc_scale_code(renderer->scale)) &&
           !obc_style_is_hidden(&renderer->scene->styles[candidate->layer],
                                renderer->viewport.camera.hidden_categories);
}

static inline obc_slot stub_of(const collector *into, const obc_candidate *candidate, uint32_t rank)
{
    const obc_style *style = &into->renderer->scene->styles[candidate->layer];
    return (obc_slot){
        .token = candidate->token,
        .rank = rank,
        .point_count = candidate->point_count & 0xFFFU,
        .layer = candidate->layer & 0x1FFU,
        .bridge_index = (uint32_t)(candidate->bridge_level - OBC_MIN_BRIDGE_LEVEL) & 0xFU,
        .on_ground = !obc_is_near(into->renderer, style, candidate->box),
        .turn_index = (uint32_t)(into->turn + OBC_MOST_TURNS) & 7U,
    };
}

/* A feature that fails to decode is taken back out of the frame's totals. */
static inline bool decode(obc_renderer *renderer, obc_token token, uint32_t point_count,
                          int32_t turn, obc_geometry *geometry)
{
    const obc_scene *scene = renderer->scene;
    obc_render_stats *stats = &renderer->stats;
    *geometry = obc_renderer_scratch(renderer);
    obc_status status = scene->decode(scene->source, stats->lod, token, geometry);
    if (status == OBC_OK && geometry->count != point_count)
        status = OBC_ERR_MALFORMED;
    if (status == OBC_OK && turn != 0)
        obc_move_to_copy(geometry->points, point_count, turn);
    if (status == OBC_OK)
        return true;

    obc_faults_count(&stats->faults, status);
    if (stats->features_drawn > 0 && stats->points_drawn >= point_count) {
        stats->features_drawn--;
        stats->points_drawn -= point_count;
    }
    return false;
}

/* A stub that fails to decode never becomes a record, so no part of it can reach the painter. */
static void decode_winners(const collector *from)
{
    obc_renderer *renderer = from->renderer;
    obc_store *store = &renderer->store;
    obc_select_end(&from->selector);
    obc_store_open(store, renderer->scene->layer_count, &renderer->viewport);
    for (uint32_t i = 0; i < store->slot_count; i++) {
        obc_geometry geometry;
        const obc_slot *stub = &store->slots[i];
        if (decode(renderer, stub->token, stub->point_count, stub->turn_index - OBC_MOST_TURNS,
                   &geometry))
            obc_store_put(store, i, &geometry, &renderer->viewport);
    }
}

static void walk(collector *into, obc_box area_px, void (*found)(void *, const obc_candidate *))
{
    obc_renderer *renderer = into->renderer;
    const obc_box wider = obc_box_grow(area_px, renderer->margin_px);
    const obc_box screen = {{wider.min.x * OBC_SUBPX, wider.min.y * OBC_SUBPX},
                            {wider.max.x * OBC_SUBPX, wider.max.y * OBC_SUBPX}};
    const obc_region region = obc_viewport_region(&renderer->viewport, screen);
    const obc_turns turns = obc_scene_turns(renderer->scene, region.box);
    renderer->near_limit_udeg = near_limit_udeg(renderer, region.box);
    obc_select_begin(&into->selector, &renderer->store);
    for (into->turn = turns.first; into->turn <= turns.last; into->turn++) {
        const obc_query query = {renderer->stats.lod, obc_region_in_copy(&region, into->turn),
                                 found, into};
        renderer->scene->visit(renderer->scene->source, &query, &renderer->stats.faults);
    }
    renderer->stats.walks++;
}

/* Nearly every view fits, so its features are stored as they come. */
static void found_for_frame(void *context, const obc_candidate *candidate)
{
    collector *into = context;
    obc_renderer *renderer = into->renderer;
    obc_store *store = &renderer->store;
    if (!is_drawable(renderer, candidate))
        return;
    into->features_seen++;
    into->points_seen += candidate->point_count;
    const obc_slot stub = stub_of(into, candidate, 0);
    into->has_overflowed |= store->used_words + obc_slot_cost_words(&stub) > OBC_FRAME_WORDS;
    if (into->has_overflowed)
        return;

    obc_geometry geometry;
    renderer->stats.features_drawn++;
    renderer->stats.points_drawn += candidate->point_count;
    if (decode(renderer, candidate->token, candidate->point_count, into->turn, &geometry)) {
        store->used_words += obc_slot_cost_words(&stub);
        store->slots[store->slot_count] = stub;
        obc_store_put(store, store->slot_count++, &geometry, &renderer->viewport);
    }
}

static void found_for_budget(void *context, const obc_candidate *candidate)
{
    collector *into = context;
    if (!is_drawable(into->renderer, candidate))
        return;
    into->features_seen++;
    /* Features of one priority are ranked by a hash. That spreads the dropped ones evenly over the
     * view, and drops the same ones in the next frame. */
    const uint32_t priority = into->renderer->scene->styles[candidate->layer].priority;
    const uint32_t hash =
        obc_scramble((uint32_t)candidate->token + (uint32_t)(candidate->token >> 32) * 0x9E3779B1U);
    const obc_slot stub = stub_of(into, candidate, priority << 29 | hash >> 3);
    obc_select_offer(&into->selector, &stub);
}

static void collect_by_priority(obc_renderer *renderer, obc_box frame_px)
{
    const obc_store *store = &renderer->store;
    obc_render_stats *stats = &renderer->stats;
    collector frame = {.renderer = renderer};
    /* The second walk will count the same damage again, but perhaps not the same failed reads. */
    stats->faults = (obc_faults){.read_failures = stats->faults.read_failures};
    walk(&frame, frame_px, found_for_budget);
    stats->features_drawn = store->slot_count;
    stats->features_dropped = frame.features_seen - store->slot_count;
    stats->points_drawn = 0;
    for (uint32_t i = 0; i < store->slot_count; i++)
        stats->points_drawn += store->slots[i].point_count;
    decode_winners(&frame);
}

void obc_collect_frame(obc_renderer *renderer, obc_render_mode mode)
{
    const obc_camera *camera = &renderer->viewport.camera;
    const obc_box frame_px = {{0, 0}, {camera->width_px, camera->height_px}};
    collector frame = {.renderer = renderer};
    obc_store_open(&renderer->store, renderer->scene->layer_count, &renderer->viewport);
    walk(&frame, frame_px, found_for_frame);
    renderer->is_streaming = frame.has_overflowed && mode == OBC_MODE_COMPLETE;
    if (renderer->is_streaming) {
        renderer->stats.features_drawn = frame.features_seen;
        renderer->stats.points_drawn = frame.points_seen;
    } else if (frame.has_overflowed) {
        collect_by_priority(renderer, frame_px);
    }
}

static void draw_direct(collector *round, const obc_candidate *candidate, obc_pass pass)
{
    obc_renderer *renderer = round->renderer;
    if (!round->is_brush_loaded)
        obc_brush_load(&renderer->brush, renderer->scene, candidate->layer, renderer->scale, pass,
                       candidate->bridge_level);
    round->is_brush_loaded = true;

    obc_geometry geometry;
    if (decode(renderer, candidate->token, candidate->point_count, round->turn, &geometry))
        obc_brush_draw(&renderer->brush, &renderer->viewport, &geometry);
}

static void found_for_round(void *context, const obc_candidate *candidate)
{
    collector *round = context;
    if (!is_drawable(round->renderer, candidate))
        return;
    const obc_layer_order *layer = &round->renderer->order.layers[candidate->layer];
    obc_paint_key next = OBC_NO_CUTOFF;
    for (obc_pass pass = OBC_PASS_MAIN; pass < OBC_PASS_COUNT; pass++) {
        if (layer->steps[pass] == OBC_NO_STEP)
            continue;
        const obc_paint_key key = obc_paint_key_of(layer, candidate->bridge_level, pass);
        if (key == round->direct)
            draw_direct(round, candidate, pass);
        else if (key > round->direct && key < next)
            next = key;
    }
    const obc_slot stub = stub_of(round, candidate, next);
    obc_select_offer(&round->selector, &stub);
}

static uint32_t greater(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

obc_paint_key obc_collect_round(obc_renderer *renderer, obc_paint_key direct)
{
    /* Nothing is dropped here, so leaving out what misses the surface changes no pixel. */
    const obc_canvas *canvas = &renderer->brush.canvas;
    const obc_box mask = {{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}};
    collector round = {.renderer = renderer, .direct = direct};
    /* Each round meets the same damage again, so only the worst round counts. */
    obc_faults *faults = &renderer->stats.faults;
    const obc_faults before = *faults;
    *faults = (obc_faults){0};
    walk(&round, mask, found_for_round);
    decode_winners(&round);
    *faults = (obc_faults){greater(before.capacity_drops, faults->capacity_drops),
                           greater(before.malformed_features, faults->malformed_features),
                           greater(before.structural_failures, faults->structural_failures),
                           greater(before.read_failures, faults->read_failures)};
    return round.selector.cutoff;
}
