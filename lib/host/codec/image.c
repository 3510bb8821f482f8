#include "host/codec/image.h"

#include <string.h>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/intmath.h"

void obc_image_resize(obc_image *image, uint32_t width_px, uint32_t height_px)
{
    *image =
        (obc_image){width_px, height_px, g_realloc_n(image->rgb, (size_t)width_px * height_px, 3)};
}

void obc_image_clear(obc_image *image)
{
    g_free(image->rgb);
    *image = (obc_image){0};
}

/* Arranges a colour in a word so that its red, green and blue bytes come first in memory. */
static uint32_t in_memory_order(obc_rgb888 color)
{
    return GUINT32_TO_BE(color << 8);
}

/* Stores each pixel as a word of four bytes, whose spare byte the next pixel overwrites. The last
 * pixel of a row has no next one, so it is stored separately. */
OBC_INLINE void widen_row(uint8_t *restrict to, const uint8_t *from, size_t width,
                          const uint32_t *low, const uint32_t *high)
{
#pragma GCC unroll 4
    for (size_t x = 0; x + 1 < width; x++) {
        const uint32_t word = high ? low[from[2 * x]] | high[from[2 * x + 1]] : low[from[x]];
        memcpy(to + 3 * x, &word, 4);
    }
    const size_t x = width - 1;
    memcpy(to + 3 * x, &(uint32_t){high ? low[from[2 * x]] | high[from[2 * x + 1]] : low[from[x]]},
           3);
}

static void widen_bits(uint8_t *to, const uint8_t *from, size_t width)
{
    for (size_t x = 0; x < width; x++)
        obc_rgb_store(to + 3 * x, from[x / 8] << x % 8 & 0x80 ? 0xFFFFFF : 0);
}

void obc_image_from_surface(obc_image *image, const obc_surface *surface)
{
    const bool is_rgb222 = surface->format == OBC_PIXELS_RGB222;
    uint32_t low[256];
    uint32_t high[256];
    for (uint32_t i = 0; i < 256; i++) {
        low[i] = in_memory_order(is_rgb222 ? obc_rgb888_from_222((obc_rgb222)i)
                                           : obc_rgb888_from_565((obc_rgb565)i));
        high[i] = in_memory_order(obc_rgb888_from_565((obc_rgb565)(i << 8)));
    }
    obc_image_resize(image, (uint32_t)surface->width_px, (uint32_t)surface->height_px);
    for (uint32_t row = 0; row < image->height_px; row++) {
        const uint8_t *from = surface->pixels + (size_t)row * surface->stride_bytes;
        if (surface->format == OBC_PIXELS_MONO_MSB_FIRST)
            widen_bits(obc_image_row(image, row), from, image->width_px);
        else if (is_rgb222)
            widen_row(obc_image_row(image, row), from, image->width_px, low, NULL);
        else
            widen_row(obc_image_row(image, row), from, image->width_px, low, high);
    }
}

/* Puts red, green and blue ten bits apart, so that four colours can be added at once. */
static uint32_t spread(obc_rgb565 color)
{
    const obc_rgb888 rgb = obc_rgb888_from_565(color);
    return rgb >> 16 | (rgb >> 8 & 0xFF) << 10 | (rgb & 0xFF) << 20;
}

void obc_image_from_doubled_surface(obc_image *image, const obc_surface *surface)
{
    uint32_t low[256];
    uint32_t high[256];
    for (uint32_t i = 0; i < 256; i++) {
        low[i] = spread((obc_rgb565)i);
        high[i] = spread((obc_rgb565)(i << 8));
    }
    obc_image_resize(image, (uint32_t)surface->width_px / 2, (uint32_t)surface->height_px / 2);
    uint8_t *to = image->rgb;
    for (size_t row = 0; row < image->height_px; row++) {
        const uint8_t *top = surface->pixels + 2 * row * surface->stride_bytes;
        const uint8_t *bottom = top + surface->stride_bytes;
        for (uint32_t left = image->width_px; left > 0; left--, top += 4, bottom += 4, to += 3) {
            const uint32_t sum = low[top[0]] + high[top[1]] + low[top[2]] + high[top[3]] +
                                 low[bottom[0]] + high[bottom[1]] + low[bottom[2]] +
                                 high[bottom[3]] + (2 | 2 << 10 | 2 << 20);
            to[0] = (uint8_t)(sum >> 2);
            to[1] = (uint8_t)(sum >> 12);
            to[2] = (uint8_t)(sum >> 22);
        }
    }
}

void obc_image_paste(obc_image *image, const obc_image *part, obc_point corner_px)
{
    const int32_t left = obc_max(corner_px.x, 0);
    const int32_t right = obc_min(corner_px.x + (int32_t)part->width_px, (int32_t)image->width_px);
    const int32_t end = obc_min(corner_px.y + (int32_t)part->height_px, (int32_t)image->height_px);
    for (int32_t row = obc_max(corner_px.y, 0); row < end && left < right; row++)
        memcpy(obc_image_row(image, (uint32_t)row) + 3 * (size_t)left,
               obc_image_row(part, (uint32_t)(row - corner_px.y)) +
                   3 * (size_t)(left - corner_px.x),
               3 * (size_t)(right - left));
}

void obc_image_to_surface(const obc_image *image, const obc_surface *surface)
{
    for (uint32_t row = 0; row < image->height_px; row++) {
        uint8_t *to = surface->pixels + (size_t)row * surface->stride_bytes;
        for (size_t x = 0; x < image->width_px; x++) {
            const obc_rgb565 color =
                obc_rgb565_from_888(obc_rgb_load(obc_image_row(image, row) + 3 * x));
            *to++ =
                surface->format == OBC_PIXELS_RGB222 ? obc_rgb222_from_565(color) : (uint8_t)color;
            if (surface->format != OBC_PIXELS_RGB222)
                *to++ = (uint8_t)(color >> 8);
        }
    }
}

void obc_image_shrink(obc_image *image, uint32_t factor)
{
    const uint32_t count = MAX(factor * factor, 1);
    uint8_t *to = image->rgb;
    for (uint32_t row = 0; row < image->height_px; row += factor) {
        for (size_t at = 0; at < (size_t)image->width_px / factor * 3; at++) {
            uint32_t sum = count / 2;
            for (uint32_t i = 0; i < count; i++)
                sum += obc_image_row(image,
                                     row + i / factor)[(at / 3 * factor + i % factor) * 3 + at % 3];
            *to++ = (uint8_t)(sum / count);
        }
    }
    image->width_px /= factor;
    image->height_px /= factor;
}

void obc_image_make_round(obc_image *band, uint32_t top_px, uint32_t height_px)
{
    const int64_t width = band->width_px;
    const int64_t height = height_px;
    for (uint32_t row = 0; row < band->height_px; row++) {
        const int64_t y = (2 * (int64_t)(top_px + row) + 1 - height) * width;
        for (int64_t column = 0; column < width; column++) {
            const int64_t x = (2 * column + 1 - width) * height;
            if (x * x + y * y > width * height * width * height)
                obc_rgb_store(obc_image_row(band, row) + 3 * column, 0);
        }
    }
}

uint64_t obc_image_hash(const obc_image *image)
{
    uint64_t hash = obc_frame_hash_start(image->width_px, image->height_px);
    for (uint32_t row = 0; row < image->height_px; row++)
        hash = obc_frame_hash_row(hash, obc_image_row(image, row), image->width_px);
    return hash;
}
