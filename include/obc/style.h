/* How a layer looks. Maps carry their styles; only a scene of your own needs these. */
#ifndef OBC_STYLE_H
#define OBC_STYLE_H

#include "obc/camera.h"

OBC_BEGIN_C

#define OBC_LOWEST_PRIORITY 4
#define OBC_STYLE_COLOR_COUNT 5

typedef enum { OBC_AREA, OBC_LINE, OBC_POINT } obc_kind;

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

typedef struct {
    float mpp;
    int16_t px_q8; /* up to 64 px; an offset is to the right of the line's direction */
} obc_width_stop;

typedef struct {
    /* A stop fixes a line's width or offset at one scale. The stops of the width come first, and
     * replace `weight_q8` if there are any. Those of the offset follow. Each set runs from coarse
     * to fine. */
    const obc_width_stop *stops;
    /* Casings and outlines show at this scale and finer; 0 means in the finest level. */
    float color2_max_mpp;
    obc_kind kind;
    __extension__ union {
        struct {
            obc_rgb565 color;
            /* This is the colour of an area's outline, of a solid line's casing, or of the base
             * under a dashed line. */
            obc_rgb565 color2;
            obc_rgb565 bridge_color; /* takes the place of `color2` on a bridge */
            obc_rgb565 label_color;
            obc_rgb565 halo_color;
        };
        obc_rgb565 colors[OBC_STYLE_COLOR_COUNT];
    };
    int16_t z;
    uint16_t weight_q8;   /* the width at 10 m/px; it grows as the map does, to 12 px */
    uint16_t label_px_q4; /* the font's size, up to 48 px; a text label has at least 8 */
    uint16_t icon;        /* a symbol of the scene */
    uint8_t icon_px;      /* its longer side; 0 if there is none */
    uint8_t stop_count;
    uint8_t offset_stop_count;
    uint8_t priority;   /* 1 is kept longest, OBC_LOWEST_PRIORITY is dropped first */
    uint8_t dash_on_px; /* 0 lets the rhythm follow the width */
    uint8_t dash_off_px;
    bool has_color2 : 1;
    bool has_bridge_color : 1;
    bool is_dashed : 1;
    bool has_arrows : 1; /* in place of its dashes */
    bool has_shield : 1; /* its labels are framed */
    bool is_label_only : 1;
    bool marks_no_data : 1; /* an area that also covers all that lies outside the scene's bounds */
    unsigned category : 5;  /* an obc_category */
    unsigned pattern : 5;   /* an obc_pattern */
} obc_style;

/* The style starts solid, with a weight of 1, z 0 and priority 3. Its other colours are black, so
 * a layer of labels needs at least a `halo_color`. */
void obc_style_init(obc_style *style, obc_kind kind, obc_rgb565 color);

/* An ink is the colour of something that is drawn over the map. A map brings its own inks, so that
 * they suit its style. */
typedef enum {
    OBC_INK_ROUTE,
    OBC_INK_CHEVRON,
    OBC_INK_SKIPPED,
    OBC_INK_DETOUR,
    OBC_INK_TRAIL,
    OBC_INK_WAYPOINT,
    OBC_INK_RIDER,
    OBC_INK_HUD,
    OBC_INK_HUD_BACKGROUND,
    OBC_INK_BULGE,
    OBC_INK_COUNT,
} obc_ink;

typedef struct {
    obc_rgb565 colors[OBC_INK_COUNT];
} obc_inks;

OBC_END_C

#endif
