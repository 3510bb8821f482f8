/* Traces contour lines with the marching squares algorithm. */
#ifndef OBCM_BUILD_GEOMETRY_CONTOURS_H
#define OBCM_BUILD_GEOMETRY_CONTOURS_H

#include "geometry/shape.h"

typedef struct {
    int16_t *heights_m; /* rows from north to south; the outer ones lie on the box's edges */
    int32_t columns;
    int32_t rows;
    obc_box box_udeg;
} height_grid;

/* Appends a line, tagged contour=elevation and ele, for each multiple of 10 m that a layer takes.
 * Lines stop at voids, and meet those of the next tile end to end. */
void contours_trace(const height_grid *grid, obc_box bounds_udeg, tag_classifier *classifier,
                    uint32_t jobs, shape_list *shapes);

#endif
