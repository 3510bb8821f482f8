/* Merges a layer's areas where they share an edge. */
#ifndef OBCM_BUILD_MERGE_H
#define OBCM_BUILD_MERGE_H

#include "geometry/shape.h"

typedef struct {
    VEC(shape *) sources; /* what was merged; not owned */
    VEC(shape *) areas;   /* the result: those of `made`, and the sources that stand alone */
    shape_list made;
} merged_areas;

/* Does nothing if the sources are those of the last call, as they mostly are from level to level.
 * The vertices stay where they were, so edges shared with other layers stay shared. */
void merge_areas(merged_areas *merged, shape *const *sources, size_t count, uint32_t jobs);

void merged_areas_clear(merged_areas *merged);

#endif
