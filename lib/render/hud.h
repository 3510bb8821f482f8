/* What is fixed to the frame rather than to the ground. */
#ifndef OBC_RENDER_HUD_H
#define OBC_RENDER_HUD_H

#include "render/overlay.h"

/* On the brush's canvas. */
void obc_hud_draw(obc_renderer *renderer, const obc_overlay *overlay);

#endif
