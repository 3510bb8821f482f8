/* Writes the index's sorted keys, with their postings, and the directory that leads to them. */
#ifndef OBCM_BUILD_PLACES_KEYS_H
#define OBCM_BUILD_PLACES_KEYS_H

#include "places/postings.h"

/* Appends the trees, the keys and the directory, and returns the finished header's sector. */
sector_draft keys_put(place_index *index, const posting_list *postings);

#endif
