/* What a mariner chooses about a nautical chart. A change never needs a new map. */
#ifndef OBC_CHART_H
#define OBC_CHART_H

#include "obc/base.h"

OBC_BEGIN_C

typedef enum { OBC_DEPTHS_IN_METRES, OBC_DEPTHS_IN_FEET, OBC_DEPTHS_IN_FATHOMS } obc_depth_unit;
typedef enum { OBC_PALETTE_DAY, OBC_PALETTE_DUSK, OBC_PALETTE_NIGHT } obc_palette;

typedef struct {
    /* Water is safe if all of its area is at least as deep as the safety contour. The other two
     * contours part each side into two shades, and never act beyond it. */
    float shallow_m;
    float safety_contour_m;
    float deep_m;
    float safety_depth_m; /* soundings down to this are dark */
    obc_depth_unit units; /* in which depths are written; the settings are always metres */
    obc_palette palette;
    bool has_two_shades;
    bool has_simplified_points; /* in place of the symbols of paper charts */
    bool has_plain_boundaries;
    bool shows_meta_objects; /* such as the quality of the survey */
    bool hides_text;         /* but not soundings */
} obc_chart_settings;

/* Start each obc_chart_settings from this, and never from zero, which would call all water safe. */
/* clang-format off */
#define OBC_USUAL_CHART_SETTINGS \
    {2.0F, 5.0F, 10.0F, 5.0F, OBC_DEPTHS_IN_METRES, OBC_PALETTE_DAY, false, false, false, false, false}
/* clang-format on */

OBC_END_C

#endif
