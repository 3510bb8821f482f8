/* A strip is the step between a polygon's edges and its pixels. It has a bit for each pixel. In
 * each row that it crosses, an edge flips the bits from its column to the end of their word. */
#ifndef OBC_RASTER_STRIP_H
#define OBC_RASTER_STRIP_H

#include "base/capacity.h"
#include "raster/canvas.h"

#define OBC_STRIP_WORD_BITS ((uint32_t)(sizeof(size_t) * 8))

/* This has a bit for each pixel, for as many of a polygon's rows as fit. At least one row does. */
typedef struct {
    size_t flips[OBC_FILL_BYTES / sizeof(size_t)];
} obc_fill_scratch;

_Static_assert(OBC_FILL_BYTES * 8 > OBC_MAX_FRAME_SIDE_PX, "the widest row fits");

/* An area's pattern is eight rows of eight bits, with the lowest leftmost. They repeat over the
 * frame. */
typedef struct {
    const uint8_t *rows; /* NULL lets every pixel through */
    int32_t bit_px;      /* the side of one bit */
} obc_stencil;

/* Returns a bit for each of a word's pixels, which is set where the stencil has a hole. */
static inline size_t obc_stencil_word(obc_stencil stencil, int32_t left_px, int32_t row)
{
    const uint32_t holes = stencil.rows[(uint32_t)row / (uint32_t)stencil.bit_px % 8];
    if (stencil.bit_px == 1)
        return ((holes * 0x101U) >> (uint32_t)left_px % 8 & 0xFFU) * (SIZE_MAX / 0xFF);
    size_t word = 0;
    for (int32_t i = 0; i < (int32_t)OBC_STRIP_WORD_BITS; i++)
        word |= (size_t)(holes >> (left_px + i) / stencil.bit_px % 8 & 1U) << i;
    return word;
}

/* A strip holds some rows of the polygon's box, within the mask. Each row has one extra bit at its
 * end, where all the edges further right are put. */
typedef struct {
    const obc_canvas *canvas;
    size_t *flips;
    uint32_t row_words;
    int32_t left_px;
    int32_t width_px;
    int32_t top_row;
    int32_t end_row;
    bool is_grouped; /* it has been widened to be painted several pixels at a time */
} obc_strip;

/* Returns the pixels whose centres are in a box. The right and bottom lie just outside. */
static inline obc_box obc_centres_in(obc_box box_subpx)
{
    return (obc_box){{obc_first_centre(box_subpx.min.x), obc_first_centre(box_subpx.min.y)},
                     {obc_first_centre(box_subpx.max.x), obc_first_centre(box_subpx.max.y)}};
}

/* Prepares for a polygon with this box, and returns the row at which its last strip ends. */
static inline int32_t obc_strip_start(obc_strip *rows, const obc_canvas *canvas,
                                      obc_fill_scratch *scratch, obc_box box_subpx)
{
    const obc_box shown_px = obc_box_intersection(
        obc_centres_in(box_subpx),
        (obc_box){{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}});
    const int32_t width_px = obc_max(shown_px.max.x - shown_px.min.x, 0);
    *rows =
        (obc_strip){canvas,         scratch->flips, (uint32_t)width_px / OBC_STRIP_WORD_BITS + 1,
                    shown_px.min.x, width_px,       shown_px.min.y,
                    shown_px.min.y, false};
    return width_px > 0 ? shown_px.max.y : shown_px.min.y;
}

/* Widens the strips to a multiple of a power of two, and returns false if the mask has no room. */
static inline bool obc_strip_widen(obc_strip *rows, int32_t group_px)
{
    const int32_t width_px = (rows->width_px + group_px - 1) & -group_px;
    if (width_px > rows->canvas->right_px - rows->canvas->left_px)
        return false;
    rows->left_px = obc_min(rows->left_px, rows->canvas->right_px - width_px);
    rows->width_px = width_px;
    rows->row_words = (uint32_t)width_px / OBC_STRIP_WORD_BITS + 1;
    return true;
}

/* Moves down to the next strip, and clears it. Returns false after the last. */
static inline bool obc_strip_next(obc_strip *rows, int32_t end_row)
{
    if (rows->end_row >= end_row)
        return false;
    const uint32_t most_words = OBC_FILL_BYTES / sizeof(size_t);
    rows->top_row = rows->end_row;
    rows->end_row = (uint32_t)(end_row - rows->top_row) * rows->row_words <= most_words
                        ? end_row
                        : rows->top_row + (int32_t)(most_words / rows->row_words);
    __builtin_memset(rows->flips, 0,
                     (size_t)(rows->end_row - rows->top_row) * rows->row_words * sizeof(size_t));
    return true;
}

/* The edge may be anywhere, but must share a row with the strip. */
void obc_strip_add_edge(const obc_strip *into, obc_point a, obc_point b);

/* May widen the strip, where that makes it quicker to paint. */
void obc_strip_fit(obc_strip *rows, uint32_t point_count, obc_stencil stencil);

/* Paints the strip, and may change its bits. A row with an odd number of crossings is filled to its
 * end. */
void obc_strip_paint(const obc_strip *rows, obc_stencil stencil);

#endif
