/* Warns of the layers that the author of a style wrote and that got nothing. While the input is
 * read it notes the keys and values that are spelled nearly as theirs are, to suggest them. */
#ifndef OBCM_BUILD_STYLE_UNMATCHED_H
#define OBCM_BUILD_STYLE_UNMATCHED_H

#include "host/style/style.h"

typedef struct unmatched_watch unmatched_watch;

/* Returns NULL if the style has no layer to watch. The other functions then do nothing. */
unmatched_watch *unmatched_watch_new(const map_style *style);
void unmatched_watch_free(unmatched_watch *watch);

/* Any thread may call this. `value` may be NULL if it has not been read. */
void unmatched_note_tag(unmatched_watch *watch, const char *key, const char *value);

typedef struct {
    layer_set filled; /* the layers that have something in them */
    /* For each layer, an earlier one that took an object which it would have taken, or NULL. */
    const style_layer *taken_by[OBCM_MAX_LAYERS];
} layer_outcomes;

/* If no layer is filled, the caller has an error to give, so only the likely slips are named. */
void unmatched_warn(const unmatched_watch *watch, const layer_outcomes *outcomes);

#endif
