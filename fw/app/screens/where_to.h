/* The search for the row of "Where to" that was chosen, which the keyboard shares with the list. */
#ifndef FW_APP_SCREENS_WHERE_TO_H
#define FW_APP_SCREENS_WHERE_TO_H

#include "app/base/words.h"
#include "app/screens/screen.h"

typedef struct {
    const char *name;
    const char *kind;
    obc_point at_udeg;
} listed_place;

void where_to_search(view *state);
bool where_to_work(view *state);

/* It is 0 until the search has ended. */
uint32_t where_to_count(const view *state);
listed_place where_to_place(const view *state, uint32_t index);

/* Says why there is no place. */
const char *where_to_absence(const view *state);

/* Gives a text like "350 m NE". */
words_line where_to_bearing(const view *state, obc_point at_udeg);

#endif
