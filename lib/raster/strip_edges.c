/* Adds any edge to a strip. */
#include "raster/clip.h"
#include "raster/edge.h"
#include "raster/strip.h"

static void add_edge(const obc_strip *restrict into, obc_point top, obc_point bottom)
{
    const int32_t first_row = obc_max(obc_first_centre(top.y), into->top_row);
    int32_t rows = obc_min(obc_first_centre(bottom.y), into->end_row) - first_row;
    if (rows <= 0)
        return;
    const uint32_t row_words = into->row_words;
    size_t *words = into->flips + (size_t)(first_row - into->top_row) * row_words;
    top.x -= into->left_px * OBC_SUBPX;
    bottom.x -= into->left_px * OBC_SUBPX;
    if (obc_max(top.x, bottom.x) <= 0) {
        for (; rows > 0; rows--, words += row_words)
            *words = ~*words;
        return;
    }
    obc_crossing crossing =
        obc_crossing_at(top, obc_slope_q16(bottom.x - top.x, bottom.y - top.y), first_row);
    for (; rows > 0; rows--, words += row_words) {
        const uint32_t column = (uint32_t)obc_clamp(crossing.x_q16 >> 16, 0, into->width_px);
        words[column / OBC_STRIP_WORD_BITS] ^= SIZE_MAX << column % OBC_STRIP_WORD_BITS;
        obc_crossing_step(&crossing);
    }
}

/* An edge to the left or right of the guard still decides what is inside, so it is moved onto the
 * guard's side instead of being dropped. */
static void add_far_edge(const obc_strip *into, obc_point top, obc_point bottom)
{
    const obc_box guard = into->canvas->guard;
    if (top.y < guard.min.y)
        top = obc_cut_at_y(top, bottom, guard.min.y);
    if (bottom.y > guard.max.y)
        bottom = obc_cut_at_y(top, bottom, guard.max.y);
    const obc_point near_top = {obc_clamp(top.x, guard.min.x, guard.max.x), top.y};
    const obc_point near_bottom = {obc_clamp(bottom.x, guard.min.x, guard.max.x), bottom.y};
    if (near_top.x == near_bottom.x) {
        add_edge(into, near_top, near_bottom);
        return;
    }
    const obc_point enters = obc_cut_at_x(top, bottom, near_top.x);
    const obc_point leaves = obc_cut_at_x(top, bottom, near_bottom.x);
    add_edge(into, near_top, enters);
    add_edge(into, enters, leaves);
    add_edge(into, leaves, near_bottom);
}

void obc_strip_add_edge(const obc_strip *into, obc_point a, obc_point b)
{
    const obc_box *guard = &into->canvas->guard;
    const obc_point top = b.y < a.y ? b : a;
    const obc_point bottom = b.y < a.y ? a : b;
    if (obc_box_holds(*guard, a) && obc_box_holds(*guard, b))
        add_edge(into, top, bottom);
    else
        add_far_edge(into, top, bottom);
}
