/* A plane sweep from west to east, which finds the faces that a set of edges divides the plane
 * into. It takes n log n time, and all its decisions are made in exact integers. */
#ifndef OBCM_BUILD_GEOMETRY_SWEEP_H
#define OBCM_BUILD_GEOMETRY_SWEEP_H

#include "geometry/segments.h"

/* An edge of no length is a probe, which only asks what lies below its point. */
typedef struct {
    segment line;   /* undirected, as segment_undirected gives it */
    uint32_t owner; /* for the caller's use */
    uint32_t below; /* set by the sweep: the face under the edge's start */
} sweep_edge;

typedef VEC(sweep_edge) edge_list;

/* Face 0 is the outside, and face i + 1 lies above edge i. A probe that lies on an edge is in no
 * face, and gets this value. */
#define SWEEP_ON_EDGE UINT32_MAX

void edges_add_rings(edge_list *edges, paths rings, uint32_t owner);

/* Sorts the edges and sets `below`. Equal edges end up together, with the highest owner first, and
 * only the first of them takes part. One face has many numbers, which the sweep unites in `faces`
 * unless that is NULL.
 *
 * Returns false if two edges cross, or if one ends in the middle of another. */
bool sweep_edges(edge_list *edges, uint32_t *faces);

#endif
