/* A stroke's width, and the parts that solid and dashed strokes are both made of. */
#ifndef OBC_RASTER_PEN_H
#define OBC_RASTER_PEN_H

#include "raster/canvas.h"

#define OBC_MAX_PEN_PX 66

typedef struct {
    const obc_canvas *canvas;
    int32_t width_px;
    int32_t radius_subpx;
    obc_box reach; /* a centre line outside this box leaves no mark in the canvas's mask */
    uint16_t half_chord_subpx[OBC_MAX_PEN_PX * OBC_SUBPX / 2 + 1]; /* of the disc, by |dy| */
} obc_pen;

/* `width_px` is 1 to OBC_MAX_PEN_PX. The pen draws in whatever colour the canvas has. */
void obc_pen_init(obc_pen *pen, const obc_canvas *canvas, int32_t width_px);

/* From the centre line to one side of a stroke from `a` to `b`, which must differ. */
obc_point obc_pen_normal(const obc_pen *pen, obc_point a, obc_point b);

/* The corner of a line that runs this far to the right, which must not be 0. At an end, the missing
 * neighbour is the vertex itself. A sharp corner stays within twice the offset. */
obc_point obc_offset_vertex(obc_point before, obc_point vertex, obc_point after,
                            int32_t offset_subpx);

/* A straight stretch with square ends, inside the guard. */
void obc_pen_bar(const obc_pen *pen, obc_point a, obc_point b, obc_point normal);

/* A straight stretch with round ends, inside the guard, for a pen wider than a hairline. */
void obc_pen_capsule(const obc_pen *pen, obc_point a, obc_point b);

/* A round cap or join, anywhere. */
void obc_pen_disc(const obc_pen *pen, obc_point centre);

#endif
