/* Filled shapes. */
#ifndef OBC_RASTER_FILL_H
#define OBC_RASTER_FILL_H

#include "raster/edge.h"
#include "raster/strip.h"

/* Fills any number of rings by the even-odd rule. The last vertex always ends a ring. */
void obc_fill_through(const obc_canvas *canvas, obc_fill_scratch *scratch, const obc_path *rings,
                      obc_stencil stencil);

static inline void obc_fill_polygon(const obc_canvas *canvas, obc_fill_scratch *scratch,
                                    obc_path rings)
{
    obc_fill_through(canvas, scratch, &rings, (obc_stencil){NULL, 0});
}

/* Fills the parallelogram that `u` and `v` span from `corner`, which must be near the guard. The
 * pixels are those of obc_fill_polygon, without its scratch. */
void obc_fill_parallelogram(const obc_canvas *canvas, obc_point corner, obc_point u, obc_point v);

#endif
