/* Lines one pixel wide.
 *
 * A pixel is lit when the line passes through the diamond inscribed in it. Any line then has no gap
 * and no doubled pixel, however it is divided into segments. Points must be inside the guard. */
#ifndef OBC_RASTER_HAIRLINE_H
#define OBC_RASTER_HAIRLINE_H

#include "raster/canvas.h"

/* The pixels whose centre row or column the segment crosses. */
void obc_hairline_segment(const obc_canvas *canvas, obc_point a, obc_point b);

/* The pixel that a line enters and turns or ends in before it reaches the centre. */
static inline void obc_hairline_vertex(const obc_canvas *canvas, obc_point vertex)
{
    const int32_t x = (vertex.x & (OBC_SUBPX - 1)) - OBC_SUBPX / 2;
    const int32_t y = (vertex.y & (OBC_SUBPX - 1)) - OBC_SUBPX / 2;
    if (obc_magnitude(x) + obc_magnitude(y) <= OBC_SUBPX / 2)
        obc_canvas_pixel(canvas, vertex.x >> OBC_SUBPX_BITS, vertex.y >> OBC_SUBPX_BITS);
}

#endif
