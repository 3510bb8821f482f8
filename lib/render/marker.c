#include "render/marker.h"

static const uint8_t NO_MARKS[OBC_MARKER_POINTS + 1] = {0};

obc_point obc_direction_of(obc_angle angle)
{
    return (obc_point){obc_sin_q30(angle) >> 16, -(obc_cos_q30(angle) >> 16)};
}

void obc_use_color(obc_renderer *renderer, obc_rgb565 color, int32_t width_px)
{
    obc_brush *brush = &renderer->brush;
    obc_canvas_set_color(&brush->canvas, color);
    obc_pen_init(&brush->pen, &brush->canvas,
                 obc_min(obc_scale_px(renderer->scale, width_px), OBC_MAX_PEN_PX));
}

void obc_use_ink(obc_renderer *renderer, obc_ink ink, int32_t width_px)
{
    obc_use_color(renderer, renderer->scene->inks.colors[ink], width_px);
    /* In mono these two are drawn as patterns, so that they differ from the route. */
    if (ink == OBC_INK_SKIPPED || ink == OBC_INK_DETOUR)
        obc_canvas_set_tint(&renderer->brush.canvas, renderer->scene->inks.colors[ink]);
}

obc_point obc_marker_anchor(const obc_renderer *renderer, obc_point position_udeg)
{
    const obc_point at = obc_viewport_to_screen_near(&renderer->viewport, position_udeg);
    return (obc_point){(at.x + OBC_SUBPX / 2) & -OBC_SUBPX, (at.y + OBC_SUBPX / 2) & -OBC_SUBPX};
}

/* A pen is too narrow for the largest discs, and takes longer to set up than one takes to draw. */
void obc_marker_disc(obc_renderer *renderer, obc_point anchor, int32_t across_px, obc_rgb565 color)
{
    obc_canvas *canvas = &renderer->brush.canvas;
    const obc_point centre = {anchor.x >> OBC_SUBPX_BITS, anchor.y >> OBC_SUBPX_BITS};
    const int32_t radius_px = obc_scale_px(renderer->scale, across_px / 2);
    obc_canvas_set_color(canvas, color);
    for (int32_t row = 0, half_px = radius_px; row < radius_px; row++) {
        while ((2 * half_px - 1) * (2 * half_px - 1) + (2 * row + 1) * (2 * row + 1) >
               4 * radius_px * radius_px)
            half_px--;
        obc_canvas_rectangle(canvas, centre.x - half_px, centre.y + row, 2 * half_px, 1);
        obc_canvas_rectangle(canvas, centre.x - half_px, centre.y - 1 - row, 2 * half_px, 1);
    }
}

void obc_marker_icon(obc_renderer *renderer, obc_icon icon, int32_t size_px, obc_point anchor,
                     obc_point direction, obc_lettering_colors colors)
{
    if (!obc_box_holds(renderer->brush.canvas.guard, anchor))
        return;
    const obc_icon_place place = {{anchor.x * (256 / OBC_SUBPX), anchor.y * (256 / OBC_SUBPX)},
                                  size_px * renderer->scale.ratio_q8,
                                  direction};
    obc_lettering sheet = obc_lettering_in(&renderer->lettering);
    obc_icon_draw(&sheet, &renderer->brush.canvas, icon, place, colors);
}

/* Works out the marker's closed outline, and returns false if it is nowhere near the frame. */
static bool place(const obc_renderer *renderer, const obc_marker *marker, obc_point anchor,
                  obc_point direction, obc_point *outline)
{
    if (!obc_box_holds(renderer->brush.canvas.guard, anchor))
        return false;
    const int32_t spare_bits =
        15 - obc_bit_length(obc_magnitude(direction.x) | obc_magnitude(direction.y));
    const obc_point up =
        spare_bits >= 0
            ? (obc_point){direction.x * (1 << spare_bits), direction.y * (1 << spare_bits)}
            : (obc_point){direction.x >> -spare_bits, direction.y >> -spare_bits};
    const int32_t length = obc_max((int32_t)obc_hypot(obc_magnitude(up.x), obc_magnitude(up.y)), 1);
    for (uint32_t i = 0; i <= OBC_MARKER_POINTS; i++) {
        const obc_point own = marker->points[i % OBC_MARKER_POINTS];
        const obc_point point = {obc_scale_px(renderer->scale, own.x),
                                 obc_scale_px(renderer->scale, own.y)};
        outline[i] = (obc_point){anchor.x + (-point.x * up.y - point.y * up.x) / length,
                                 anchor.y + (point.x * up.x - point.y * up.y) / length};
    }
    return true;
}

void obc_marker_fill(obc_renderer *renderer, const obc_marker *marker, obc_point anchor,
                     obc_point direction)
{
    obc_point outline[OBC_MARKER_POINTS + 1];
    if (place(renderer, marker, anchor, direction, outline))
        obc_fill_polygon(&renderer->brush.canvas, &renderer->brush.fill,
                         (obc_path){outline, NO_MARKS, OBC_MARKER_POINTS});
}

void obc_marker_stroke(const obc_renderer *renderer, const obc_marker *marker, obc_point anchor,
                       obc_point direction)
{
    obc_point outline[OBC_MARKER_POINTS + 1];
    if (place(renderer, marker, anchor, direction, outline))
        obc_stroke_line(&renderer->brush.pen, &(obc_path){outline, NO_MARKS, OBC_MARKER_POINTS + 1},
                        OBC_CAP_ROUND);
}
