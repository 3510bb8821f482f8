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
    union {
        int16_t to_px; /* only while the window is laid out */
        uint16_t width_px;
    };
    uint16_t first_cell;
} obc_lettering_row;

typedef struct {
    obc_rgb565 ink;
    obc_rgb565 halo;
    int32_t halo_px; /* with none, the edges are still blended with the halo's colour */
} obc_lettering_colors;

typedef struct {
    /* The caller sets these five. The cells must hold 2 * halo_px + 1 rows of the widest window
     * with its halo and two more cells each. */
    obc_lettering_row *rows;
    int16_t *cells; /* each is its pixel's coverage less that of the one before */
    int32_t most_rows;
    int32_t most_cells;
    int32_t most_columns;

    obc_box area_px;   /* all that is to be painted; right and bottom lie just outside */
    obc_box window_px; /* the part of it that this round paints */
    obc_rgb565 ink;
    obc_rgb565 halo;
    int32_t halo_px;
    int32_t top_px; /* of `rows`, which reach a halo beyond the window */
    int32_t row_count;
} obc_lettering;

/* With this much memory, a label on the device's panel takes one window. */
typedef struct {
    obc_lettering_row rows[OBC_LETTERING_ROWS];
    int16_t cells[OBC_LETTERING_CELLS];
} obc_lettering_memory;

static inline obc_lettering obc_lettering_in(obc_lettering_memory *memory)
{
    return (obc_lettering){.rows = memory->rows,
                           .cells = memory->cells,
                           .most_rows = OBC_LETTERING_ROWS,
                           .most_cells = OBC_LETTERING_CELLS,
                           .most_columns = OBC_LETTERING_COLUMNS};
}

/* Returns the pixels that a glyph can touch. The right and bottom lie just outside. */
obc_box obc_glyph_box_px(const obc_outline *glyph, obc_glyph_place place);

/* Starts a text whose ink lies in this box. Then, for as long as obc_lettering_next finds another
 * window, add the glyphs and paint them. */
void obc_lettering_start(obc_lettering *lettering, const obc_canvas *canvas, obc_box ink_px,
                         obc_lettering_colors colors);

/* Moves to the next window, which is as large as fits the cells for glyphs with these boxes. */
bool obc_lettering_next(obc_lettering *lettering, const obc_box *glyph_boxes_px, uint32_t count);

void obc_lettering_add(obc_lettering *lettering, const obc_outline *glyph, obc_glyph_place place);

/* Leaves the canvas in another colour. */
void obc_lettering_paint(obc_lettering *lettering, obc_canvas *canvas);

/* Draws one glyph by itself. */
void obc_lettering_draw(obc_lettering *lettering, obc_canvas *canvas, const obc_outline *glyph,
                        obc_glyph_place place, obc_lettering_colors colors);

#endif
