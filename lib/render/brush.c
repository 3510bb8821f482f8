#include "render/brush.h"

#include "base/ground.h"
#include "raster/dash.h"

_Static_assert(OBC_MAX_LINE_PX + OBC_CASING_PX <= OBC_MAX_PEN_PX, "the pen can draw any casing");

void obc_brush_load(obc_brush *brush, const obc_style *style, obc_scale scale, obc_pass pass,
                    int32_t bridge_level)
{
    const bool is_main = pass == OBC_PASS_MAIN;
    int32_t width_px = 1;
    brush->cap = OBC_CAP_ROUND;
    if (style->kind == OBC_AREA) {
        brush->look = is_main ? OBC_LOOK_FILL : OBC_LOOK_OUTLINE;
    } else {
        width_px = obc_style_width_px(style, scale);
        brush->look = is_main && style->dashed ? OBC_LOOK_DASHED : OBC_LOOK_SOLID;
        brush->rhythm = obc_style_rhythm(style, width_px);
        if (!is_main && !style->dashed)
            width_px += OBC_CASING_PX;
        /* A round end would draw a bridge's casing across the road that leads onto it. */
        if (!is_main && bridge_level > 0)
            brush->cap = OBC_CAP_BUTT;
    }
    obc_canvas_set_color(&brush->canvas, is_main ? style->color : style->color2);
    obc_pen_init(&brush->pen, &brush->canvas, width_px);
}

void obc_brush_draw_projected(obc_brush *brush, const obc_geometry *geometry)
{
    const obc_path path = {geometry->points, geometry->marks, geometry->count};
    if (brush->look == OBC_LOOK_FILL)
        obc_fill_polygon(&brush->canvas, &brush->fill, path);
    else if (brush->look == OBC_LOOK_OUTLINE)
        obc_stroke_rings(&brush->pen, path);
    else
        obc_stroke_line(&brush->pen, path, brush->cap);
}

static void draw_dashed(const obc_brush *brush, const obc_viewport *viewport,
                        const obc_geometry *line)
{
    obc_dasher dasher;
    obc_dash_init(&dasher, &brush->pen, brush->rhythm.on_px, brush->rhythm.off_px);
    uint32_t along_udeg = line->along_udeg;
    for (uint32_t i = 0; i < line->count; i++) {
        const obc_point point = obc_viewport_to_screen(viewport, line->points[i]);
        if (i == 0) {
            obc_dash_move_to(&dasher, point, obc_viewport_length_subpx(viewport, along_udeg));
        } else {
            if (__builtin_add_overflow(
                    along_udeg, obc_ground_distance_udeg(line->points[i - 1], line->points[i]),
                    &along_udeg))
                along_udeg = UINT32_MAX;
            obc_dash_line_to(&dasher, point, obc_viewport_length_subpx(viewport, along_udeg));
        }
        if (line->marks[i] & OBC_MARK_CUT)
            obc_dash_join_cut(&dasher);
    }
}

void obc_brush_draw(obc_brush *brush, const obc_viewport *viewport, obc_geometry *geometry)
{
    if (brush->look == OBC_LOOK_DASHED) {
        draw_dashed(brush, viewport, geometry);
        return;
    }
    for (uint32_t i = 0; i < geometry->count; i++)
        geometry->points[i] = obc_viewport_to_screen(viewport, geometry->points[i]);
    obc_brush_draw_projected(brush, geometry);
}
