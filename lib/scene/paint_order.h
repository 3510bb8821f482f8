/* The order in which a scene's layers are painted, the same for every renderer.
 *
 * A step paints one pass of one layer in one colour, so the order of its features cannot change a
 * pixel. Steps are grouped in bands: the areas of one z, or all the lines with no area between
 * them. A band is painted once for each bridge level, lowest first, which lets a footbridge cross
 * a motorway while a tunnel stays above the fields. */
#ifndef OBC_SCENE_PAINT_ORDER_H
#define OBC_SCENE_PAINT_ORDER_H

#include "scene/scene.h"

#define OBC_NO_STEP UINT16_MAX

typedef enum {
    OBC_PASS_MAIN,
    /* This pass draws with the second colour. A casing goes under all of its band's lines from the
     * lowest cased z up. The base of a dashed line goes under the lines of its z, and an outline
     * goes over the fills of its z. */
    OBC_PASS_COLOR2,
    OBC_PASS_COUNT,
} obc_pass;

typedef struct {
    uint16_t band;
    uint16_t steps[OBC_PASS_COUNT]; /* OBC_NO_STEP where the pass is not drawn */
} obc_layer_order;

typedef struct {
    obc_layer_order layers[OBC_MAX_LAYERS];
    uint16_t step_layers[OBC_MAX_LAYERS * OBC_PASS_COUNT];
    uint32_t step_count;
} obc_paint_order;

/* Layers of points or of labels alone get no step. */
void obc_paint_order_plan(obc_paint_order *order, const obc_scene *scene, float mpp);

/* A tunnel's colours go half way to the background, or less far if they would then be lost. */
obc_rgb565 obc_pass_color(const obc_scene *scene, uint32_t layer, obc_pass pass,
                          int32_t bridge_level);

/* How one pass strokes a line or an outline, in the frame's pixels. */
typedef struct {
    int32_t width_px;
    int32_t offset_q8;
    obc_dash_rhythm rhythm; /* all 0 if it is solid */
    bool has_arrows;
} obc_pass_line;

obc_pass_line obc_pass_line_at(const obc_style *style, obc_scale scale, obc_pass pass);

/* A bridge's casing has square ends, as a round one would cross the road that leads onto it. */
static inline bool obc_pass_has_butt_ends(obc_pass pass, int32_t bridge_level)
{
    return pass != OBC_PASS_MAIN && bridge_level > 0;
}

/* Things are painted in the order of their keys. No key is 0. */
typedef uint32_t obc_paint_key;

static inline obc_paint_key obc_paint_key_of(const obc_layer_order *layer, int32_t bridge_level,
                                             obc_pass pass)
{
    const uint32_t bridge_index = (uint32_t)(bridge_level - OBC_MIN_BRIDGE_LEVEL);
    return (layer->band + 1U) << 20 | bridge_index << 16 | layer->steps[pass];
}

#endif
