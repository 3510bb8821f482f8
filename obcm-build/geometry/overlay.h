/* Adds and subtracts areas, however their rings cross, and gives valid polygons.
 *
 * The areas are laid down like sheets of paper, so the last one over a point decides it. The time
 * is about n log n in the number of edges and crossings. GEOS cannot do this job, because it
 * compares each hole with the whole shell, and with every other shell. */
#ifndef OBCM_BUILD_GEOMETRY_OVERLAY_H
#define OBCM_BUILD_GEOMETRY_OVERLAY_H

#include "geometry/polygons.h"
#include "geometry/sweep.h"

typedef enum {
    OVERLAY_ADD,
    OVERLAY_SUBTRACT,
    OVERLAY_ADD_UNLESS_HOLE, /* subtracts if the earlier areas already cover all of it */
} overlay_action;

typedef struct {
    edge_list edges;
    VEC(overlay_action) actions;
} overlay;

/* The area is whatever the rings enclose an odd number of times. */
void overlay_push(overlay *stack, paths rings, overlay_action action);

/* Subtracts everything outside the rings. */
void overlay_clip(overlay *stack, paths rings);

/* Empties the stack. If no edges cross, every vertex of the result is one of the input's. */
polygon_list overlay_finish(overlay *stack);

/* These are the overlay of a single area, and its size. */
polygon_list polygons_from_rings(paths rings);
double area_of_rings(paths rings);

#endif
