/* The steps of a fill, for a canvas that has `uses_avx512`. Each has the effect of its plain twin.
 */
#ifndef OBC_RASTER_FILL_AVX512_H
#define OBC_RASTER_FILL_AVX512_H

#include "raster/strip.h"

void obc_fill_avx512(const obc_canvas *canvas, obc_fill_scratch *scratch, const obc_path *rings,
                     obc_stencil stencil);

#endif
