/* Scores a place for a request, and bounds the scores of those behind a link. Lower is better. */
#ifndef OBC_FIND_SCORE_H
#define OBC_FIND_SCORE_H

#include "find/along.h"
#include "find/format.h"
#include "find/match.h"

typedef struct {
    find_query query; /* has no words in a search by kind */
    uint32_t kinds;
    bool has_position;
    obc_point position_udeg;
    find_corridor corridor; /* its route may be NULL */
} find_wish;

/* What the postings that are being followed must have in order to match. */
typedef struct {
    uint32_t signature;
    uint32_t word_letters;
    /* The lengths that occur under the keys. A tree that is shared has others too. */
    uint32_t word_lengths;
    uint32_t name_lengths;
} find_filter;

/* Returns FIND_NEVER if the place is not wanted. Otherwise fills in all of `found` but its name. */
uint32_t find_score(find_wish *wish, const find_header *header, const find_record *record,
                    obc_found *found);

/* Returns a score that no place behind the link can beat, which may be FIND_NEVER. */
uint32_t find_bound(find_wish *wish, const find_header *header, find_filter filter,
                    const find_link *link);

#endif
