/* Draws a scene's sprites. */
#ifndef OBC_RENDER_SPRITES_H
#define OBC_RENDER_SPRITES_H

#include "render/renderer.h"
#include "scene/portrayal.h"

/* Gives the pixels that a sprite may cover, with the maximum just outside. Returns false if it is
 * hidden in this frame. */
bool obc_sprite_box_px(const obc_renderer *renderer, const obc_sprite *sprite, obc_box *box_px);

void obc_sprites_draw(obc_renderer *renderer);

#endif
