/* Keeps what the index of places needs to know of an object, as its tags are read. */
#ifndef OBCM_BUILD_STYLE_PLACE_NOTES_H
#define OBCM_BUILD_STYLE_PLACE_NOTES_H

#include "host/tags/place.h"

/* Equal notes are one pointer. */
typedef struct {
    /* A hash of the local name's folded letters. Some of a street's ways may lack its translation,
     * or spell it with other capitals. */
    uint64_t identity;
    uint32_t also_kinds;
    uint8_t kind;
    uint8_t rank;
    bool is_linear;
    char names[]; /* tidy, and as a record stores them; may be empty */
} place_note;

typedef struct place_notebook place_notebook;

/* The language may be NULL. */
place_notebook *place_notebook_new(const char *language);
void place_notebook_free(place_notebook *notebook);

/* Returns NULL if the object is no place, or if there is no notebook. Any thread may call this, and
 * the note lasts as long as the notebook. */
const place_note *place_note_take(place_notebook *notebook, const tag *tags, size_t count);

#endif
