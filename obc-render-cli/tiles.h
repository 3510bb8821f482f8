/* Draws a pyramid of web tiles on all threads. */
#ifndef OBC_RENDER_CLI_TILES_H
#define OBC_RENDER_CLI_TILES_H

#include "painter.h"

/* `look` has what all tiles share, such as their theme and scale. */
bool tiles_draw(paint_source source, const obc_frame_spec *look, GError **error);

#endif
