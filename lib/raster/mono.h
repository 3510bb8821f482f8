/* Surfaces of one bit a pixel. A shade is four rows of eight pixels, a byte each with the leftmost
 * in its lowest bit, that repeat over the frame. */
#ifndef OBC_RASTER_MONO_H
#define OBC_RASTER_MONO_H

#include "raster/surface.h"

/* Black or white. Only colours near the ground's take its side, so that thin lines show. */
uint32_t obc_mono_solid(obc_rgb565 color, obc_rgb565 ground);

/* One of seventeen, as light as the colour. */
uint32_t obc_mono_tint(obc_rgb565 color);

/* Fills columns [from_px, to_px), which must be inside the surface and not empty. */
void obc_mono_span(const obc_surface *surface, uint32_t shade, int32_t row, int32_t from_px,
                   int32_t to_px);

#endif
