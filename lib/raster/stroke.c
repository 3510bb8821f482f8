#include "raster/stroke.h"

#include "raster/clip.h"
#include "raster/hairline.h"

static inline bool clip_to_view(const obc_pen *pen, obc_point *a, obc_point *b)
{
    const uint32_t a_outside = obc_outcode(pen->reach, *a);
    const uint32_t b_outside = obc_outcode(pen->reach, *b);
    if (a_outside & b_outside)
        return false;
    return !(a_outside | b_outside) || obc_clip_segment(pen->canvas->guard, a, b);
}

static void stroke_segment(const obc_pen *pen, obc_point a, obc_point b)
{
    if (!clip_to_view(pen, &a, &b) || obc_point_equal(a, b))
        return;
    if (pen->width_px == 1)
        obc_hairline_segment(pen->canvas, a, b);
    else
        obc_pen_bar(pen, a, b, obc_pen_normal(pen, a, b));
}

void obc_stroke_line(const obc_pen *pen, obc_path line, obc_cap cap)
{
    for (uint32_t i = 0; i < line.count; i++) {
        /* Even a gentle bend gets its disc: the wedge between two bars reaches the centre line,
         * and would show as a pinhole in the middle of a road. */
        const bool is_end = i == 0 || i + 1 == line.count;
        if (!is_end || cap == OBC_CAP_ROUND || line.marks[i] & OBC_MARK_CUT)
            obc_pen_disc(pen, line.points[i]);
        if (i > 0)
            stroke_segment(pen, line.points[i - 1], line.points[i]);
    }
}

void obc_stroke_rings(const obc_pen *hairline, obc_path rings)
{
    for (uint32_t start = 0, end = 0; start < rings.count; start = end) {
        while (!(rings.marks[end++] & OBC_MARK_RING_END) && end < rings.count) {
        }
        for (uint32_t from = end - 1, to = start; to < end; from = to++) {
            if (!(rings.marks[from] & OBC_MARK_CUT))
                stroke_segment(hairline, rings.points[from], rings.points[to]);
            if (!(rings.marks[from] & rings.marks[to] & OBC_MARK_CUT))
                obc_pen_disc(hairline, rings.points[to]);
        }
    }
}
