#include "scene/paint_order.h"

typedef struct {
    obc_paint_order *order;
    const obc_style *styles;
    float mpp;
    bool is_finest_lod;
} planner;

/* Some layers, in rising order of z. */
typedef struct {
    const uint16_t *begin;
    const uint16_t *end;
} layer_run;

typedef enum { ADD_MAIN, ADD_OUTLINES, ADD_CASINGS, ADD_STRIPE_BASES } addition;

/* Within one z, areas go under lines. */
static int32_t height(const obc_style *style)
{
    return style->z * 2 + (style->kind == OBC_LINE);
}

static uint32_t sort_by_height(const obc_scene *scene, uint16_t *sorted)
{
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++) {
        const obc_style *style = &scene->styles[layer];
        if (style->kind == OBC_POINT || style->is_label_only)
            continue;
        uint32_t at = count++;
        for (; at > 0 && height(&scene->styles[sorted[at - 1]]) > height(style); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = (uint16_t)layer;
    }
    return count;
}

static bool takes_part(const planner *plan, uint16_t layer, addition what)
{
    const obc_style *style = &plan->styles[layer];
    if (what == ADD_MAIN)
        return true;
    if (!obc_style_shows_color2(style, plan->mpp, plan->is_finest_lod))
        return false;
    if (style->kind == OBC_AREA)
        return what == ADD_OUTLINES;
    return what == (style->is_dashed ? ADD_STRIPE_BASES : ADD_CASINGS);
}

static void add_steps(const planner *plan, layer_run run, addition what)
{
    obc_paint_order *order = plan->order;
    const obc_pass pass = what == ADD_MAIN ? OBC_PASS_MAIN : OBC_PASS_COLOR2;
    for (const uint16_t *layer = run.begin; layer < run.end; layer++) {
        if (takes_part(plan, *layer, what)) {
            order->layers[*layer].steps[pass] = (uint16_t)order->step_count;
            order->step_layers[order->step_count++] = *layer;
        }
    }
}

static void plan_band(const planner *plan, layer_run band)
{
    bool casings_added = false;
    for (layer_run same_z = {band.begin, band.begin}; same_z.end < band.end;) {
        same_z.begin = same_z.end;
        bool is_cased = false;
        while (same_z.end < band.end &&
               plan->styles[*same_z.end].z == plan->styles[*same_z.begin].z)
            is_cased |= takes_part(plan, *same_z.end++, ADD_CASINGS);

        if (is_cased && !casings_added) {
            add_steps(plan, band, ADD_CASINGS);
            casings_added = true;
        }
        add_steps(plan, same_z, ADD_STRIPE_BASES);
        add_steps(plan, same_z, ADD_MAIN);
        add_steps(plan, same_z, ADD_OUTLINES);
    }
}

static bool share_a_band(const obc_style *a, const obc_style *b)
{
    return a->kind == b->kind && (a->kind == OBC_LINE || a->z == b->z);
}

void obc_paint_order_plan(obc_paint_order *order, const obc_scene *scene, float mpp)
{
    const planner plan = {order, scene->styles, mpp,
                          obc_scene_pick_lod(scene, mpp) + 1 == scene->lod_count};
    order->step_count = 0;
    for (uint32_t layer = 0; layer < scene->layer_count; layer++)
        order->layers[layer] = (obc_layer_order){0, {OBC_NO_STEP, OBC_NO_STEP}};

    uint16_t sorted[OBC_MAX_LAYERS];
    const uint32_t count = sort_by_height(scene, sorted);
    uint16_t band = 0;
    for (uint32_t begin = 0, end = 0; begin < count; begin = end, band++) {
        const obc_style *first = &scene->styles[sorted[begin]];
        while (end < count && share_a_band(first, &scene->styles[sorted[end]]))
            order->layers[sorted[end++]].band = band;
        plan_band(&plan, (layer_run){sorted + begin, sorted + end});
    }
}

/* The panel has no colour half way between two neighbouring ones, so a pale way would vanish. */
static obc_rgb565 faded(obc_rgb565 color, obc_rgb565 background)
{
    const obc_rgb565 half = obc_rgb565_mix(color, background, 16);
    return obc_rgb222_from_565(half) == obc_rgb222_from_565(background)
               ? obc_rgb565_mix(color, background, 6)
               : half;
}

obc_rgb565 obc_pass_color(const obc_scene *scene, uint32_t layer, obc_pass pass,
                          int32_t bridge_level)
{
    const obc_style *style = &scene->styles[layer];
    const obc_rgb565 second =
        bridge_level > 0 && style->has_bridge_color ? style->bridge_color : style->color2;
    const obc_rgb565 color = pass == OBC_PASS_MAIN ? style->color : second;
    return bridge_level < 0 ? faded(color, scene->background) : color;
}

obc_pass_line obc_pass_line_at(const obc_style *style, obc_scale scale, obc_pass pass)
{
    if (style->kind != OBC_LINE)
        return (obc_pass_line){.width_px = obc_scale_px(scale, 1)};
    const bool is_main = pass == OBC_PASS_MAIN;
    const int32_t width_px = obc_style_width_px(style, scale);
    const int32_t casing_px = is_main || style->is_dashed ? 0 : OBC_CASING_PX;
    obc_pass_line line = {
        .width_px =
            obc_min(obc_scale_px(scale, width_px + casing_px), OBC_MAX_LINE_PX + OBC_CASING_PX),
        .offset_q8 = obc_style_offset_q8(style, scale),
        .has_arrows = is_main && style->has_arrows,
    };
    if (is_main && (style->is_dashed || style->has_arrows)) {
        const obc_dash_rhythm rhythm = obc_style_rhythm(style, width_px);
        line.rhythm = (obc_dash_rhythm){(uint32_t)obc_scale_px(scale, (int32_t)rhythm.on_px),
                                        (uint32_t)obc_scale_px(scale, (int32_t)rhythm.off_px)};
    }
    return line;
}
