/* Text with smooth edges, on a halo. The edges are blended with the halo's colour and never with
 * the picture, so the surface is not read.
 *
 * All of a text's glyphs are added up before any is painted, so that joined letters have no seam
 * and no halo covers a neighbour. That is done in windows, as many as the text needs: each row of
 * one has cells only where glyphs are, which makes a slanted text as cheap as a level one. */
#ifndef OBC_RASTER_LETTERING_H
#define OBC_RASTER_LETTERING_H

#include "base/capacity.h"
#include "base/outline.h"
#include "raster/canvas.h"

#define OBC_LETTERING_ROWS 224
#define OBC_LETTERING_COLUMNS 256
#define OBC_MAX_HALO_PX 4

/* This says where a glyph goes. Its box must come out within the canvas's guard. */
typedef struct {
    obc_point pen_q8;   /* in pixels */
    obc_point unit_q16; /* the screen's step for one unit along the baseline */
} obc_glyph_place;

typedef struct {
    int16_t from_px;
    int16_t to_px;
    uint16_t first_cell;
} obc_lettering_row;

typedef struct {
    obc_box window_px; /* what this round paints; right and bottom lie just outside */
    int32_t halo_px;
    int32_t top_px; /* of `rows`, which reach a halo beyond the window */
    int32_t row_count;
    obc_lettering_row rows[OBC_LETTERING_ROWS];
    int16_t
        cells[OBC_LETTERING_CELLS]; /* each is its pixel's coverage less that of the one before */
} obc_lettering;

/* Returns the pixels that a glyph can touch. The right and bottom lie just outside. */
obc_box obc_glyph_box_px(const obc_outline *glyph, obc_glyph_place place);

/* Starts a window for glyphs with these boxes. It takes as much of the top left of `area_px` as
 * fits the cells, and `window_px` then says how much that is. */
void obc_lettering_begin(obc_lettering *lettering, obc_box area_px, int32_t halo_px,
                         const obc_box *glyph_boxes_px, uint32_t count);

void obc_lettering_add(obc_lettering *lettering, const obc_outline *glyph, obc_glyph_place place);

/* The window must be inside the mask. Changes the canvas's colour. */
void obc_lettering_paint(obc_lettering *lettering, obc_canvas *canvas, obc_rgb565 ink,
                         obc_rgb565 halo);

#endif
