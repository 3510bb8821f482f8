/* Works out a style's widths and rhythms at a given scale. */
#ifndef OBC_SCENE_STYLE_H
#define OBC_SCENE_STYLE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/color.h"
#include "obc/style.h"

#define OBC_MAX_LINE_PX 64
#define OBC_CASING_PX 2 /* a casing is this much wider than its line */
#define OBC_MAX_LABEL_PX 48

#define OBC_PATTERN_PX 8

/* Returns a byte for each row from the top, with the leftmost pixel in its lowest bit. */
const uint8_t *obc_pattern_rows(obc_pattern pattern);

static inline bool obc_style_is_hidden(const obc_style *style, uint32_t hidden_categories)
{
    return hidden_categories >> style->category & 1U;
}

static inline bool obc_style_marks_no_data(const obc_style *style)
{
    return style->marks_no_data && style->kind == OBC_AREA;
}

/* A scale, with the values that line widths are worked out from. Its pixels are those that the
 * style speaks of. On a dense screen, each of them is `ratio_q8` of the frame's pixels. */
typedef struct {
    float mpp;
    int32_t log2_mpp_q16;
    uint32_t ramp_q16;
    int32_t ratio_q8;
} obc_scale;

static inline bool obc_mpp_is_valid(float mpp)
{
    return mpp >= OBC_MIN_MPP && mpp <= OBC_MAX_MPP;
}

/* Returns a scale with a pixel ratio of 1. */
obc_scale obc_scale_at(float mpp);

/* Converts a length from the style's pixels to the frame's. */
static inline int32_t obc_scale_px(obc_scale scale, int32_t style_px)
{
    return (style_px * scale.ratio_q8 + 128) >> 8;
}

/* A line's width is weight * (10 / mpp)^0.6, rounded and kept from 1 to 12. If the style has stops,
 * it is instead linear in log(mpp) between two of them, and kept from 1 to OBC_MAX_LINE_PX. */
int32_t obc_style_width_px(const obc_style *style, obc_scale scale);

/* Returns how far to the right of its way a line is drawn, in the frame's pixels. */
int32_t obc_style_offset_q8(const obc_style *style, obc_scale scale);

/* Returns how far a line's ink can be from its way, in the frame's pixels. */
int32_t obc_style_reach_px(const obc_style *style, obc_scale scale);

typedef struct {
    uint32_t on_px;
    uint32_t off_px;
} obc_dash_rhythm;

obc_dash_rhythm obc_style_rhythm(const obc_style *style, int32_t width_px);

bool obc_style_shows_color2(const obc_style *style, float mpp, bool is_finest_lod);

#endif
