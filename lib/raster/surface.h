/* What the rasteriser needs to know of a surface. */
#ifndef OBC_RASTER_SURFACE_H
#define OBC_RASTER_SURFACE_H

#include "base/color.h"
#include "obc/surface.h"

/* Returns 0 for a format in which a pixel has no byte of its own. */
uint32_t obc_pixel_bytes(obc_pixel_format format);

static inline bool obc_is_mono(obc_pixel_format format)
{
    return format == OBC_PIXELS_MONO_MSB_FIRST || format == OBC_PIXELS_MONO_LSB_FIRST;
}

bool obc_surface_is_valid(const obc_surface *surface);

/* Reads one pixel from a row of any format but spans. */
obc_rgb888 obc_pixel_color(obc_pixel_format format, const uint8_t *row, uint32_t x);

#endif
