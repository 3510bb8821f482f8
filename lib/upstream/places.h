/* The places of version 19, which belong to no level. */
#ifndef OBC_UPSTREAM_PLACES_H
#define OBC_UPSTREAM_PLACES_H

#include "upstream/map.h"

typedef struct {
    obc_point at_udeg;
    const upstream_subtype *subtype; /* NULL if it is not one that we know */
    uint16_t number; /* a peak's metres, signed, or a settlement's hundreds of people */
    char name[UPSTREAM_NAME_BYTES + 1];
} upstream_place;

#define UPSTREAM_NO_HEIGHT 0x8000
#define UPSTREAM_NO_NUMBER 0xFFFF

typedef void (*upstream_place_visitor)(void *context, const upstream_place *place);

/* Older versions have none that we can read. */
void upstream_visit_places(upstream_map *map, upstream_place_visitor found, void *context,
                           obc_faults *faults);

#endif
