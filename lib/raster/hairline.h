/* Lines one pixel wide.
 *
 * A pixel is lit when the line passes through the diamond inscribed in it. Any line then has no gap
 * and no doubled pixel, however it is divided into segments. Points must be inside the guard. */
#ifndef OBC_RASTER_HAIRLINE_H
#define OBC_RASTER_HAIRLINE_H

#include "raster/canvas.h"

/* Draws the pixels whose centre row or column the segment crosses. */
void obc_hairline_segment(const obc_canvas *canvas, obc_point a, obc_point b);

/* Returns whether a vertex is in the diamond of its pixel. */
static inline bool obc_is_in_diamond(obc_point vertex)
{
    const int32_t x = (vertex.x & (OBC_SUBPX - 1)) - OBC_SUBPX / 2;
    const int32_t y = (vertex.y & (OBC_SUBPX - 1)) - OBC_SUBPX / 2;
    return obc_magnitude(x) + obc_magnitude(y) <= OBC_SUBPX / 2;
}

/* Quickly draws the segments and vertices of a line, for as long as it stays inside the mask.
 * Returns how many vertices that was. */
uint32_t obc_hairline_run(const obc_canvas *canvas, const obc_point *points, uint32_t count);

/* Draws the pixel at a vertex, which the segments miss if the line turns or ends before it reaches
 * the pixel's centre. */
static inline void obc_hairline_vertex(const obc_canvas *canvas, obc_point vertex)
{
    if (obc_is_in_diamond(vertex))
        obc_canvas_pixel(canvas, vertex.x >> OBC_SUBPX_BITS, vertex.y >> OBC_SUBPX_BITS);
}

#endif
