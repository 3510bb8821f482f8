/* What is fixed to the frame rather than to the ground. */
#ifndef OBC_RENDER_HUD_H
#define OBC_RENDER_HUD_H

#include "obc/ride.h"
#include "render/renderer.h"

#define OBC_HUD_PARTS 8

/* Gives the boxes that it would cover, and returns how many. */
uint32_t obc_hud_measure(obc_renderer *renderer, const obc_overlay *overlay,
                         obc_box boxes_px[OBC_HUD_PARTS]);

/* On the brush's canvas. */
void obc_hud_draw(obc_renderer *renderer, const obc_overlay *overlay);

#endif
