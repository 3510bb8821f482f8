/* What a cell's land and depth areas say of the ground under its other objects. */
#ifndef OBCM_BUILD_CHART_GROUND_H
#define OBCM_BUILD_CHART_GROUND_H

#include "geometry/box_tree.h"
#include "geometry/geos.h"
#include "gis/cell.h"

typedef struct {
    GEOSGeometry *area;
    geos_index *index;
    int32_t ground_cm;
} ground_area;

typedef struct {
    VEC(ground_area) areas;
    box_tree tree;
} cell_ground;

cell_ground ground_of_cell(const chart_cell *cell);
void ground_clear(cell_ground *ground);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cell_ground, ground_clear)

/* Returns the deepest ground that the geometry touches, in the terms of chart/format.h. */
int32_t ground_deepest_cm(cell_ground *ground, const GEOSGeometry *geometry, obc_box box_udeg);

/* Adds an object for the edges between each two depths. One of them is the safety contour. */
void ground_add_edges(chart_cell *cell);

#endif
