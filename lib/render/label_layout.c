#include "render/label_layout.h"

enum {
    Q8_PER_SUBPX = 256 / OBC_SUBPX,
    FURTHEST_SUBPX = 1 << 22,
    /* A glyph takes the direction of this much of the path to each side of it, so that text turns
     * smoothly at a bend. */
    TURNING_UNITS = OBC_EM * 5 / 8,
};

static int32_t units_to_q8(const obc_label_layout *layout, int32_t units)
{
    return (int32_t)((int64_t)units * layout->unit_q16 >> 8);
}

/* Returns the point at this distance from the path's middle. Beyond its ends, the path goes
 * straight on. */
static obc_point point_at(const obc_label_layout *layout, int32_t from_middle_q8)
{
    const int32_t *along = layout->along_q8;
    const int32_t wanted_q8 = along[layout->point_count - 1] / 2 + from_middle_q8;
    uint32_t to = 1;
    while (to + 1 < layout->point_count && along[to] < wanted_q8)
        to++;
    const obc_point a = layout->path_q8[to - 1];
    const obc_point b = layout->path_q8[to];
    const float part = (float)(wanted_q8 - along[to - 1]) / (float)(along[to] - along[to - 1]);
    return (obc_point){a.x + (int32_t)((float)(b.x - a.x) * part),
                       a.y + (int32_t)((float)(b.y - a.y) * part)};
}

static obc_box box_about(const obc_label_layout *layout, obc_point at_q8)
{
    const obc_point px = {at_q8.x >> 8, at_q8.y >> 8};
    return obc_box_grow((obc_box){px, {px.x + 1, px.y + 1}}, layout->reach_px);
}

/* A thin cut across the text. A square in its place would add the text's height to its length, and
 * so hide names that fit. */
typedef struct {
    obc_point at_px;
    obc_point along_q8; /* the text's direction, about one pixel long */
    int32_t slack_px;   /* for the halo, and for a glyph that leans at a bend */
    obc_box box_px;
} slice;

static slice slice_at(const obc_label_layout *layout, int32_t from_middle_q8)
{
    const int32_t turning_q8 = obc_max(units_to_q8(layout, TURNING_UNITS), 1);
    const obc_point behind = point_at(layout, from_middle_q8 - turning_q8);
    const obc_point ahead = point_at(layout, from_middle_q8 + turning_q8);
    const obc_point at_q8 = point_at(layout, from_middle_q8);
    const obc_point at = {at_q8.x >> 8, at_q8.y >> 8};
    const obc_point along = {(ahead.x - behind.x) * 128 / turning_q8,
                             (ahead.y - behind.y) * 128 / turning_q8};
    const int32_t reach = layout->reach_px;
    const int32_t slack = reach / 6 + 1;
    const obc_point half = {obc_min((int32_t)obc_magnitude(along.y) * reach / 256 + slack, reach),
                            obc_min((int32_t)obc_magnitude(along.x) * reach / 256 + slack, reach)};
    return (slice){
        at, along, slack, {{at.x - half.x, at.y - half.y}, {at.x + 1 + half.x, at.y + 1 + half.y}}};
}

/* A slanted slice can miss a box that its own box touches, by lying before it or behind it. */
static bool slice_touches(slice cut, obc_box box_px)
{
    if (!obc_box_touches(cut.box_px, box_px))
        return false;
    const obc_box near = obc_box_intersection(cut.box_px, box_px);
    const int32_t twice_apart_q8 = (near.min.x + near.max.x - 2 * cut.at_px.x) * cut.along_q8.x +
                                   (near.min.y + near.max.y - 2 * cut.at_px.y) * cut.along_q8.y;
    const int32_t thickness_q8 =
        (near.max.x - near.min.x) * (int32_t)obc_magnitude(cut.along_q8.x) +
        (near.max.y - near.min.y) * (int32_t)obc_magnitude(cut.along_q8.y);
    return (int32_t)obc_magnitude(twice_apart_q8) <= thickness_q8 + 512 * cut.slack_px;
}

static bool trace_path(obc_label_layout *layout, const obc_label *label,
                       const obc_viewport *viewport)
{
    obc_point *path = layout->path_q8;
    uint32_t count = 0;
    /* Text turns round 14 degrees past the vertical. At the vertical itself, the name of the street
     * ahead would turn round with each wobble of the heading. */
    const obc_point first = obc_viewport_to_screen(viewport, label->points[0]);
    const obc_point last = obc_viewport_to_screen(viewport, label->points[label->point_count - 1]);
    const bool is_reversed = 4 * ((int64_t)last.x - first.x) < (int64_t)last.y - first.y;
    for (uint32_t i = 0; i < label->point_count; i++) {
        const obc_point at = obc_viewport_to_screen(
            viewport, label->points[is_reversed ? label->point_count - 1 - i : i]);
        if ((obc_magnitude(at.x) | obc_magnitude(at.y)) >= FURTHEST_SUBPX)
            return false;
        path[count] = (obc_point){at.x * Q8_PER_SUBPX, at.y * Q8_PER_SUBPX};
        const obc_point before = path[count - (count > 0)];
        const int32_t step_q8 = (int32_t)obc_hypot(obc_separation(before.x, path[count].x),
                                                   obc_separation(before.y, path[count].y));
        layout->along_q8[count] = count > 0 ? layout->along_q8[count - 1] + step_q8 : 0;
        count += count == 0 || step_q8 > 0;
    }
    layout->point_count = count;
    return count > 1;
}

