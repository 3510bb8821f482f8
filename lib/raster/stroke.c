#include "raster/stroke.h"

#include "raster/hairline.h"
#include "raster/stroke_avx2.h"

static void stroke_hairline(const obc_pen *pen, const obc_point *points, uint32_t count)
{
    for (uint32_t i = 0; i < count;) {
        obc_point a = points[i - (i > 0)];
        obc_point b = points[i];
        if (!obc_pen_clip(pen, &a, &b)) {
            i++;
            continue;
        }
        if (i > 0)
            obc_hairline_segment(pen->canvas, a, b);
        const uint32_t drawn = obc_hairline_run(pen->canvas, points + i, count - i);
        if (drawn == 0)
            obc_hairline_vertex(pen->canvas, points[i]);
        i += drawn + (drawn == 0);
    }
}

static void stroke_round(const obc_pen *pen, const obc_point *points, uint32_t count)
{
#ifdef OBC_AVX2
    if (pen->canvas->uses_avx2 && count > 1) {
        obc_stroke_avx2(pen, points, count);
        return;
    }
#endif
    if (pen->width_px == 1) {
        stroke_hairline(pen, points, count);
        return;
    }
    bool was_in_reach = count > 0 && obc_box_holds(pen->reach, points[0]);
    for (uint32_t i = count > 1; i < count; i++) {
        const obc_point *const before = &points[i - (i > 0)];
        const bool is_in_reach = obc_box_holds(pen->reach, points[i]);
        if (was_in_reach && is_in_reach)
            obc_pen_capsule(pen, before, &points[i]);
        else if (!obc_pen_misses(pen, *before, points[i]))
            obc_pen_segment(pen, *before, points[i]);
        was_in_reach = is_in_reach;
    }
}

static void stroke_square(const obc_pen *pen, obc_point a, obc_point b)
{
    if (!obc_pen_clip(pen, &a, &b) || obc_point_equal(a, b))
        return;
    if (pen->width_px == 1)
        obc_hairline_segment(pen->canvas, a, b);
    else
        obc_pen_bar(pen, a, b, obc_pen_normal(pen, a, b));
}

void obc_stroke_line(const obc_pen *pen, const obc_path *line, obc_cap cap)
{
    uint32_t first = 0;
    uint32_t end = line->count;
    if (cap == OBC_CAP_BUTT && line->count > 1) {
        first += !(line->marks[0] & OBC_MARK_CUT);
        end -= !(line->marks[end - 1] & OBC_MARK_CUT);
        if (first > 0)
            stroke_square(pen, line->points[0], line->points[1]);
        if (end < line->count)
            stroke_square(pen, line->points[end - 1], line->points[end]);
    }
    stroke_round(pen, line->points + first, end - first);
}

void obc_stroke_rings(const obc_pen *hairline, const obc_path *rings)
{
    uint32_t ring_start = 0;
    uint32_t run_start = 0;
    for (uint32_t i = 0; i < rings->count; i++) {
        const bool is_cut = rings->marks[i] & OBC_MARK_CUT;
        const bool ends_ring = rings->marks[i] & OBC_MARK_RING_END || i + 1 == rings->count;
        if ((is_cut || ends_ring) && i > run_start)
            stroke_round(hairline, rings->points + run_start, i + 1 - run_start);
        if (ends_ring && !is_cut)
            stroke_round(hairline, (const obc_point[]){rings->points[i], rings->points[ring_start]},
                         2);
        run_start = is_cut || ends_ring ? i + 1 : run_start;
        ring_start = ends_ring ? i + 1 : ring_start;
    }
}
