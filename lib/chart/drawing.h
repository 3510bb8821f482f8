/* A symbol, a line style or a pattern of the presentation library. */
#ifndef OBC_CHART_DRAWING_H
#define OBC_CHART_DRAWING_H

#include "base/geometry.h"
#include "host/os/vec.h"

/* Drawings measure in hundredths of a millimetre. */
#define OBC_UNITS_PER_PX 28.0

/* One run of the pen. Its points count from the drawing's pivot, with y down. */
typedef struct {
    uint32_t first_point;
    uint32_t point_count;
    uint8_t color;
    uint8_t width_px;
    uint8_t transparency; /* in quarters */
    bool is_filled;
} obc_pen_stroke;

typedef struct {
    const char *name;
    VEC(obc_pen_stroke) strokes; /* none if it has only a bitmap */
    VEC(obc_point) points;
    obc_box box; /* from the pivot, as the library states it */
    int32_t gap; /* between the copies in a pattern */
    bool is_staggered;
    obc_box bitmap_px; /* on the sheet; it may have no area */
    obc_point bitmap_pivot_px;
} obc_drawing;

#endif
