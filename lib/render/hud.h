/* The HUD is all that is fixed to the frame and not to the ground: the scale bar, the north arrow,
 * the pan arrows, the panels of text and the guidance. */
#ifndef OBC_RENDER_HUD_H
#define OBC_RENDER_HUD_H

#include "obc/ride.h"
#include "render/renderer.h"

#define OBC_HUD_PARTS 10

/* Gives the boxes that the HUD would cover, and returns how many there are. */
uint32_t obc_hud_measure(obc_renderer *renderer, const obc_overlay *overlay,
                         obc_box boxes_px[OBC_HUD_PARTS]);

/* Draws on the brush's canvas. */
void obc_hud_draw(obc_renderer *renderer, const obc_overlay *overlay);

#endif
