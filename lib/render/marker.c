#include "render/marker.h"

static const uint8_t NO_MARKS[OBC_MARKER_POINTS + 1] = {0};

obc_point obc_direction_of(obc_angle angle)
{
    return (obc_point){obc_sin_q30(angle) >> 16, -(obc_cos_q30(angle) >> 16)};
}

void obc_use_ink(obc_renderer *renderer, obc_ink ink, int32_t width_px)
{
    obc_brush *brush = &renderer->brush;
    /* In mono these two are drawn as patterns, so that they differ from the route. */
    if (ink == OBC_INK_SKIPPED || ink == OBC_INK_DETOUR)
        obc_canvas_set_tint(&brush->canvas, renderer->scene->inks.colors[ink]);
    else
        obc_canvas_set_color(&brush->canvas, renderer->scene->inks.colors[ink]);
    obc_pen_init(&brush->pen, &brush->canvas,
                 obc_min(obc_scale_px(renderer->scale, width_px), OBC_MAX_PEN_PX));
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
        obc_stroke_line(&renderer->brush.pen, (obc_path){outline, NO_MARKS, OBC_MARKER_POINTS + 1},
                        OBC_CAP_ROUND);
}
