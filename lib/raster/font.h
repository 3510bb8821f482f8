/* Lines of text in the built-in font, which is Noto Sans Bold. obc/text.h says what it shows. */
#ifndef OBC_RASTER_FONT_H
#define OBC_RASTER_FONT_H

#include "raster/lettering.h"

/* These heights are in units of OBC_EM. */
#define OBC_FONT_CAPITAL 91
#define OBC_FONT_ASCENT 96   /* from a line's top to its baseline */
#define OBC_FONT_HIGHEST 136 /* no ink is further above the baseline, or further below it */
#define OBC_FONT_LOWEST 34

typedef struct {
    const char *text; /* UTF-8 */
    int32_t size_q8;  /* in pixels, up to 256 */
    int32_t room_px;  /* unless 0, wider text is cut and ends in an ellipsis */
} obc_text_line;

int32_t obc_font_width_px(obc_text_line line);

/* Returns whether the text starts with a character that the font has. */
bool obc_font_can_start(const char *text);

/* Returns a height in units of OBC_EM as whole pixels. */
static inline int32_t obc_font_px(obc_text_line line, int32_t units)
{
    return (line.size_q8 * units / OBC_EM + 128) >> 8;
}

/* `pen_px` is the left end of the baseline, within 2^20 of the frame. Changes the canvas's colour.
 */
void obc_font_draw(obc_lettering *sheet, obc_canvas *canvas, obc_text_line line, obc_point pen_px,
                   obc_lettering_colors colors);

#endif
