/* Even-odd polygon fill, a strip at a time. Nothing is sorted, and a row may have any number of
 * crossings. */
#include "raster/fill.h"

#include "raster/fill_avx2.h"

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

/* An edge right of the strip is not needed: an unpaired crossing fills to the row's end. */
OBC_INLINE void add_any_edge(const obc_strip *into, const obc_point *top, const obc_point *bottom)
{
    if (bottom->y <= into->top_row * OBC_SUBPX || top->y >= into->end_row * OBC_SUBPX ||
        obc_min(top->x, bottom->x) >= (into->left_px + into->width_px) * OBC_SUBPX)
        return;
    obc_strip_add_edge(into, *top, *bottom);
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

void obc_fill_through(const obc_canvas *canvas, obc_fill_scratch *scratch, const obc_path *rings,
                      obc_stencil stencil)
{
    if (rings->count == 0)
        return;
#ifdef OBC_AVX2
    if (canvas->uses_avx2) {
        obc_fill_avx2(canvas, scratch, rings, stencil);
        return;
    }
#endif
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < rings->count; i++)
        box = obc_box_add(box, rings->points[i]);
    const obc_box whole_px = obc_centres_in(box);
    obc_strip rows;
    const int32_t end_row = obc_strip_start(&rows, canvas, scratch, box);
    obc_strip_fit(&rows, rings->count, stencil);
    while (obc_strip_next(&rows, end_row)) {
        if (rows.width_px >= 2047 ||
            !obc_box_covers((obc_box){{rows.left_px, rows.top_row},
                                      {rows.left_px + rows.width_px, rows.end_row}},
                            whole_px))
            add_rings(&rows, *rings, REACH_ANY);
        else if (rows.row_words == 1)
            add_rings(&rows, *rings, REACH_ONE_WORD);
        else
            add_rings(&rows, *rings, REACH_STRIP);
        obc_strip_paint(&rows, stencil);
    }
}
