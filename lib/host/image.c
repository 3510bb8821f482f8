#include "host/image.h"

#include "base/bytes.h"
#include "base/checksum.h"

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

void obc_image_from_surface(obc_image *image, const obc_surface *surface)
{
    const size_t width = (size_t)surface->width_px;
    obc_image_resize(image, (uint32_t)surface->width_px, (uint32_t)surface->height_px);
    for (uint32_t row = 0; row < image->height_px; row++) {
        const uint8_t *from = surface->pixels + (size_t)row * surface->stride_bytes;
        uint8_t *to = obc_image_row(image, row);
        if (surface->format == OBC_PIXELS_RGB222) {
            for (size_t x = 0; x < width; x++)
                obc_rgb_store(to + 3 * x, obc_rgb888_from_222(from[x]));
        } else {
            for (size_t x = 0; x < width; x++)
                obc_rgb_store(to + 3 * x, obc_rgb888_from_565(obc_load_u16(from + 2 * x)));
        }
    }
}

void obc_image_shrink(obc_image *image, uint32_t factor)
{
    const uint32_t count = factor * factor;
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

uint64_t obc_image_hash(const obc_image *image)
{
    uint64_t hash = obc_frame_hash_start(image->width_px, image->height_px);
    for (uint32_t row = 0; row < image->height_px; row++)
        hash = obc_frame_hash_row(hash, obc_image_row(image, row), image->width_px);
    return hash;
}
