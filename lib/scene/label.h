/* Names and icons. Whoever made the map has shaped the text and settled every collision, so a
 * renderer only hides labels: a frame then depends on its camera alone, and nothing jumps. */
#ifndef OBC_SCENE_LABEL_H
#define OBC_SCENE_LABEL_H

#include "base/outline.h"
#include "scene/style.h"

#define OBC_MAX_LABEL_POINTS 8
#define OBC_MAX_LABEL_GLYPHS 96
#define OBC_MAX_LABEL_EMS 32

/* A line of text is centred this far above its baseline, in units of OBC_EM. */
#define OBC_BASELINE_DROP 42

#define OBC_HALO_PX 1
#define OBC_SHIELD_PX 3 /* from the text to the outside of its frame */

/* The pen starts on the baseline at the text's left edge. It moves by the shift, sets the glyph,
 * and moves on by the glyph's advance. */
typedef struct {
    uint32_t symbol;
    int16_t shift_x;
    int16_t shift_y; /* upwards */
} obc_glyph_step;

/* A chart sets an upright text beside its point, on the colour of the ground there. */
typedef struct {
    obc_point shift_px; /* in the style's pixels, with y down */
    obc_rgb565 halo_color;
} obc_label_setting;

typedef struct {
    const obc_label_setting *setting; /* usually NULL */
    /* An upright label has one point. Otherwise the text follows the points, centred on their
     * middle. */
    obc_point points[OBC_MAX_LABEL_POINTS];
    uint32_t point_count;
    uint32_t text_id; /* means something to the source alone */
    uint16_t layer;
    uint16_t half_width; /* of the ink, about its centre, in units of OBC_EM */
    uint16_t half_height;
    uint8_t coarsest; /* the last scale code at which it is clear of all others, at any heading */
    bool is_pinned;   /* it would mislead anywhere else, as a contour's height does */
    uint32_t glyph_count; /* 0 for an icon alone */
    obc_glyph_step glyphs[OBC_MAX_LABEL_GLYPHS];
} obc_label;

static inline bool obc_label_is_well_formed(const obc_label *label, uint32_t layer_count)
{
    return label->layer < layer_count && label->point_count - 1 < OBC_MAX_LABEL_POINTS &&
           label->glyph_count <= OBC_MAX_LABEL_GLYPHS &&
           (label->half_width | label->half_height) < OBC_MAX_LABEL_EMS * OBC_EM / 2;
}

/* Scale codes are eighths of an octave, and code 64 is 1 m/px. */
#define OBC_SCALE_CODES_PER_OCTAVE 8
#define OBC_SCALE_CODE_OF_1_MPP 64

/* Returns the code for a scale, rounded towards the coarse side. */
static inline int32_t obc_scale_code(obc_scale scale)
{
    const int32_t code_q16 = 65536 / OBC_SCALE_CODES_PER_OCTAVE;
    return ((scale.log2_mpp_q16 + code_q16 - 1) >> 13) + OBC_SCALE_CODE_OF_1_MPP;
}

/* When the camera is nearer to a pole than a label is, the projection squeezes the ground under
 * that label from east to west. Labels are placed so that they stay clear of each other down to the
 * aspect that this returns, and are hidden beyond it. */
int32_t obc_label_least_aspect_q30(int32_t lat_udeg, float mpp);

typedef enum { OBC_SYMBOL_GLYPH, OBC_SYMBOL_ICON } obc_symbol_kind;

/* A run of an icon's pixels is a byte: its paint in the top two bits, and its length less one. */
typedef enum {
    OBC_PAINT_NOTHING,
    OBC_PAINT_COLOR, /* the layer's */
    OBC_PAINT_HALO,
    OBC_PAINT_OWN, /* an RGB565 follows, low byte first */
} obc_icon_paint;

#define OBC_MAX_ICON_PX 32

typedef struct obc_symbol {
    obc_symbol_kind kind;
    union {
        obc_outline glyph;
        struct {
            const uint8_t *runs; /* row by row from the top; none crosses into the next */
            uint32_t run_bytes;
            uint8_t width_px;
            uint8_t height_px;
        } icon;
    };
} obc_symbol;

/* Returns the box of an upright label's text, with its halo or shield, in pixels from its point
 * with y down. The text is centred on the point, or hangs under the icon. */
obc_box obc_label_text_box_px(const obc_style *style, uint32_t half_width, uint32_t half_height);

/* This box also holds the icon, if the style has one. */
obc_box obc_label_box_px(const obc_style *style, uint32_t half_width, uint32_t half_height);

#endif
