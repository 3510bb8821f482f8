/* A stroke's width, and the parts that solid and dashed strokes are both made of. */
#ifndef OBC_RASTER_PEN_H
#define OBC_RASTER_PEN_H

#include "raster/canvas.h"

#define OBC_MAX_PEN_PX 66

typedef struct {
    const obc_canvas *canvas;
    int32_t width_px;
    int32_t radius_subpx;
    obc_box reach; /* a line outside this box draws nothing inside the mask */
    uint16_t half_chord_subpx[OBC_MAX_PEN_PX * OBC_SUBPX / 2 +
                              1]; /* the disc's half width, indexed by |dy| */
} obc_pen;

/* `width_px` is 1 to OBC_MAX_PEN_PX. The pen draws in whatever colour the canvas has. */
void obc_pen_init(obc_pen *pen, const obc_canvas *canvas, int32_t width_px);

/* Returns the vector from the centre line to one side of a stroke from `a` to `b`, which must
 * differ. */
obc_point obc_pen_normal(const obc_pen *pen, obc_point a, obc_point b);

/* Returns where a vertex goes when its line is moved to the right by an offset, which must not be
 * 0. At an end, pass the vertex itself as the missing neighbour. A sharp corner moves by at most
 * twice the offset. */
obc_point obc_offset_vertex(obc_point before, obc_point vertex, obc_point after,
                            int32_t offset_subpx);

/* Draws a segment with square ends. It must be inside the guard. */
void obc_pen_bar(const obc_pen *pen, obc_point a, obc_point b, obc_point normal);

/* Draws a segment with round ends. It must be inside the guard, and the pen wider than a
 * hairline. */
void obc_pen_capsule(const obc_pen *pen, obc_point a, obc_point b);

/* Draws a round cap or join, which may be anywhere. */
void obc_pen_disc(const obc_pen *pen, obc_point centre);

#endif
