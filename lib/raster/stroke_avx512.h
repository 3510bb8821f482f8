/* Strokes, for a canvas that has `uses_avx512`. */
#ifndef OBC_RASTER_STROKE_AVX512_H
#define OBC_RASTER_STROKE_AVX512_H

#include "raster/pen.h"

#define OBC_MAX_AVX512_PEN_PX 15

/* Draws the pixels that obc_pen_segment would for each segment of a line of two or more points. */
void obc_stroke_avx512(const obc_pen *pen, const obc_point *points, uint32_t count);

#endif
