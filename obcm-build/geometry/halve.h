/* Splits an even-odd area along a grid line. It needs no valid polygon, which simplified and
 * rounded rings often are not. */
#ifndef OBCM_BUILD_HALVE_H
#define OBCM_BUILD_HALVE_H

#include "geometry/paths.h"

typedef enum { AXIS_X, AXIS_Y } axis;

/* A vertex made by a cut keeps its exact place, so that repeated cuts add up no error. It is
 * rounded away from the area's inside, so that no sliver opens beside an uncut neighbour. */
typedef struct {
    double exact[2];
    obc_point at;
    uint8_t marks; /* obc_mark bits */
} area_vertex;

typedef VEC(area_vertex) area_piece;

static inline area_vertex area_vertex_at(obc_point at, uint8_t marks)
{
    return (area_vertex){{at.x, at.y}, at, marks};
}

/* The vertex that follows this one in its ring. `ring_start` is kept by the caller, from 0. */
static inline size_t area_piece_next(const area_piece *piece, size_t index, size_t *ring_start)
{
    if (!(piece->items[index].marks & OBC_MARK_RING_END))
        return index + 1;
    const size_t next = *ring_start;
    *ring_start = index + 1;
    return next;
}

/* Appends what is at or below `line` on that axis to halves[0], and the rest to halves[1]. New
 * edges are marked as cuts. */
void halve_area(const area_piece *whole, axis across, int32_t line, area_piece halves[2]);

#endif
