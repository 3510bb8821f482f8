/* Draws the scene's labels beside a route instead of on it. */
#ifndef OBC_RENDER_LABELS_BESIDE_H
#define OBC_RENDER_LABELS_BESIDE_H

#include "render/labels.h"

/* This is obc_labels_draw for options that have routes. */
void obc_labels_draw_beside(obc_renderer *renderer, const obc_label_options *options);

#endif
