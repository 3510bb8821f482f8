/* Draws the scene's labels over a frame. One that the frame's edge would cut is hidden, unless the
 * camera says otherwise. */
#ifndef OBC_RENDER_LABELS_H
#define OBC_RENDER_LABELS_H

#include "render/renderer.h"

typedef struct obc_label_options {
    const obc_box *obstacles_px; /* labels that touch these are hidden too */
    uint32_t obstacle_count;
    const obc_label_listener *listener; /* may be NULL */
    const obc_label_hindrance *routes;  /* NULL if there are none */
} obc_label_options;

/* Draws each label in its own place, on the brush's canvas. */
void obc_labels_draw(obc_renderer *renderer, const obc_label_options *options);

/* The rest are the steps of that. */
typedef struct {
    obc_renderer *renderer;
    const obc_label_options *options;
    int32_t aspect_q30;
    obc_box mask_px;
    const obc_style *style; /* these two are of the current label */
    obc_label_layout layout;
} obc_label_painter;

void obc_label_painter_init(obc_label_painter *painter, obc_renderer *renderer,
                            const obc_label_options *options);

/* Returns the ground whose labels may show, with a margin in the style's pixels. */
obc_region obc_labels_region(const obc_renderer *renderer, int32_t margin_px);

/* Reports the map's labels for this scale. Each is put in `renderer->labels.label`. */
void obc_labels_visit(obc_renderer *renderer, const obc_region *region,
                      void (*found)(void *context, const obc_label *label), void *context);

/* Returns the label's style, or NULL if the label is malformed or its category is hidden. */
const obc_style *obc_label_style(const obc_renderer *renderer, const obc_label *label);

/* Lays a label out, and returns whether the canvas shows any of it. Unless it is far outside the
 * frame, the layout then has its box either way. */
bool obc_label_prepare(obc_label_painter *painter, const obc_label *label);

/* Draws the label that has just been prepared. */
void obc_label_paint(obc_label_painter *painter, const obc_label *label);

#endif
