/* Text for screens of your own, such as menus, in the font that the HUD has: Noto Sans Bold.
 *
 * Text is UTF-8, and is one line. The font has Latin, with Vietnamese, and Greek and Cyrillic. An
 * accent may be part of its letter or follow it, as in the file names that macOS writes. Any other
 * character is a box that holds its code, so that names in other scripts still differ. All digits
 * are equally wide. A later release may have a better font, so measure text instead of counting its
 * letters. */
#ifndef OBC_TEXT_H
#define OBC_TEXT_H

#include "obc/surface.h"

OBC_BEGIN_C

#define OBC_MIN_TEXT_PX 8
#define OBC_MAX_TEXT_PX 256

typedef struct {
    /* The font's size, from OBC_MIN_TEXT_PX to OBC_MAX_TEXT_PX. It holds a capital and the tail of
     * a "g", with the baseline three quarters of the way down. Accents on capitals rise above it,
     * so set lines 1.25 times as far apart. Among small sizes, 11, 13, 18 and 22 are sharpest. */
    int32_t size_px;
    obc_rgb565 color;
    /* The colour that the text lies on. Its edges are blended with this; nothing is filled. */
    obc_rgb565 background;
    /* Unless this is 0, wider text is cut after a character and ends in an ellipsis. */
    int32_t max_width_px;
} obc_text_style;

/* Gives 0 if the size is out of range. */
int32_t obc_text_width_px(const obc_text_style *style, const char *text);

/* Draws over what is there. `corner_px` is the text's top left corner in the frame, so the same
 * call serves each band or tile. */
obc_status obc_text_draw(const obc_surface *surface, const obc_text_style *style, const char *text,
                         obc_point corner_px);

OBC_END_C

#endif
