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

/* Returns across / along, for along > 0. The 32-bit case is one instruction on the device. */
static inline int64_t obc_slope_q16(int32_t across, int32_t along)
{
    if (obc_magnitude(across) < 32768)
        return across * 65536 / along;
    return (int64_t)across * 65536 / along;
}

/* Starting at a row gives the same bits as stepping there from an earlier one. The result means
 * nothing past the edge's end. */
static inline obc_crossing obc_crossing_at(obc_point top, int64_t slope_q16, int32_t row)
{
    const int64_t advance = slope_q16 * (obc_centre_subpx(row) - top.y) >> OBC_SUBPX_BITS;
    /* A slope beyond 32 bits belongs to an edge of one row, whose step is never used. */
    return (obc_crossing){(int32_t)(top.x * (65536 / OBC_SUBPX) + 0x7FFF + advance),
                          (int32_t)slope_q16};
}

/* The step after an edge's last row may wrap. */
static inline void obc_crossing_step(obc_crossing *crossing)
{
    crossing->x_q16 = (int32_t)((uint32_t)crossing->x_q16 + (uint32_t)crossing->step_q16);
}

#endif
