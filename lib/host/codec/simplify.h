/* Douglas and Peucker's simplification. */
#ifndef OBC_HOST_CODEC_SIMPLIFY_H
#define OBC_HOST_CODEC_SIMPLIFY_H

#include <stddef.h>

#include "base/geometry.h"

/* Sets `is_kept` for the points that are needed to keep the line within the tolerance. The line
 * must have at least one point. */
void obc_simplify_line(const obc_point *points, size_t count, double tolerance_udeg, bool *is_kept);

#endif
