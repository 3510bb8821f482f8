/* Lists each place under each of its words and kinds, and packs such lists into trees. */
#ifndef OBCM_BUILD_PLACES_POSTINGS_H
#define OBCM_BUILD_PLACES_POSTINGS_H

#include "places/gather.h"
#include "places/sector.h"

typedef struct {
    uint8_t key[FIND_MAX_KEY_BYTES]; /* filled up with zeros */
    uint32_t place;
    uint32_t signature;
    uint8_t word_letters;
    uint8_t name_letters;
} posting;

typedef VEC(posting) posting_list;

/* What the parts of the index's writer share. */
typedef struct {
    find_header header;
    place_list places; /* by importance, and then so that neighbours are mostly together */
    byte_list *section;
} place_index;

/* The postings come sorted by key. */
void postings_make(const place_list *places, posting_list *postings);

/* The place's record must have been written. */
find_link posting_link(const place_index *index, const posting *item);

/* Appends a tree of the postings, ordered by place, and returns the branch to its root. */
find_link postings_put_tree(const place_index *index, const posting *postings, size_t count);

#endif
