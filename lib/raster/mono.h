/* Surfaces of one bit a pixel. A shade is four rows of eight pixels, a byte each with the leftmost
 * in its lowest bit, that repeat over the frame. */
#ifndef OBC_RASTER_MONO_H
#define OBC_RASTER_MONO_H

#include "raster/surface.h"

/* Returns plain black or white. A colour becomes the background's own only if it is close to it, so
 * that thin lines show. */
uint32_t obc_mono_solid(obc_rgb565 color, obc_rgb565 ground);

/* Returns the one of seventeen patterns that is as light as the colour. */
uint32_t obc_mono_tint(obc_rgb565 color);

/* Fills columns [from_px, to_px), which must be inside the surface and not empty. */
void obc_mono_span(const obc_surface *surface, uint32_t shade, int32_t row, int32_t from_px,
                   int32_t to_px);

#endif
