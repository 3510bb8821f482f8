/* A stroke's width, and the parts that solid and dashed strokes are both made of. */
#ifndef OBC_RASTER_PEN_H
#define OBC_RASTER_PEN_H

#include "raster/canvas.h"
#include "raster/clip.h"

#define OBC_MAX_PEN_PX 66

/* A longer capsule is drawn in parts, so that a slope times a height fits 32 bits. */
#define OBC_LONGEST_CAPSULE_SUBPX (1 << 14)

/* The sine of a segment's angle from the vertical, by across / (across + height) in 32nds. */
extern const uint16_t obc_lead_sines_q8[33];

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
void obc_pen_capsule(const obc_pen *pen, const obc_point *a, const obc_point *b);

/* Says whether both ends of a segment lie beyond one side of the pen's reach. */
OBC_INLINE bool obc_pen_misses(const obc_pen *pen, obc_point a, obc_point b)
{
    const obc_box *reach = &pen->reach;
    return (a.x < reach->min.x && b.x < reach->min.x) ||
           (a.x > reach->max.x && b.x > reach->max.x) ||
           (a.y < reach->min.y && b.y < reach->min.y) || (a.y > reach->max.y && b.y > reach->max.y);
}

/* Moves a segment's ends to the guard, and returns false if it is out of the pen's reach. */
OBC_INLINE bool obc_pen_clip(const obc_pen *pen, obc_point *a, obc_point *b)
{
    if (obc_box_holds(pen->reach, *a) && obc_box_holds(pen->reach, *b))
        return true;
    return !obc_pen_misses(pen, *a, *b) && obc_clip_segment(pen->canvas->guard, a, b);
}

/* Draws a segment with round ends, which may be anywhere. */
void obc_pen_segment(const obc_pen *pen, obc_point a, obc_point b);

/* Draws a round cap or join, which may be anywhere. */
void obc_pen_disc(const obc_pen *pen, obc_point centre);

#endif
