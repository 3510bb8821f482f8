/* Where a straight edge crosses each row. Every filler shares this arithmetic, so that two shapes
 * with a common edge neither overlap nor leave a crack. Points must be near the guard. */
#ifndef OBC_RASTER_EDGE_H
#define OBC_RASTER_EDGE_H

#include "raster/canvas.h"

/* Positions carry a bias that makes `x_q16 >> 16` the first column at or right of the edge. */
typedef struct {
    int32_t x_q16;
    int32_t step_q16; /* from one row to the next */
} obc_crossing;

/* across / along, for along > 0. The short form is one instruction on the device. */
static inline int64_t obc_slope_q16(int32_t across, int32_t along)
{
    if (obc_magnitude(across) < 32768)
        return across * 65536 / along;
    return (int64_t)across * 65536 / along;
}

/* `row` must be one that the edge crosses. Starting there gives the same bits as stepping there. */
static inline obc_crossing obc_crossing_at(obc_point top, int64_t slope_q16, int32_t row)
{
    const int64_t advance = slope_q16 * (obc_centre_subpx(row) - top.y) >> OBC_SUBPX_BITS;
    /* A slope beyond 32 bits belongs to an edge of one row, whose step is never used. */
    return (obc_crossing){top.x * (65536 / OBC_SUBPX) + 0x7FFF + (int32_t)advance,
                          (int32_t)slope_q16};
}

/* The step after an edge's last row may wrap. */
static inline void obc_crossing_step(obc_crossing *crossing)
{
    crossing->x_q16 = (int32_t)((uint32_t)crossing->x_q16 + (uint32_t)crossing->step_q16);
}

/* Fills rows [row, end_row) between two edges, in either order, and steps both past them. */
static inline void obc_fill_between(const obc_canvas *canvas, int32_t row, int32_t end_row,
                                    obc_crossing *first, obc_crossing *second)
{
    /* Local copies stay in registers, which the pixel stores could otherwise alias. */
    const obc_canvas target = *canvas;
    obc_crossing a = *first;
    obc_crossing b = *second;
    for (; row < end_row; row++) {
        obc_canvas_span(&target, row, obc_min(a.x_q16, b.x_q16) >> 16,
                        obc_max(a.x_q16, b.x_q16) >> 16);
        obc_crossing_step(&a);
        obc_crossing_step(&b);
    }
    *first = a;
    *second = b;
}

#endif
