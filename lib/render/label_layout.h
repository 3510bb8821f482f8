/* Where a label and its glyphs fall on the screen. */
#ifndef OBC_RENDER_LABEL_LAYOUT_H
#define OBC_RENDER_LABEL_LAYOUT_H

#include "raster/lettering.h"
#include "render/viewport.h"
#include "scene/label.h"

typedef struct {
    obc_point path_q8[OBC_MAX_LABEL_POINTS]; /* from left to right; or the text's centre alone */
    int32_t along_q8[OBC_MAX_LABEL_POINTS];
    uint32_t point_count;
    obc_point anchor_px; /* these two are for an upright label */
    obc_box text_box_px;
    int32_t unit_q16; /* pixels to a unit of the font */
    int32_t half_length_q8;
    int32_t reach_px; /* from the path */
    obc_box box_px;   /* right and bottom lie just outside */
} obc_label_layout;

/* Returns false if the label does not show in the frame. */
bool obc_label_lay_out(obc_label_layout *layout, const obc_label *label, const obc_style *style,
                       const obc_viewport *viewport, obc_scale scale);

bool obc_label_touches(const obc_label_layout *layout, obc_box box_px);

/* `pen` is from the text's centre, in units of the font. */
obc_glyph_place obc_label_place_glyph(const obc_label_layout *layout, obc_point pen,
                                      int32_t advance);

#endif
