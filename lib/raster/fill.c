/* Even-odd polygon fill, a strip at a time. Nothing is sorted, and a row may have any number of
 * crossings. */
#include "raster/fill.h"

#include "raster/clip.h"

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

/* This is a faster way to add an edge that lies within a strip of less than 2,047 columns. */
OBC_INLINE void add_inner_edge(const obc_strip *into, const obc_point *top, const obc_point *bottom,
                               uint32_t row_words)
{
    const int32_t first_row = obc_first_centre(top->y);
    const int32_t end_row = obc_first_centre(bottom->y);
    if (first_row == end_row)
        return;
    const int32_t slope_q16 = (bottom->x - top->x) * 65536 / (bottom->y - top->y);
    uint32_t x_q16 =
        (uint32_t)((top->x - into->left_px * OBC_SUBPX) * (65536 / OBC_SUBPX) + 0x7FFF +
                   (slope_q16 * (obc_centre_subpx(first_row) - top->y) >> OBC_SUBPX_BITS));
    size_t *words = into->flips + (size_t)(first_row - into->top_row) * row_words;
    const size_t *const end = into->flips + (size_t)(end_row - into->top_row) * row_words;
    do {
        const uint32_t column = x_q16 >> 16;
        words[row_words == 1 ? 0 : column / OBC_STRIP_WORD_BITS] ^= SIZE_MAX
                                                                    << column % OBC_STRIP_WORD_BITS;
        words += row_words;
        x_q16 += (uint32_t)slope_q16;
    } while (words != end);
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

/* An edge right of the strip is not needed: an unpaired crossing fills to the row's end. */
OBC_INLINE void add_any_edge(const obc_strip *into, const obc_point *top, const obc_point *bottom)
{
    const obc_box *guard = &into->canvas->guard;
    if (bottom->y <= into->top_row * OBC_SUBPX || top->y >= into->end_row * OBC_SUBPX ||
        obc_min(top->x, bottom->x) >= (into->left_px + into->width_px) * OBC_SUBPX)
        return;
    if (obc_box_holds(*guard, *top) && obc_box_holds(*guard, *bottom))
        add_edge(into, *top, *bottom);
    else
        add_far_edge(into, *top, *bottom);
}

typedef enum { REACH_ONE_WORD, REACH_STRIP, REACH_ANY } reach;

OBC_INLINE void add_rings(const obc_strip *restrict into, obc_path rings, reach extent)
{
    const obc_point *ring_start = rings.points;
    const obc_point *const last = rings.points + rings.count - 1;
    const uint8_t *marks = rings.marks;
    for (const obc_point *at = rings.points; at <= last; at++, marks++) {
        const obc_point *next = at + 1;
        if (at == last || *marks & OBC_MARK_RING_END) {
            next = ring_start;
            ring_start = at + 1;
        }
        const ptrdiff_t swap = (next - at) & -(ptrdiff_t)(next->y < at->y);
        if (extent == REACH_ANY)
            add_any_edge(into, at + swap, next - swap);
        else
            add_inner_edge(into, at + swap, next - swap,
                           extent == REACH_ONE_WORD ? 1 : into->row_words);
    }
}

void obc_fill_through(const obc_canvas *canvas, obc_fill_scratch *scratch, obc_path rings,
                      obc_stencil stencil)
{
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < rings.count; i++)
        box = obc_box_add(box, rings.points[i]);
    if (rings.count == 0)
        return;
    const obc_box whole_px = {{obc_first_centre(box.min.x), obc_first_centre(box.min.y)},
                              {obc_first_centre(box.max.x), obc_first_centre(box.max.y)}};
    const obc_box shown_px =
        obc_box_intersection(whole_px, (obc_box){{canvas->left_px, canvas->top_px},
                                                 {canvas->right_px, canvas->bottom_px}});
    if (shown_px.min.x >= shown_px.max.x || shown_px.min.y >= shown_px.max.y)
        return;
    obc_strip rows = {.canvas = canvas,
                      .flips = scratch->flips,
                      .left_px = shown_px.min.x,
                      .width_px = shown_px.max.x - shown_px.min.x,
                      .end_row = shown_px.min.y};
    obc_strip_fit(&rows, rings.count);
    const int32_t most_rows =
        (int32_t)((uint32_t)(sizeof scratch->flips / sizeof(size_t)) / rows.row_words);
    while (rows.end_row < shown_px.max.y) {
        rows.top_row = rows.end_row;
        rows.end_row = obc_min(rows.top_row + most_rows, shown_px.max.y);
        __builtin_memset(rows.flips, 0,
                         (size_t)(rows.end_row - rows.top_row) * rows.row_words * sizeof(size_t));
        if (rows.width_px >= 2047 ||
            !obc_box_covers((obc_box){{rows.left_px, rows.top_row},
                                      {rows.left_px + rows.width_px, rows.end_row}},
                            whole_px))
            add_rings(&rows, rings, REACH_ANY);
        else if (rows.row_words == 1)
            add_rings(&rows, rings, REACH_ONE_WORD);
        else
            add_rings(&rows, rings, REACH_STRIP);
        obc_strip_paint(&rows, stencil);
    }
}
