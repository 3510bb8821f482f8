/* Stores a glyph as each texel's distance from its outline. That draws sharply at any size, and
 * gives the halo too. */
#ifndef OBC_GPU_DISTANCE_FIELD_H
#define OBC_GPU_DISTANCE_FIELD_H

#include "base/outline.h"

#define OBC_GL_FIELD_UNITS 4  /* the font's units in one texel */
#define OBC_GL_FIELD_SPREAD 6 /* texels from the outline to a value of 0 or 255 */

/* Returns the field's box in texels from the pen, with y upwards. Its right and top are
 * exclusive. */
obc_box obc_gl_field_box(const obc_outline *glyph);

/* Writes the box's rows from the top. Values above 127.5 are inside the glyph. */
void obc_gl_field_draw(const obc_outline *glyph, uint8_t *values);

#endif
