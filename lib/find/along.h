/* Finds where a route passes a place, or first comes near a box. */
#ifndef OBC_FIND_ALONG_H
#define OBC_FIND_ALONG_H

#include "scene/route.h"

#define FIND_NEVER UINT32_MAX

typedef struct {
    const obc_route *route;
    uint32_t from_cm;
    uint32_t corridor_udeg;
    obc_faults faults;
} find_corridor;

typedef struct {
    uint32_t along_cm; /* FIND_NEVER if it does not pass */
    uint32_t off_udeg;
} find_passing;

/* Returns the nearest point of the first pass that brings the place into the corridor. A pass whose
 * nearest point is already behind does not count. */
find_passing find_passing_of(find_corridor *corridor, obc_point place_udeg);

/* Returns a distance along the route before which no place in the box is passed, or FIND_NEVER. */
uint32_t find_earliest_passing(find_corridor *corridor, obc_box box_udeg);

#endif
