/* Text for screens of your own, such as menus, in the font that the HUD has.
 *
 * Text is UTF-8, and is one line. The built-in font has only ASCII, so a Latin letter loses its
 * accent and any other character shows as a question mark. A later release may have a better font:
 * measure text instead of counting its letters. */
#ifndef OBC_TEXT_H
#define OBC_TEXT_H

#include "obc/surface.h"

OBC_BEGIN_C

#define OBC_MIN_TEXT_PX 8
#define OBC_MAX_TEXT_PX 256

typedef struct {
    /* The height from the top of a capital to the bottom of a "g", from OBC_MIN_TEXT_PX to
     * OBC_MAX_TEXT_PX. Multiples of 8 look best. */
    int32_t size_px;
    obc_rgb565 color;
} obc_text_style;

/* Gives 0 if the size is out of range. */
int32_t obc_text_width_px(const obc_text_style *style, const char *text);

/* Draws over what is there. `corner_px` is the text's top left corner in the frame, so the same
 * call serves each band or tile. */
obc_status obc_text_draw(const obc_surface *surface, const obc_text_style *style, const char *text,
                         obc_point corner_px);

OBC_END_C

#endif
