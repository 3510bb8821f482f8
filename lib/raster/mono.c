#include "raster/mono.h"

/* The result is from 0 to 255, by the weights of Rec. 601. */
static uint32_t lightness_of(obc_rgb565 color)
{
    const obc_rgb888 wide = obc_rgb888_from_565(color);
    return ((wide >> 16) * 77 + (wide >> 8 & 0xFFU) * 150 + (wide & 0xFFU) * 29) >> 8;
}

uint32_t obc_mono_solid(obc_rgb565 color, obc_rgb565 ground)
{
    return lightness_of(color) >= (lightness_of(ground) >= 128 ? 192U : 64U) ? UINT32_MAX : 0;
}

uint32_t obc_mono_tint(obc_rgb565 color)
{
    /* This is Bayer's order, in which the pixels of a 4 by 4 square turn black. */
    static const uint8_t order[16] = {0, 10, 2, 8, 5, 15, 7, 13, 1, 11, 3, 9, 4, 14, 6, 12};
    uint32_t shade = UINT32_MAX;
    for (uint32_t i = 0; i < (255 - lightness_of(color) + 8) / 16; i++)
        shade &= ~(0x11U << (order[i] / 4 * 8 + order[i] % 4));
    return shade;
}

static uint32_t mirrored(uint32_t byte)
{
    byte = byte << 4 | byte >> 4;
    byte = (byte & 0x33U) << 2 | (byte >> 2 & 0x33U);
    return (byte & 0x55U) << 1 | (byte >> 1 & 0x55U);
}

static void blend(uint8_t *at, uint32_t chosen, uint32_t ink)
{
    *at = (uint8_t)((*at & ~chosen) | (ink & chosen));
}

void obc_mono_span(const obc_surface *surface, uint32_t shade, int32_t row, int32_t from_px,
                   int32_t to_px)
{
    const uint32_t first = (uint32_t)(from_px - surface->left_px);
    const uint32_t last = (uint32_t)(to_px - 1 - surface->left_px);
    uint32_t ink = (shade >> row % 4 * 8 & 0xFFU) * 0x101U >> surface->left_px % 8 & 0xFFU;
    uint32_t head = 0xFFU << first % 8 & 0xFFU;
    uint32_t tail = 0xFFU >> (7 - last % 8);
    if (surface->format == OBC_PIXELS_MONO_MSB_FIRST) {
        ink = mirrored(ink);
        head = mirrored(head);
        tail = mirrored(tail);
    }
    uint8_t *bytes = surface->pixels + (size_t)(row - surface->top_px) * surface->stride_bytes;
    for (uint32_t at = first / 8; at < last / 8; at++, head = 0xFF)
        blend(bytes + at, head, ink);
    blend(bytes + last / 8, head & tail, ink);
}