static void lay_along(obc_label_layout *layout)
{
    const int32_t half_q8 = layout->half_length_q8;
    layout->box_px =
        obc_box_union(slice_at(layout, -half_q8).box_px, slice_at(layout, half_q8).box_px);
    for (uint32_t i = 1; i + 1 < layout->point_count; i++) {
        if (obc_separation(layout->along_q8[i], layout->along_q8[layout->point_count - 1] / 2) <
            (uint32_t)half_q8)
            layout->box_px = obc_box_union(layout->box_px, box_about(layout, layout->path_q8[i]));
    }
}

static obc_box box_at(obc_box own_px, obc_point anchor_px, obc_scale scale)
{
    return (obc_box){{anchor_px.x - obc_scale_px(scale, -own_px.min.x),
                      anchor_px.y - obc_scale_px(scale, -own_px.min.y)},
                     {anchor_px.x + obc_scale_px(scale, own_px.max.x),
                      anchor_px.y + obc_scale_px(scale, own_px.max.y)}};
}

/* An upright label is put on whole pixels, so that its letters keep their shape as the map
 * moves. */
static void lay_upright(obc_label_layout *layout, const obc_label *label, const obc_style *style,
                        obc_point at, obc_scale scale)
{
    obc_point anchor = {(at.x + OBC_SUBPX / 2) >> OBC_SUBPX_BITS,
                        (at.y + OBC_SUBPX / 2) >> OBC_SUBPX_BITS};
    if (label->setting)
        anchor = (obc_point){anchor.x + obc_scale_px(scale, label->setting->shift_px.x),
                             anchor.y + obc_scale_px(scale, label->setting->shift_px.y)};
    const obc_box text =
        box_at(obc_label_text_box_px(style, label->half_width, label->half_height), anchor, scale);
    layout->anchor_px = anchor;
    layout->text_box_px = text;
    layout->box_px =
        box_at(obc_label_box_px(style, label->half_width, label->half_height), anchor, scale);
    layout->point_count = 1;
}

/* An icon with an odd side has its middle half a pixel beyond its anchor. Web maps are laid over
 * others, where that would show. */
static obc_point upright_position(const obc_label *label, const obc_style *style,
                                  const obc_viewport *viewport, obc_scale scale)
{
    const obc_point at = obc_viewport_to_screen(viewport, label->points[0]);
    const int32_t bias_subpx =
        viewport->is_mercator ? style->icon_px % 2 * scale.ratio_q8 * OBC_SUBPX / 512 : 0;
    return (obc_point){at.x - bias_subpx, at.y - bias_subpx};
}

bool obc_label_lay_out(obc_label_layout *layout, const obc_label *label, const obc_style *style,
                       const obc_viewport *viewport, obc_scale scale)
{
    layout->unit_q16 = style->label_px_q4 * scale.ratio_q8 * 16 / OBC_EM;
    layout->half_length_q8 = units_to_q8(layout, label->half_width);
    layout->reach_px =
        (units_to_q8(layout, label->half_height) + 255) / 256 + obc_scale_px(scale, OBC_HALO_PX);
    if (label->point_count == 1)
        lay_upright(layout, label, style, upright_position(label, style, viewport, scale), scale);
    else if (trace_path(layout, label, viewport))
        lay_along(layout);
    else
        return false;

    const obc_camera *camera = &viewport->camera;
    if (!obc_camera_shows_label(camera, layout->box_px))
        return false;
    if (label->point_count == 1) {
        const obc_point centre = obc_box_centre(layout->text_box_px);
        layout->path_q8[0] = (obc_point){centre.x * 256, centre.y * 256};
    }
    return true;
}

bool obc_label_touches(const obc_label_layout *layout, obc_box box_px)
{
    if (!obc_box_touches(layout->box_px, box_px))
        return false;
    if (layout->point_count == 1)
        return true;
    const int32_t step_q8 = obc_max(layout->reach_px, 1) * 128;
    for (int32_t at_q8 = -layout->half_length_q8; at_q8 < layout->half_length_q8 + step_q8;
         at_q8 += step_q8) {
        if (slice_touches(slice_at(layout, obc_min(at_q8, layout->half_length_q8)), box_px))
            return true;
    }
    return false;
}

obc_glyph_place obc_label_place_glyph(const obc_label_layout *layout, obc_point pen,
                                      int32_t advance)
{
    if (layout->point_count == 1) {
        const obc_point centre = layout->path_q8[0];
        /* The baseline is kept on a row's edge, since otherwise every horizontal stroke would
         * blur. */
        return (obc_glyph_place){{centre.x + units_to_q8(layout, pen.x),
                                  (centre.y - units_to_q8(layout, pen.y) + 128) & ~255},
                                 {layout->unit_q16, 0}};
    }
    const int32_t middle_q8 = units_to_q8(layout, pen.x + advance / 2);
    const int32_t turning_q8 = units_to_q8(layout, TURNING_UNITS);
    const obc_point behind = point_at(layout, middle_q8 - turning_q8);
    const obc_point ahead = point_at(layout, middle_q8 + turning_q8);
    const obc_point middle = point_at(layout, middle_q8);
    const uint32_t length_q8 =
        obc_hypot(obc_separation(behind.x, ahead.x), obc_separation(behind.y, ahead.y));
    const float unit_per_q8 = (float)layout->unit_q16 / (float)(length_q8 + (length_q8 == 0));
    const obc_point unit = {(int32_t)((float)(ahead.x - behind.x) * unit_per_q8),
                            (int32_t)((float)(ahead.y - behind.y) * unit_per_q8)};
    const int32_t back = -(advance / 2);
    return (obc_glyph_place){
        {middle.x + (int32_t)(((int64_t)back * unit.x + (int64_t)pen.y * unit.y) >> 8),
         middle.y + (int32_t)(((int64_t)back * unit.y - (int64_t)pen.y * unit.x) >> 8)},
        unit};
}
