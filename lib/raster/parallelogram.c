/* Fills a parallelogram, as every wide dash is. That needs only two slopes, and one span a row. */
#include "raster/fill.h"

static obc_point add(obc_point a, obc_point b)
{
    return (obc_point){a.x + b.x, a.y + b.y};
}

/* If a side points up, this moves `corner` to its other end and reverses it. */
static void point_down(obc_point *corner, obc_point *side)
{
    if (side->y < 0) {
        *corner = add(*corner, *side);
        *side = (obc_point){-side->x, -side->y};
    }
}

static int32_t masked_row(const obc_canvas *canvas, int32_t y_subpx)
{
    return obc_clamp(obc_first_centre(y_subpx), canvas->top_px, canvas->bottom_px);
}

void obc_fill_parallelogram(const obc_canvas *restrict canvas, obc_point corner, obc_point u,
                            obc_point v)
{
    point_down(&corner, &u);
    point_down(&corner, &v);
    int32_t row = masked_row(canvas, corner.y);
    const int32_t end_row = masked_row(canvas, corner.y + u.y + v.y);
    if (row >= end_row)
        return;

    /* One side runs along u and then v, and the other along v and then u. */
    const int64_t u_q16 = u.y > 0 ? obc_slope_q16(u.x, u.y) : 0;
    const int64_t v_q16 = v.y > 0 ? obc_slope_q16(v.x, v.y) : 0;
    const int32_t u_end_row = masked_row(canvas, corner.y + u.y);
    const int32_t v_end_row = masked_row(canvas, corner.y + v.y);
    obc_crossing first = obc_crossing_at(corner, u_q16, row);
    obc_crossing second = obc_crossing_at(corner, v_q16, row);
    for (; row < end_row; row++) {
        if (row == u_end_row)
            first = obc_crossing_at(add(corner, u), v_q16, row);
        if (row == v_end_row)
            second = obc_crossing_at(add(corner, v), u_q16, row);
        obc_canvas_span(canvas, row, obc_min(first.x_q16, second.x_q16) >> 16,
                        obc_max(first.x_q16, second.x_q16) >> 16);
        obc_crossing_step(&first);
        obc_crossing_step(&second);
    }
}
