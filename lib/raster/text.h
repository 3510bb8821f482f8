/* What drawing text or a symbol on a caller's own screen needs. It is small enough for the stack,
 * so a line takes several windows of it. */
#ifndef OBC_RASTER_TEXT_H
#define OBC_RASTER_TEXT_H

#include "obc/text.h"
#include "raster/lettering.h"

typedef struct {
    bool is_in_reach; /* otherwise there is nothing to draw */
    obc_canvas canvas;
    obc_lettering sheet;
    obc_lettering_colors colors;
    obc_lettering_row rows[26];
    int16_t cells[624];
} obc_text_sheet;

obc_status obc_text_begin(obc_text_sheet *text, const obc_surface *surface,
                          const obc_text_style *style, obc_point corner_px);

#endif
