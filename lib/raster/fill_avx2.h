/* Polygons, for a canvas that has `uses_avx2`. */
#ifndef OBC_RASTER_FILL_AVX2_H
#define OBC_RASTER_FILL_AVX2_H

#include "raster/strip.h"

/* Draws the pixels that obc_fill_through would, for a path that is not empty. */
void obc_fill_avx2(const obc_canvas *canvas, obc_fill_scratch *scratch, const obc_path *rings,
                   obc_stencil stencil);

#endif
