/* A glyph as its distance from the outline, which draws sharply at any size and gives the halo. */
#ifndef OBC_GPU_DISTANCE_FIELD_H
#define OBC_GPU_DISTANCE_FIELD_H

#include "base/outline.h"

#define OBC_GL_FIELD_UNITS 4  /* of the font, to a texel */
#define OBC_GL_FIELD_SPREAD 6 /* texels from the outline to a value of 0 or 255 */

/* In texels from the pen, with y upwards, and right and top just outside. */
obc_box obc_gl_field_box(const obc_outline *glyph);

/* Writes the box's rows from the top, a value every `step_bytes`. The inside is above 127.5. */
void obc_gl_field_draw(const obc_outline *glyph, uint8_t *values, uint32_t step_bytes);

#endif
