/* Says where a map has data, as runs of cells about a kilometre wide. */
#ifndef OBCM_BUILD_GEOMETRY_MASK_H
#define OBCM_BUILD_GEOMETRY_MASK_H

#include "geometry/shape.h"

typedef struct {
    int32_t row;
    int32_t first;
    int32_t last;
} cell_run;

typedef struct {
    obc_box bounds_udeg; /* cells are counted from its south-west corner */
    uint8_t shift;       /* a cell is 2^shift microdegrees */
    VEC(cell_run) runs;
} data_mask;

data_mask mask_new(obc_box bounds_udeg);
void mask_add_box(data_mask *cells, obc_box box_udeg);
void mask_add_shape(data_mask *cells, const shape *item);

void mask_join_runs(data_mask *cells);

/* Adds the neighbours of every cell, sorts the runs, and makes the cells larger if there are many.
 */
void mask_finish(data_mask *cells);

#endif
