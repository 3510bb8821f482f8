/* The labels of a scene that is not a map. Nobody has placed them beforehand, so each frame settles
 * their collisions, in the order of the scene's list. */
#ifndef OBC_RENDER_TEXT_LABELS_H
#define OBC_RENDER_TEXT_LABELS_H

#include "render/renderer.h"

/* Draws on the brush's canvas, and leaves out the labels that touch an obstacle. */
void obc_text_labels_draw(obc_renderer *renderer, const obc_box *obstacles_px,
                          uint32_t obstacle_count);

#endif
