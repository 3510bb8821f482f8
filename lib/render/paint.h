/* Paints the store's records in paint order. */
#ifndef OBC_RENDER_PAINT_H
#define OBC_RENDER_PAINT_H

#include "render/renderer.h"

/* Paints only the records whose keys lie strictly between the two that are given. The layers of
 * render/ground.h are painted for the first of those keys too, since no walk finds them. */
void obc_paint_store(obc_renderer *renderer, obc_paint_key after, obc_paint_key before);

#endif
