/* Keeps a forest of small parcels from vanishing in an overview. Areas that are too small to keep
 * are added up on a raster of about a pixel, and the cells that they half fill are traced. */
#ifndef OBCM_BUILD_PATCHES_H
#define OBCM_BUILD_PATCHES_H

#include "geometry/paths.h"

typedef struct {
    obc_point cell;
    double filled;
} cell_share;

typedef struct {
    uint32_t x_shift; /* a cell is 2^shift microdegrees; at least 1 */
    uint32_t y_shift;
    VEC(cell_share) shares;
} patch_raster;

/* Adds an area of this many square microdegrees, spread over its box. */
void patches_add(patch_raster *raster, obc_box box_udeg, double area);

/* Appends the rings, and frees the raster's memory. */
void patches_trace(patch_raster *raster, path_list *rings);

#endif
