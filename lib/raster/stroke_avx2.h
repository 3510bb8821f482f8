/* Strokes, for a canvas that has `uses_avx2`. */
#ifndef OBC_RASTER_STROKE_AVX2_H
#define OBC_RASTER_STROKE_AVX2_H

#include "raster/pen.h"

/* Draws the pixels that obc_pen_segment would for each segment of a line of two or more points. */
void obc_stroke_avx2(const obc_pen *pen, const obc_point *points, uint32_t count);

#endif
