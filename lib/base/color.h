/* Styles hold RGB565; the panel shows RGB222; files and screens take 8 bits a channel. */
#ifndef OBC_BASE_COLOR_H
#define OBC_BASE_COLOR_H

#include <stdint.h>

#include "obc/base.h"

/* Its bits are 0b00RRGGBB. */
typedef uint8_t obc_rgb222;

/* Its bits are 0xRRGGBB. */
typedef uint32_t obc_rgb888;

/* Narrowing keeps each channel's top bits. */
static inline obc_rgb565 obc_rgb565_from_888(obc_rgb888 color)
{
    return (obc_rgb565)((color >> 8 & 0xF800U) | (color >> 5 & 0x07E0U) | (color >> 3 & 0x001FU));
}

static inline obc_rgb222 obc_rgb222_from_565(obc_rgb565 color)
{
    return (obc_rgb222)((color >> 10 & 0x30) | (color >> 7 & 0x0C) | (color >> 3 & 0x03));
}

/* Widening repeats a channel's bits, so that white stays white. */
static inline obc_rgb888 obc_rgb888_from_565(obc_rgb565 color)
{
    const uint32_t red = color >> 11;
    const uint32_t green = color >> 5 & 0x3FU;
    const uint32_t blue = color & 0x1FU;
    return (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 | blue << 3 | blue >> 2;
}

static inline obc_rgb888 obc_rgb888_from_222(obc_rgb222 color)
{
    return ((color & 0x30U) << 12 | (color & 0x0CU) << 6 | (color & 0x03U)) * 0x55U;
}

/* Returns a colour as it looks through a filter of another. White changes nothing. */
static inline obc_rgb565 obc_rgb565_multiply(obc_rgb565 color, obc_rgb565 filter)
{
    const uint32_t red = (color >> 11) * ((filter >> 11) + 1U) >> 5;
    const uint32_t green = (color >> 5 & 0x3FU) * ((filter >> 5 & 0x3FU) + 1U) >> 6;
    const uint32_t blue = (color & 0x1FU) * ((filter & 0x1FU) + 1U) >> 5;
    return (obc_rgb565)(red << 11 | green << 5 | blue);
}

/* Returns the colour that is `part` / 32 of the way from one to the other. */
static inline obc_rgb565 obc_rgb565_mix(obc_rgb565 from, obc_rgb565 to, uint32_t part)
{
    /* With green moved to the upper half of the word, one multiplication mixes all three
     * channels. */
    const uint32_t channels = 0x07E0F81FU;
    const uint32_t halves = 0x02008010U;
    const uint32_t mixed = (((from * 0x10001U & channels) * (32 - part) +
                             (to * 0x10001U & channels) * part + halves) >>
                            5) &
                           channels;
    return (obc_rgb565)(mixed | mixed >> 16);
}

#endif
