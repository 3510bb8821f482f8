#include "host/codec/image.h"

#include <string.h>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/intmath.h"
#include "base/lanes.h"

void obc_image_resize(obc_image *image, uint32_t width_px, uint32_t height_px)
{
    *image = (obc_image){width_px, height_px,
                         g_realloc_n(image->rgb, (size_t)width_px * height_px + 2, 3)};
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

#ifdef OBC_AVX2
/* Widens rows of at least sixteen pixels of RGB222. The last sixteen may overlap those before. */
OBC_AVX2 static void widen_rgb222_avx2(const obc_image *image, const obc_surface *surface)
{
    /* A channel's two bits pick its value, whether they are the lowest of a nibble or the highest.
     */
    const __m128i levels =
        _mm_setr_epi8(0, 0x55, (char)0xAA, -1, 0x55, 0, 0, 0, (char)0xAA, 0, 0, 0, -1, 0, 0, 0);
    uint8_t sources[48];
    uint8_t channels[48];
    for (uint8_t i = 0; i < 48; i++) {
        sources[i] = i / 3;
        channels[i] = (uint8_t)(0x30 >> i % 3 * 2);
    }
    const size_t width = image->width_px;
    for (uint32_t row = 0; row < image->height_px; row++) {
        const uint8_t *from = surface->pixels + (size_t)row * surface->stride_bytes;
        uint8_t *to = obc_image_row(image, row);
        for (size_t done = 0; done < width; done += 16) {
            const size_t x = MIN(done, width - 16);
            const __m128i pixels = _mm_loadu_si128((const void *)(from + x));
#pragma GCC unroll 3
            for (size_t i = 0; i < 48; i += 16) {
                const __m128i bits =
                    _mm_shuffle_epi8(pixels, _mm_loadu_si128((void *)(sources + i))) &
                    _mm_loadu_si128((void *)(channels + i));
                _mm_storeu_si128((void *)(to + 3 * x + i),
                                 _mm_shuffle_epi8(levels, (bits | _mm_srli_epi16(bits, 4)) &
                                                              _mm_set1_epi8(0xF)));
            }
        }
    }
}
#endif

void obc_image_from_surface(obc_image *image, const obc_surface *surface)
{
    const bool is_rgb222 = surface->format == OBC_PIXELS_RGB222;
    obc_image_resize(image, (uint32_t)surface->width_px, (uint32_t)surface->height_px);
#ifdef OBC_AVX2
    if (is_rgb222 && image->width_px >= 16 && obc_has_avx2()) {
        widen_rgb222_avx2(image, surface);
        return;
    }
#endif
    uint32_t low[256];
    uint32_t high[256];
    for (uint32_t i = 0; i < 256; i++) {
        low[i] = in_memory_order(is_rgb222 ? obc_rgb888_from_222((obc_rgb222)i)
                                           : obc_rgb888_from_565((obc_rgb565)i));
        high[i] = in_memory_order(obc_rgb888_from_565((obc_rgb565)(i << 8)));
    }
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

typedef uint16_t pixel_vector __attribute__((vector_size(32)));
typedef uint32_t pair_vector __attribute__((vector_size(32)));
typedef uint8_t byte_vector __attribute__((vector_size(32)));

/* Averages one channel of each square of four pixels, after widening it to eight bits. */
#define CHANNEL(row, shift, bits) ((row) >> (shift) & ((1 << (bits)) - 1))
#define WIDE(row, shift, bits)                                                                     \
    (CHANNEL(row, shift, bits) << (8 - (bits)) | CHANNEL(row, shift, bits) >> (2 * (bits)-8))
#define SUMS(shift, bits) ((pair_vector)(WIDE(top, shift, bits) + WIDE(bottom, shift, bits)))
#define AVERAGE(shift, bits) (((SUMS(shift, bits) & 0xFFFF) + (SUMS(shift, bits) >> 16) + 2) >> 2)

/* The width is a multiple of eight. Four bytes after the row are spoiled. */
OBC_INLINE void halve_row(uint8_t *to, const uint8_t *from, size_t stride_bytes, size_t width)
{
    for (size_t x = 0; x < width; x += 8, to += 24, from += sizeof(pixel_vector)) {
        pixel_vector top;
        pixel_vector bottom;
        memcpy(&top, from, sizeof top);
        memcpy(&bottom, from + stride_bytes, sizeof bottom);
        const byte_vector words =
            (byte_vector)(AVERAGE(11, 5) | AVERAGE(5, 6) << 8 | AVERAGE(0, 5) << 16);
        const byte_vector packed = __builtin_shufflevector(
            words, words, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0, 16, 17, 18, 20, 21,
            22, 24, 25, 26, 28, 29, 30, 16, 16, 16, 16);
        memcpy(to, &packed, 16);
        memcpy(to + 12, (const uint8_t *)&packed + 16, 16);
    }
}

OBC_INLINE void halve_rows(const obc_image *image, const obc_surface *surface)
{
    for (uint32_t row = 0; row < image->height_px; row++)
        halve_row(obc_image_row(image, row),
                  surface->pixels + (size_t)2 * row * surface->stride_bytes, surface->stride_bytes,
                  image->width_px);
}

#ifdef OBC_AVX2
OBC_AVX2 static void halve_rows_avx2(const obc_image *image, const obc_surface *surface)
{
    halve_rows(image, surface);
}
#endif

void obc_image_from_doubled_surface(obc_image *image, const obc_surface *surface)
{
    const size_t width = (size_t)surface->width_px / 2;
    if (G_BYTE_ORDER != G_LITTLE_ENDIAN || width % 8 != 0) {
        obc_image_from_surface(image, surface);
        obc_image_shrink(image, 2);
        return;
    }
    obc_image_resize(image, (uint32_t)width, (uint32_t)surface->height_px / 2);
#ifdef OBC_AVX2
    if (obc_has_avx2()) {
        halve_rows_avx2(image, surface);
        return;
    }
#endif
    halve_rows(image, surface);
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
    return obc_frame_hash_rows(obc_frame_hash_start(image->width_px, image->height_px), image->rgb,
                               image->width_px, image->height_px);
}
