/* Dashed strokes. The caller says how far along the line each vertex is, so the dashes keep their
 * places however the line is cut up, clipped or moved. */
#ifndef OBC_RASTER_DASH_H
#define OBC_RASTER_DASH_H

#include "raster/pen.h"

typedef struct {
    const obc_pen *pen;
    uint32_t on_subpx;
    uint32_t period_subpx;
    obc_point at;
    uint64_t along_subpx;
    obc_point normal; /* of the segment that led here; zero if there was none in view */
} obc_dasher;

/* `on_px` is at least 1. */
void obc_dash_init(obc_dasher *dasher, const obc_pen *pen, uint32_t on_px, uint32_t off_px);
void obc_dash_move_to(obc_dasher *dasher, obc_point point, uint64_t along_subpx);
void obc_dash_line_to(obc_dasher *dasher, obc_point point, uint64_t along_subpx);

/* Draws a straight arrow in place of each dash, with a head as wide as the pen. The segment that
 * holds a dash's middle draws all of its arrow. */
void obc_dash_arrows_to(obc_dasher *dasher, obc_point point, uint64_t along_subpx);

/* Closes the bend at the current point, where the line was cut and goes on in another feature. */
void obc_dash_join_cut(const obc_dasher *dasher);

#endif
