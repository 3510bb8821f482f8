/* How a layer looks. */
#ifndef OBC_SCENE_STYLE_H
#define OBC_SCENE_STYLE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/color.h"

#define OBC_MAX_LINE_PX 64
#define OBC_CASING_PX 2 /* a casing is this much wider than its line */
#define OBC_LOWEST_PRIORITY 4
#define OBC_MAX_LABEL_PX 48
#define OBC_MAX_PIXEL_RATIO 4
#define OBC_STYLE_COLOR_COUNT 5

/* The scales that a camera or a style may name, in metres per pixel. */
#define OBC_MIN_MPP 0.01F
#define OBC_MAX_MPP 1000000.0F

typedef enum { OBC_AREA, OBC_LINE, OBC_POINT } obc_kind;

/* What a viewer can switch off, as on a nautical chart. */
typedef enum {
    OBC_CATEGORY_STANDARD,
    OBC_CATEGORY_BASE,
    OBC_CATEGORY_OTHER,
    OBC_CATEGORY_SOUNDINGS,
    OBC_CATEGORY_COUNT,
} obc_category;

/* A patterned area covers only some pixels of each square of eight, which is fixed to the frame. */
typedef enum {
    OBC_PATTERN_NONE,
    OBC_PATTERN_HATCH,
    OBC_PATTERN_BACK_HATCH,
    OBC_PATTERN_CROSS_HATCH,
    OBC_PATTERN_DOTS,
    OBC_PATTERN_STIPPLE,
    OBC_PATTERN_CHECKER,
    OBC_PATTERN_DASHES,
    OBC_PATTERN_COUNT,
} obc_pattern;

#define OBC_PATTERN_PX 8

/* A byte for each row from the top, with the leftmost pixel in its lowest bit. */
const uint8_t *obc_pattern_rows(obc_pattern pattern);

typedef struct {
    float mpp;
    int16_t px_q8;
} obc_width_stop;

typedef struct {
    /* Those of the width, which then replace `weight_q8`, and after them those of the offset. Each
     * set runs from coarse to fine. */
    const obc_width_stop *stops;
    /* Casings and outlines show at this scale and finer; 0 means in the finest level. */
    float color2_max_mpp;
    obc_kind kind;
    union {
        struct {
            obc_rgb565 color;
            /* An area's outline, a solid line's casing, or the base under a dashed line. */
            obc_rgb565 color2;
            obc_rgb565 bridge_color; /* takes the place of `color2` on a bridge */
            obc_rgb565 label_color;
            obc_rgb565 halo_color;
        };
        obc_rgb565 colors[OBC_STYLE_COLOR_COUNT];
    };
    int16_t z;
    uint16_t weight_q8;   /* the width in pixels at 10 m/px */
    uint16_t label_px_q4; /* the font's size, up to OBC_MAX_LABEL_PX */
    uint16_t icon;        /* a symbol of the scene */
    uint8_t icon_px;      /* its longer side; 0 if there is none */
    uint8_t stop_count;
    uint8_t offset_stop_count;
    uint8_t priority;   /* 1 is kept longest, OBC_LOWEST_PRIORITY is dropped first */
    uint8_t dash_on_px; /* 0 lets the rhythm follow the width */
    uint8_t dash_off_px;
    bool has_color2 : 1;
    bool has_bridge_color : 1;
    bool dashed : 1;
    bool has_arrows : 1; /* in place of its dashes */
    bool has_shield : 1; /* its labels are framed */
    bool is_label_only : 1;
    unsigned category : 2; /* an obc_category */
    unsigned pattern : 3;  /* an obc_pattern */
} obc_style;

/* A solid style of weight 1, z 0 and priority 3. */
void obc_style_init(obc_style *style, obc_kind kind, obc_rgb565 color);

static inline bool obc_style_is_hidden(const obc_style *style, uint32_t hidden_categories)
{
    return hidden_categories >> style->category & 1U;
}

/* A scale, with what the width ramp needs to know of it. Its pixels are the style's, of which each
 * takes `ratio_q8` of a dense frame's. */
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

/* With a ratio of 1. */
obc_scale obc_scale_at(float mpp);

/* From the style's pixels to the frame's. */
static inline int32_t obc_scale_px(obc_scale scale, int32_t style_px)
{
    return (style_px * scale.ratio_q8 + 128) >> 8;
}

/* weight * (10 / mpp)^0.6, rounded and held to 1..12; or, between two stops, linear in log(mpp)
 * and held to 1..OBC_MAX_LINE_PX. */
int32_t obc_style_width_px(const obc_style *style, obc_scale scale);

/* How far to the right of its way a line is drawn, in the frame's pixels. */
int32_t obc_style_offset_q8(const obc_style *style, obc_scale scale);

/* How far a line's ink can be from its way, in the frame's pixels. */
int32_t obc_style_reach_px(const obc_style *style, obc_scale scale);

typedef struct {
    uint32_t on_px;
    uint32_t off_px;
} obc_dash_rhythm;

obc_dash_rhythm obc_style_rhythm(const obc_style *style, int32_t width_px);

bool obc_style_shows_color2(const obc_style *style, float mpp, bool is_finest_lod);

#endif
