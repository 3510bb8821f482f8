#include "render/brush.h"

#include "base/ground.h"
#include "raster/dash.h"

_Static_assert(OBC_MAX_LINE_PX + OBC_CASING_PX <= OBC_MAX_PEN_PX, "the pen can draw any casing");

/* On a mono panel, a pattern would break up any thinner line. */
enum { LEAST_TINTED_PX = 4 };

static obc_brush_kind brush_kind_of(const obc_style *style, obc_pass pass, obc_pass_line line)
{
    if (style->kind != OBC_LINE)
        return pass == OBC_PASS_MAIN ? OBC_BRUSH_FILL : OBC_BRUSH_OUTLINE;
    if (line.has_arrows)
        return OBC_BRUSH_ARROWS;
    return line.rhythm.on_px > 0 ? OBC_BRUSH_DASHED : OBC_BRUSH_SOLID;
}

void obc_brush_load(obc_brush *brush, const obc_scene *scene, uint32_t layer, obc_scale scale,
                    obc_pass pass, int32_t bridge_level)
{
    const obc_style *style = &scene->styles[layer];
    const obc_pass_line line = obc_pass_line_at(style, scale, pass);
    const obc_rgb565 color = obc_pass_color(scene, layer, pass, bridge_level);
    obc_pen_init(&brush->pen, &brush->canvas, line.width_px);
    brush->kind = brush_kind_of(style, pass, line);
    /* In mono only broad shapes get a pattern. A casing never does, as only its edges show. */
    const bool is_broad = style->kind == OBC_LINE
                              ? line.width_px >= LEAST_TINTED_PX && !line.has_arrows
                              : !style->pattern;
    if (is_broad && pass == OBC_PASS_MAIN)
        obc_canvas_set_tint(&brush->canvas, color);
    else
        obc_canvas_set_color(&brush->canvas, color);
    brush->cap = obc_pass_has_butt_ends(pass, bridge_level) ? OBC_CAP_BUTT : OBC_CAP_ROUND;
    brush->rhythm = line.rhythm;
    brush->offset_subpx = line.offset_q8 * OBC_SUBPX / 256;
    brush->stencil =
        (obc_stencil){style->pattern ? obc_pattern_rows(style->pattern) : NULL, line.width_px};
}

void obc_brush_draw_projected(obc_brush *brush, const obc_geometry *geometry)
{
    const obc_path path = {geometry->points, geometry->marks, geometry->count};
    if (brush->kind == OBC_BRUSH_FILL)
        obc_fill_through(&brush->canvas, &brush->fill, &path, brush->stencil);
    else if (brush->kind == OBC_BRUSH_OUTLINE)
        obc_stroke_rings(&brush->pen, &path);
    else
        obc_stroke_line(&brush->pen, &path, brush->cap);
}

/* Projects a line's points in turn, each moved by the brush's offset. */
typedef struct {
    const obc_viewport *viewport;
    const obc_geometry *line;
    int32_t offset_subpx;
    obc_point before;
    obc_point after;
} projector;

static obc_point project_with_offset(projector *work, uint32_t index)
{
    const obc_point *points = work->line->points;
    const obc_point here =
        index > 0 ? work->after : obc_viewport_to_screen(work->viewport, *points);
    const obc_point before = index > 0 ? work->before : here;
    work->before = here;
    work->after = index + 1 < work->line->count
                      ? obc_viewport_to_screen(work->viewport, points[index + 1])
                      : here;
    return obc_offset_vertex(before, here, work->after, work->offset_subpx);
}

OBC_INLINE obc_point project(projector *work, uint32_t index)
{
    return work->offset_subpx == 0
               ? obc_viewport_to_screen(work->viewport, work->line->points[index])
               : project_with_offset(work, index);
}

static void draw_dashed(const obc_brush *brush, projector *work)
{
    const obc_geometry *line = work->line;
    obc_dasher dasher;
    obc_dash_init(&dasher, &brush->pen, brush->rhythm.on_px, brush->rhythm.off_px);
    uint32_t along_udeg = line->along_udeg;
    for (uint32_t i = 0; i < line->count; i++) {
        if (i > 0 && __builtin_add_overflow(
                         along_udeg, obc_ground_distance_udeg(line->points[i - 1], line->points[i]),
                         &along_udeg))
            along_udeg = UINT32_MAX;
        const obc_point point = project(work, i);
        const uint64_t along_subpx = obc_viewport_length_subpx(work->viewport, along_udeg);
        if (i == 0)
            obc_dash_move_to(&dasher, point, along_subpx);
        else if (brush->kind == OBC_BRUSH_ARROWS)
            obc_dash_arrows_to(&dasher, point, along_subpx);
        else
            obc_dash_line_to(&dasher, point, along_subpx);
        if (line->marks[i] & OBC_MARK_CUT && brush->kind == OBC_BRUSH_DASHED)
            obc_dash_join_cut(&dasher);
    }
}

void obc_brush_draw(obc_brush *brush, const obc_viewport *viewport, obc_geometry *geometry)
{
    projector work = {viewport, geometry, brush->offset_subpx, {0, 0}, {0, 0}};
    if (brush->kind >= OBC_BRUSH_DASHED) {
        draw_dashed(brush, &work);
        return;
    }
    for (uint32_t i = 0; i < geometry->count; i++)
        geometry->points[i] = project(&work, i);
    obc_brush_draw_projected(brush, geometry);
}
