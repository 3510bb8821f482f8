#include "render/text_labels.h"

#include "base/ground.h"
#include "raster/font.h"

static bool touches_any(obc_box box, const obc_box *others, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (obc_box_touches(box, others[i]))
            return true;
    }
    return false;
}

static int32_t font_scale_q8(const obc_style *style, obc_scale scale)
{
    const int32_t least_q4 = OBC_FONT_HEIGHT_PX * 16;
    return obc_max(style->label_px_q4, least_q4) * scale.ratio_q8 / least_q4;
}

/* The box is without the halo, and its right and bottom lie just outside the text. */
static obc_box text_box_px(const obc_renderer *renderer, const obc_text_label *label,
                           int32_t scale_q8)
{
    const obc_point at = obc_viewport_to_screen_near(&renderer->viewport, label->position_udeg);
    const obc_point size = {obc_font_width_px(label->text, scale_q8),
                            (OBC_FONT_HEIGHT_PX * scale_q8 + 255) / 256};
    const obc_point corner = {(at.x >> OBC_SUBPX_BITS) - size.x / 2,
                              (at.y >> OBC_SUBPX_BITS) - size.y / 2};
    return (obc_box){corner, {corner.x + size.x, corner.y + size.y}};
}

void obc_text_labels_draw(obc_renderer *renderer, const obc_box *obstacles_px,
                          uint32_t obstacle_count)
{
    const obc_scene *scene = renderer->scene;
    const obc_camera *camera = &renderer->viewport.camera;
    const int32_t halo_px = obc_scale_px(renderer->scale, OBC_HALO_PX);
    obc_canvas *canvas = &renderer->brush.canvas;
    const obc_box band = {{canvas->left_px, canvas->top_px},
                          {canvas->right_px - 1, canvas->bottom_px - 1}};
    obc_box *shown = renderer->text_label_boxes_px;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->text_label_count && count < OBC_MAX_TEXT_LABELS; i++) {
        const obc_text_label *label = &scene->text_labels[i];
        if (!label->text || label->layer >= scene->layer_count ||
            !obc_is_on_earth((obc_box){label->position_udeg, label->position_udeg})) {
            renderer->stats.faults.malformed_features++;
            continue;
        }
        const obc_style *style = &scene->styles[label->layer];
        const int32_t scale_q8 = font_scale_q8(style, renderer->scale);
        const obc_box text = text_box_px(renderer, label, scale_q8);
        const obc_box box = obc_box_grow(text, halo_px);
        if (text.min.x == text.max.x || obc_style_is_hidden(style, camera->hidden_categories) ||
            !obc_screen_covers((obc_point){camera->width_px, camera->height_px}, camera->shape,
                               box) ||
            touches_any(box, obstacles_px, obstacle_count) || touches_any(box, shown, count))
            continue;
        shown[count++] = box;
        if (!obc_box_touches(box, band))
            continue;
        obc_canvas_set_color(canvas, style->halo_color);
        obc_font_draw(canvas, label->text, text.min, scale_q8, halo_px);
        obc_canvas_set_color(canvas, style->label_color);
        obc_font_draw(canvas, label->text, text.min, scale_q8, 0);
        /* A label that lies in several bands is counted in the one that has its corner. */
        renderer->stats.labels_drawn += obc_box_holds(band, box.min);
    }
}
