/* Solid strokes: clip each segment, then fill it with round ends, which are the joins too. */
#ifndef OBC_RASTER_STROKE_H
#define OBC_RASTER_STROKE_H

#include "raster/pen.h"

typedef enum {
    OBC_CAP_ROUND,
    OBC_CAP_BUTT, /* an end marked as a cut stays round, since it is really a join */
} obc_cap;

void obc_stroke_line(const obc_pen *pen, const obc_path *line, obc_cap cap);

/* Draws a hairline round each ring, except along edges that are marked as cuts. */
void obc_stroke_rings(const obc_pen *hairline, const obc_path *rings);

#endif
