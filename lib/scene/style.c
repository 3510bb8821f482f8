#include "scene/style.h"

#include "base/intmath.h"

#define REFERENCE_MPP 10.0F
enum { MAX_RAMP_PX = 12, MIN_DASH_PX = 4, MAX_DASH_PX = 12 };

void obc_style_init(obc_style *style, obc_kind kind, obc_rgb565 color)
{
    *style = (obc_style){.kind = kind, .color = color, .weight_q8 = 256, .priority = 3};
}

const uint8_t *obc_pattern_rows(obc_pattern pattern)
{
    static const uint8_t rows[OBC_PATTERN_COUNT][OBC_PATTERN_PX] = {
        [OBC_PATTERN_NONE] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF},
        [OBC_PATTERN_HATCH] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01},
        [OBC_PATTERN_BACK_HATCH] = {0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80},
        [OBC_PATTERN_CROSS_HATCH] = {0x01, 0x82, 0x44, 0x28, 0x10, 0x28, 0x44, 0x82},
        [OBC_PATTERN_DOTS] = {0x01, 0x00, 0x00, 0x00, 0x10, 0x00, 0x00, 0x00},
        [OBC_PATTERN_STIPPLE] = {0x11, 0x00, 0x44, 0x00, 0x11, 0x00, 0x44, 0x00},
        [OBC_PATTERN_CHECKER] = {0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA},
        [OBC_PATTERN_DASHES] = {0x07, 0x00, 0x00, 0x00, 0x70, 0x00, 0x00, 0x00},
    };
    return rows[pattern];
}

obc_scale obc_scale_at(float mpp)
{
    const int32_t log2_mpp_q16 = obc_log2_q16(mpp);
    const int32_t exponent_q16 = (obc_log2_q16(REFERENCE_MPP) - log2_mpp_q16) * 3 / 5;
    return (obc_scale){mpp, log2_mpp_q16, obc_exp2_q16(exponent_q16), 256};
}

static int32_t between_stops_q8(const obc_width_stop *stops, uint32_t count, obc_scale scale)
{
    uint32_t finer = 0;
    while (finer < count && stops[finer].mpp > scale.mpp)
        finer++;
    if (finer == 0 || finer == count)
        return stops[finer - (finer > 0)].px_q8;

    const obc_width_stop from = stops[finer - 1];
    const obc_width_stop to = stops[finer];
    const int32_t from_q16 = obc_log2_q16(from.mpp);
    const int32_t whole = obc_max(from_q16 - obc_log2_q16(to.mpp), 1);
    const int64_t part = from_q16 - scale.log2_mpp_q16;
    return from.px_q8 + (int32_t)((to.px_q8 - from.px_q8) * part / whole);
}

int32_t obc_style_width_px(const obc_style *style, obc_scale scale)
{
    if (style->stop_count > 0)
        return obc_clamp((between_stops_q8(style->stops, style->stop_count, scale) + 128) >> 8, 1,
                         OBC_MAX_LINE_PX);

    const uint64_t width_q24 = (uint64_t)style->weight_q8 * scale.ramp_q16;
    return obc_clamp((int32_t)((width_q24 + (1U << 23)) >> 24), 1, MAX_RAMP_PX);
}

int32_t obc_style_offset_q8(const obc_style *style, obc_scale scale)
{
    if (style->offset_stop_count == 0)
        return 0;
    const int32_t most_q8 = OBC_MAX_LINE_PX * 256;
    return obc_clamp(obc_scale_px(scale, between_stops_q8(style->stops + style->stop_count,
                                                          style->offset_stop_count, scale)),
                     -most_q8, most_q8);
}

int32_t obc_style_reach_px(const obc_style *style, obc_scale scale)
{
    const int32_t width_px = obc_style_width_px(style, scale);
    const int32_t length_px =
        style->has_arrows ? (int32_t)obc_style_rhythm(style, width_px).on_px : 0;
    /* At a bend an offset line stands up to twice as far off. */
    return obc_scale_px(scale, width_px + OBC_CASING_PX + length_px) / 2 + 1 +
           (int32_t)(obc_magnitude(obc_style_offset_q8(style, scale)) + 127) / 128;
}

obc_dash_rhythm obc_style_rhythm(const obc_style *style, int32_t width_px)
{
    if (style->dash_on_px > 0)
        return (obc_dash_rhythm){style->dash_on_px, style->dash_off_px};
    const uint32_t length_px = (uint32_t)obc_clamp(3 * width_px, MIN_DASH_PX, MAX_DASH_PX);
    return (obc_dash_rhythm){length_px, length_px};
}

bool obc_style_shows_color2(const obc_style *style, float mpp, bool is_finest_lod)
{
    if (!style->has_color2)
        return false;
    if (style->kind == OBC_LINE && style->is_dashed)
        return true;
    return style->color2_max_mpp > 0.0F ? mpp <= style->color2_max_mpp : is_finest_lod;
}
