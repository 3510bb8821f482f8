/* The layers that are not made of stored features: contours, hill shading, and the ground beyond
 * the map's bounds. They take nothing from the frame's budget, since they are made as they are
 * painted. */
#ifndef OBC_RENDER_GROUND_H
#define OBC_RENDER_GROUND_H

#include "render/renderer.h"

/* Finds which of them the frame shows. */
void obc_ground_plan(obc_renderer *renderer);

static inline bool obc_ground_has(const obc_renderer *renderer, uint32_t layer)
{
    return renderer->ground_layers[layer / 32] >> layer % 32 & 1U;
}

/* The brush must be loaded for the layer and the pass. */
void obc_ground_paint(obc_renderer *renderer, uint32_t layer, obc_pass pass);

#endif
