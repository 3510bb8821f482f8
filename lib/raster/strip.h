/* A strip is the step between a polygon's edges and its pixels. It has a bit for each pixel. In
 * each row that it crosses, an edge flips the bits from its column to the end of their word. */
#ifndef OBC_RASTER_STRIP_H
#define OBC_RASTER_STRIP_H

#include "raster/canvas.h"

#define OBC_STRIP_WORD_BITS ((uint32_t)(sizeof(size_t) * 8))

/* An area's pattern is eight rows of eight bits, with the lowest leftmost. They repeat over the
 * frame. */
typedef struct {
    const uint8_t *rows; /* NULL lets every pixel through */
    int32_t bit_px;      /* the side of one bit */
} obc_stencil;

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
    bool takes_vectors;
} obc_strip;

/* May widen the strip, where that makes it quicker to paint. */
void obc_strip_fit(obc_strip *rows, uint32_t point_count);

/* Paints the strip, and may change its bits. A row with an odd number of crossings is filled to its
 * end. */
void obc_strip_paint(const obc_strip *rows, obc_stencil stencil);

#endif
