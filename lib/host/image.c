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

uint64_t obc_image_hash(const obc_image *image)
{
    uint64_t hash = obc_frame_hash_start(image->width_px, image->height_px);
    for (uint32_t row = 0; row < image->height_px; row++)
        hash = obc_frame_hash_row(hash, obc_image_row(image, row), image->width_px);
    return hash;
}
