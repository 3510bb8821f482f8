/* An OSM tag, and the two shapes that its value can have besides a word: a list and a number. */
#ifndef OBC_HOST_TAGS_TAG_H
#define OBC_HOST_TAGS_TAG_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *key;
    const char *value;
} tag;

/* One entry of a list such as "gravel; dirt". It points into the list, and does not end in NUL. */
typedef struct {
    const char *text;
    size_t length;
} tag_item;

/* Reads the next entry that is not empty, and moves `rest` past it. `rest` may point to NULL. */
bool tag_next_item(const char **rest, tag_item *item);

bool tag_item_is(tag_item item, const char *word);

/* Whether the word is one of the list's entries. `list` may be NULL. */
bool tag_list_has(const char *list, const char *word);

/* Whether the key holds a name or other free text, in which a semicolon is only punctuation. */
bool tag_key_is_text(const char *key);

/* Reads the 7 of "7%". Returns false if the text does not start with a number. */
bool tag_leading_number(const char *text, double *number);

#endif
