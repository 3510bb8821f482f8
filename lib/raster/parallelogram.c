/* The convex fast path under every wide stroke: two slopes, three runs of rows, no sorting. */
#include "raster/fill.h"

static obc_point add(obc_point a, obc_point b)
{
    return (obc_point){a.x + b.x, a.y + b.y};
}

/* Moves `corner` along a side that points up, and turns the side round. */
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

void obc_fill_parallelogram(const obc_canvas *canvas, obc_point corner, obc_point u, obc_point v)
{
    point_down(&corner, &u);
    point_down(&corner, &v);
    const obc_point low = u.y <= v.y ? u : v;
    const obc_point tall = u.y <= v.y ? v : u;
    const obc_point starts[3][2] = {
        {corner, corner},
        {add(corner, low), corner},
        {add(corner, low), add(corner, tall)},
    };
    const int32_t rows[4] = {
        masked_row(canvas, corner.y),
        masked_row(canvas, corner.y + low.y),
        masked_row(canvas, corner.y + tall.y),
        masked_row(canvas, corner.y + low.y + tall.y),
    };
    if (rows[0] >= rows[3])
        return;

    const int64_t low_q16 = low.y > 0 ? obc_slope_q16(low.x, low.y) : 0;
    const int64_t tall_q16 = tall.y > 0 ? obc_slope_q16(tall.x, tall.y) : 0;
    for (uint32_t i = 0; i < 3; i++) {
        if (rows[i] == rows[i + 1])
            continue;
        obc_crossing a = obc_crossing_at(starts[i][0], i == 0 ? low_q16 : tall_q16, rows[i]);
        obc_crossing b = obc_crossing_at(starts[i][1], i == 2 ? low_q16 : tall_q16, rows[i]);
        obc_fill_between(canvas, rows[i], rows[i + 1], &a, &b);
    }
}
