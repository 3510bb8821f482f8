/* Merges a layer's areas where they share an edge. */
#ifndef OBCM_BUILD_MERGE_H
#define OBCM_BUILD_MERGE_H

#include "geometry/shape.h"

/* Areas merge only within cells of about 30 km, which bounds the work for any one of them. */
enum { MERGE_CELL_SHIFT = 18 };

typedef struct {
    VEC(shape *) sources; /* what was merged; not owned */
    VEC(shape *) areas;   /* the result: those of `made`, and the sources that stand alone */
    shape_list made;
} merged_areas;

/* This does nothing if the sources are those of the last call, as they usually are from one level
 * to the next. The vertices keep their places, so edges that are shared with other layers stay
 * shared. */
void merge_areas(merged_areas *merged, shape *const *sources, size_t count, uint32_t jobs,
                 spill_pool *spill);

void merged_areas_clear(merged_areas *merged);

#endif
