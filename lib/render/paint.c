/* Records are already listed by layer, so painting needs no sort. */
#include "render/paint.h"

#include "render/collect.h"
#include "render/ground.h"

enum { GROUND_INDEX = -OBC_MIN_BRIDGE_LEVEL };

static bool reaches_mask(const obc_slot *record, const obc_canvas *canvas, int32_t margin_px)
{
    return record->rows.bottom_px + margin_px >= canvas->top_px &&
           record->rows.top_px - margin_px < canvas->bottom_px;
}

static void paint_layer(obc_renderer *renderer, uint32_t layer, uint32_t bridge_index)
{
    const obc_store *store = &renderer->store;
    obc_brush *brush = &renderer->brush;
    obc_geometry geometry = obc_renderer_scratch(renderer);
    const int32_t margin_px = brush->pen.width_px / 2 + 1;
    for (uint32_t at = store->layers[layer].first; at != OBC_NO_SLOT;
         at = store->slots[at].link.next) {
        const obc_slot *record = &store->slots[at];
        if (record->bridge_index != bridge_index ||
            (store->has_rows && !reaches_mask(record, &brush->canvas, margin_px)))
            continue;
        obc_store_get(store, record, &geometry);
        if (record->on_ground)
            obc_brush_draw(brush, &renderer->viewport, &geometry);
        else
            obc_brush_draw_projected(brush, &geometry);
    }
}

typedef struct {
    uint32_t first_step;
    uint32_t end_step;
    uint32_t bridge_indexes; /* a bit for each that has a record */
} band;

static band band_from(const obc_renderer *renderer, uint32_t first_step)
{
    const obc_paint_order *order = &renderer->order;
    const uint16_t number = order->layers[order->step_layers[first_step]].band;
    band found = {first_step, first_step, 0};
    for (; found.end_step < order->step_count; found.end_step++) {
        const uint32_t layer = order->step_layers[found.end_step];
        if (order->layers[layer].band != number)
            break;
        found.bridge_indexes |= renderer->store.layers[layer].bridge_indexes |
                                (uint32_t)obc_ground_has(renderer, layer) << GROUND_INDEX;
    }
    return found;
}

void obc_paint_store(obc_renderer *renderer, obc_paint_key after, obc_paint_key before)
{
    const obc_paint_order *order = &renderer->order;
    const obc_canvas *canvas = &renderer->brush.canvas;
    if (canvas->bottom_px - canvas->top_px < renderer->viewport.camera.height_px)
        obc_store_find_rows(&renderer->store, renderer->scene->layer_count);
    for (band steps = {0}; steps.end_step < order->step_count;) {
        steps = band_from(renderer, steps.end_step);
        for (; steps.bridge_indexes != 0; steps.bridge_indexes &= steps.bridge_indexes - 1) {
            const uint32_t bridge_index = (uint32_t)__builtin_ctz(steps.bridge_indexes);
            const int32_t bridge_level = (int32_t)bridge_index + OBC_MIN_BRIDGE_LEVEL;
            for (uint32_t step = steps.first_step; step < steps.end_step; step++) {
                const uint32_t layer = order->step_layers[step];
                const obc_layer_order *place = &order->layers[layer];
                const obc_pass pass =
                    place->steps[OBC_PASS_MAIN] == step ? OBC_PASS_MAIN : OBC_PASS_COLOR2;
                const obc_paint_key key = obc_paint_key_of(place, bridge_level, pass);
                const bool has_records =
                    key > after &&
                    renderer->store.layers[layer].bridge_indexes & 1U << bridge_index;
                const bool has_ground =
                    key >= after && bridge_index == GROUND_INDEX && obc_ground_has(renderer, layer);
                if (key >= before || !(has_records || has_ground))
                    continue;
                obc_brush_load(&renderer->brush, renderer->scene, layer, renderer->scale, pass,
                               bridge_level);
                if (has_records)
                    paint_layer(renderer, layer, bridge_index);
                if (has_ground)
                    obc_ground_paint(renderer, layer, pass);
            }
        }
    }
}
