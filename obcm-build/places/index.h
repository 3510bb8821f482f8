/* Makes the index of places, which is the map's section FIND. */
#ifndef OBCM_BUILD_PLACES_INDEX_H
#define OBCM_BUILD_PLACES_INDEX_H

#include "host/codec/bytes.h"
#include "input/map_input.h"

/* Uses up the input's sites. The section must be empty. */
void place_index_make(map_input *input, byte_list *section);

#endif
