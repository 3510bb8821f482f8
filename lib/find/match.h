/* Decides whether a name matches a typed text, and how well. */
#ifndef OBC_FIND_MATCH_H
#define OBC_FIND_MATCH_H

#include "find/fold.h"

#define FIND_MAX_WORDS 16

typedef struct {
    obc_folded text;
    uint8_t starts[FIND_MAX_WORDS]; /* of its longest words, the longest first */
    uint32_t word_count;
    /* False while the last word is so short that it is whole only by chance, as the A of Hall A. */
    bool may_be_whole;
    uint32_t respellings; /* a bit for each change that may be made to the text */
    uint32_t respelt;     /* those that have been made */
} find_query;

typedef enum { MATCH_NONE, MATCH_START, MATCH_WHOLE_WORDS, MATCH_WHOLE_NAME } find_match;

void find_query_init(find_query *query, const char *text);

/* Moves on to another reading of the same text, for when nothing matched: Juelich as Jülich, or a
 * street without its house number. Returns false if none is left. */
bool find_query_respell(find_query *query, const char *text);

/* Each typed word must start at another word of the name, or else all of them, run together, must
 * start at one. A typed word may run on over the name's spaces. */
find_match find_match_name(const find_query *query, const obc_folded *name);

#endif
