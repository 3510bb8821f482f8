/* Reads from an object's tags what kind of place it is to a rider, and how important. */
#ifndef OBC_HOST_TAGS_PLACE_H
#define OBC_HOST_TAGS_PLACE_H

#include "host/tags/tag.h"
#include "obc/find.h"

enum { PLACE_OTHER_NAMES = 5 };

typedef struct {
    obc_find_kind kind;
    uint32_t also_kinds;    /* OBC_FIND_BIT of each other kind that it serves as */
    uint8_t rank;           /* from 1 for a shop to 14 for the largest cities */
    bool is_linear;         /* even a closed way is then a line, as a street or a river is */
    const char *name;       /* in the language that was asked for, if it has one; may be NULL */
    const char *local_name; /* NULL unless it differs */
    /* What else it is looked for by. Each is NULL, or a list with semicolons. */
    const char *other_names[PLACE_OTHER_NAMES];
} place_meaning;

/* Returns false if nobody would search for the object. `languages` are the endings of name:* keys,
 * best first, and end with NULL. Any thread may call this. The names point into the tags. */
bool tags_place(const tag *tags, size_t count, const char *const *languages, place_meaning *place);

/* Whether tags_place can have a use for this column of a shapefile. */
bool tags_place_reads(const char *key);

static inline bool place_is_settlement(obc_find_kind kind)
{
    return kind >= OBC_FIND_CITY && kind <= OBC_FIND_DISTRICT;
}

/* These give their name to much that lies round them. */
static inline bool place_is_landmark(obc_find_kind kind)
{
    return place_is_settlement(kind) || kind == OBC_FIND_STATION || kind == OBC_FIND_PASS ||
           kind == OBC_FIND_SUMMIT;
}

#endif
