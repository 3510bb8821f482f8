/* Filled shapes. */
#ifndef OBC_RASTER_FILL_H
#define OBC_RASTER_FILL_H

#include "raster/edge.h"

/* A polygon with more visible edges than this is still filled exactly, but row by row. */
#define OBC_FILL_EDGES 512

typedef struct {
    obc_crossing crossing;
    int16_t first_row;
    int16_t end_row;
} obc_edge;

typedef union {
    obc_edge edges[OBC_FILL_EDGES];
    uint32_t row_flips[OBC_MAX_FRAME_SIDE_PX / 32]; /* a bit per column */
} obc_fill_scratch;

/* Fills any number of rings by the even-odd rule. The last vertex always ends a ring. */
void obc_fill_polygon(const obc_canvas *canvas, obc_fill_scratch *scratch, obc_path rings);

/* Fills the parallelogram that `u` and `v` span from `corner`, which must be near the guard. The
 * pixels are those of obc_fill_polygon, without its edge list. */
void obc_fill_parallelogram(const obc_canvas *canvas, obc_point corner, obc_point u, obc_point v);

#endif
