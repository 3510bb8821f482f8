/* A small ASCII font, for the HUD and for screens that have no map. */
#ifndef OBC_RASTER_TEXT_H
#define OBC_RASTER_TEXT_H

#include "raster/canvas.h"

/* At scale 1. A descender reaches one row further. */
#define OBC_TEXT_HEIGHT_PX 7

int32_t obc_text_width_px(const char *text, int32_t scale);

/* From the top left corner. A byte that is not printable ASCII shows as a question mark. */
void obc_text_draw_q8(const obc_canvas *canvas, const char *text, obc_point corner_px,
                      int32_t scale_q8);

static inline void obc_text_draw(const obc_canvas *canvas, const char *text, obc_point corner_px,
                                 int32_t scale)
{
    obc_text_draw_q8(canvas, text, corner_px, scale * 256);
}

#endif
