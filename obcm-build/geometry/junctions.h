/* The points at which paths meet or part. Simplifying leaves them in place, so that roads stay
 * connected and neighbouring areas keep one edge. */
#ifndef OBCM_BUILD_JUNCTIONS_H
#define OBCM_BUILD_JUNCTIONS_H

#include "geometry/paths.h"

typedef struct {
    obc_point at;
    uint32_t neighbours; /* a hash of the two points beside it, or one of two special values */
} junction_slot;

typedef struct {
    junction_slot *slots;
    size_t slot_count;
} junction_set;

/* `point_count` is the most that will be added. */
void junctions_init(junction_set *set, size_t point_count);
void junctions_clear(junction_set *set);

void junctions_add(junction_set *set, path line, bool is_ring);
bool junctions_has(const junction_set *set, obc_point point);

#endif
