/* The parts of the HUD that guide a rider. */
#ifndef OBC_RENDER_HUD_GUIDANCE_H
#define OBC_RENDER_HUD_GUIDANCE_H

#include "render/hud_layout.h"

/* Draws the next turn at the top and the strip at the bottom, and narrows the layout's rows to
 * those between them. */
void obc_hud_draw_guidance(obc_hud *work, const obc_overlay *overlay);

#endif
