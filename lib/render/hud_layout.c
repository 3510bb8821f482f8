#include "render/hud_layout.h"

#include "raster/font.h"

obc_point obc_hud_to_frame(const obc_hud *work, obc_point point_px)
{
    const obc_scale scale = work->renderer->scale;
    return (obc_point){obc_scale_px(scale, point_px.x), obc_scale_px(scale, point_px.y)};
}

obc_box obc_hud_slide_inside(const obc_hud *work, obc_box box_px, obc_point step_px)
{
    while (obc_hud_is_round(work) &&
           !obc_screen_covers(work->size_px, OBC_SHAPE_ROUND, obc_box_grow(box_px, 3))) {
        const obc_point centre = obc_box_centre(box_px);
        if ((work->size_px.x / 2 - centre.x) * step_px.x +
                (work->size_px.y / 2 - centre.y) * step_px.y <=
            0)
            break;
        box_px = obc_hud_box(box_px.min.x + step_px.x, box_px.min.y + step_px.y,
                             box_px.max.x - box_px.min.x, box_px.max.y - box_px.min.y);
    }
    return box_px;
}

obc_box obc_hud_place_panel(const obc_hud *work, obc_box box_px)
{
    if (!obc_hud_is_round(work))
        return box_px;
    const obc_point size_px = {box_px.max.x - box_px.min.x, box_px.max.y - box_px.min.y};
    return obc_hud_slide_inside(
        work, obc_hud_box((work->size_px.x - size_px.x) / 2, box_px.min.y, size_px.x, size_px.y),
        (obc_point){0, obc_box_centre(box_px).y < work->size_px.y / 2 ? 1 : -1});
}

bool obc_hud_claim(obc_hud *work, obc_box box_px)
{
    if (work->boxes_px)
        work->boxes_px[work->box_count++] =
            (obc_box){obc_hud_to_frame(work, box_px.min), obc_hud_to_frame(work, box_px.max)};
    return !work->boxes_px;
}

static const obc_canvas *canvas_in(const obc_hud *work, obc_ink ink)
{
    obc_renderer *renderer = work->renderer;
    obc_canvas_set_color(&renderer->brush.canvas, renderer->scene->inks.colors[ink]);
    return &renderer->brush.canvas;
}

void obc_hud_fill(const obc_hud *work, obc_ink ink, obc_box box_px)
{
    const obc_point min = obc_hud_to_frame(work, box_px.min);
    const obc_point max = obc_hud_to_frame(work, box_px.max);
    obc_canvas_rectangle(canvas_in(work, ink), min.x, min.y, max.x - min.x, max.y - min.y);
}

int32_t obc_hud_capital_px(int32_t size_px)
{
    return (size_px * OBC_FONT_CAPITAL + OBC_EM / 2) / OBC_EM;
}

static obc_text_line set_text(const obc_hud *work, const char *text, int32_t size_px)
{
    const obc_scale scale = work->renderer->scale;
    return (obc_text_line){text, size_px * scale.ratio_q8, obc_scale_px(scale, work->text_room_px)};
}

int32_t obc_hud_text_width_px(const obc_hud *work, const char *text, int32_t size_px)
{
    const int32_t ratio_q8 = work->renderer->scale.ratio_q8;
    return (obc_font_width_px(set_text(work, text, size_px)) * 256 + ratio_q8 - 1) / ratio_q8;
}

void obc_hud_write(const obc_hud *work, const char *text, obc_point corner_px, int32_t size_px)
{
    obc_renderer *renderer = work->renderer;
    const obc_rgb565 *inks = renderer->scene->inks.colors;
    obc_lettering sheet = obc_lettering_in(&renderer->lettering);
    obc_font_draw(
        &sheet, &renderer->brush.canvas, set_text(work, text, size_px),
        obc_hud_to_frame(work, (obc_point){corner_px.x, corner_px.y + obc_hud_capital_px(size_px)}),
        (obc_lettering_colors){inks[OBC_INK_HUD], inks[OBC_INK_HUD_BACKGROUND], 0});
}
