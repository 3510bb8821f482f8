#include "raster/surface.h"

#include <stddef.h>

#include "base/bytes.h"

uint32_t obc_pixel_bytes(obc_pixel_format format)
{
    switch (format) {
    case OBC_PIXELS_RGB222:
        return 1;
    case OBC_PIXELS_RGB565_LE:
    case OBC_PIXELS_RGB565_BE:
        return 2;
    default:
        return 0;
    }
}

uint32_t obc_row_bytes(obc_pixel_format format, int32_t width_px)
{
    return obc_is_mono(format) ? ((uint32_t)width_px + 7) / 8
                               : (uint32_t)width_px * obc_pixel_bytes(format);
}

void obc_surface_init(obc_surface *surface, obc_pixel_format format, void *pixels, int32_t width_px,
                      int32_t height_px)
{
    *surface = (obc_surface){
        .format = format,
        .pixels = pixels,
        .stride_bytes = obc_row_bytes(format, width_px),
        .width_px = width_px,
        .height_px = height_px,
    };
}

void obc_surface_init_spans(obc_surface *surface, obc_span_fn span, void *context, int32_t width_px,
                            int32_t height_px)
{
    obc_surface_init(surface, OBC_PIXELS_SPANS, NULL, width_px, height_px);
    surface->span = span;
    surface->span_context = context;
}

static bool is_within(int32_t value_px, int32_t least_px)
{
    return value_px >= least_px && value_px <= OBC_MAX_FRAME_SIDE_PX;
}

bool obc_surface_is_valid(const obc_surface *surface)
{
    if (!surface || !is_within(surface->left_px, 0) || !is_within(surface->top_px, 0) ||
        !is_within(surface->width_px, 1) || !is_within(surface->height_px, 1))
        return false;
    if (surface->format == OBC_PIXELS_SPANS)
        return surface->span != NULL;

    const uint32_t row_bytes = obc_row_bytes(surface->format, surface->width_px);
    return surface->pixels && row_bytes > 0 && surface->stride_bytes >= row_bytes &&
           surface->stride_bytes <= INT32_MAX;
}

obc_rgb888 obc_pixel_color(obc_pixel_format format, const uint8_t *row, uint32_t x)
{
    if (obc_is_mono(format)) {
        const uint32_t bit = format == OBC_PIXELS_MONO_MSB_FIRST ? 7 - x % 8 : x % 8;
        return row[x / 8] >> bit & 1 ? 0xFFFFFF : 0;
    }
    if (format == OBC_PIXELS_RGB222)
        return obc_rgb888_from_222(row[x]);
    const uint16_t color = obc_load_u16(row + (size_t)2 * x);
    return obc_rgb888_from_565(format == OBC_PIXELS_RGB565_LE ? color : __builtin_bswap16(color));
}
