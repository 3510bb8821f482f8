/* The built-in font, of 5 by 8 dots. Text is UTF-8, and is shown as obc/text.h says. */
#ifndef OBC_RASTER_FONT_H
#define OBC_RASTER_FONT_H

#include "raster/canvas.h"

/* These are at a scale of 1, where a dot is a pixel. */
#define OBC_FONT_CAPITAL_PX 7
#define OBC_FONT_HEIGHT_PX 8

/* A scale may be up to 32. */
int32_t obc_font_width_px(const char *text, int32_t scale_q8);

/* Draws from the top left corner. Each dot is grown by `spread_px` all round, which makes a halo.
 */
void obc_font_draw(const obc_canvas *canvas, const char *text, obc_point corner_px,
                   int32_t scale_q8, int32_t spread_px);

#endif
