/* Draws the scene's labels over a frame. One that the frame's edge would cut is hidden. */
#ifndef OBC_RENDER_LABELS_H
#define OBC_RENDER_LABELS_H

#include "render/renderer.h"

typedef struct {
    const obc_box *obstacles_px; /* labels that touch these are hidden too */
    uint32_t obstacle_count;
    const obc_label_listener *listener; /* may be NULL */
} obc_label_options;

/* Draws on the brush's canvas. */
void obc_labels_draw(obc_renderer *renderer, const obc_label_options *options);

#endif
