/* Makes one place of all the sites that stand for the same thing. */
#ifndef OBCM_BUILD_PLACES_GATHER_H
#define OBCM_BUILD_PLACES_GATHER_H

#include "input/map_input.h"

typedef struct {
    obc_point at; /* within the map's bounds */
    const place_note *note;
    uint32_t also_kinds;
    uint32_t sector; /* of its record, once that is written */
    uint64_t order;  /* for sorting */
} gathered_place;

typedef VEC(gathered_place) place_list;

/* Takes the input's sites, and keeps those within its bounds and its corridor. The places' order
 * depends only on what they are. */
void places_gather(map_input *input, place_list *places);

#endif
