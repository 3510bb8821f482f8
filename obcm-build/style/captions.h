/* What an object is called, in each layer that labels it. */
#ifndef OBCM_BUILD_STYLE_CAPTIONS_H
#define OBCM_BUILD_STYLE_CAPTIONS_H

#include "host/style/style.h"

/* They come in arrays, which end with one that has no text. Equal texts are one pointer. */
typedef struct {
    const char *text; /* tidy; with a line for each of the label's lines */
    float weight;     /* the number under the layer's "rank_by" */
    uint16_t layer;
} caption;

/* NULL if there is none, as `captions` may be. */
const caption *caption_for(const caption *captions, size_t layer);

typedef struct caption_maker caption_maker;

/* Adds to the style's keys those in the language, which may be NULL. */
caption_maker *caption_maker_new(map_style *style, const char *language);
void caption_maker_free(caption_maker *maker);

/* Warns if a language was asked for, and no object so far had a name in it. */
void caption_maker_warn(const caption_maker *maker);

/* From an object's values, for those of these layers that read it and not its relations, or the
 * other way round. NULL if there are none. Any thread may call this, and the result lasts as long
 * as the maker. */
const caption *captions_make(caption_maker *maker, const layer_set *layers, bool is_relation,
                             const char *const *values);

/* A way's own, and for each layer one that lists those of its relations. */
const caption *captions_join(caption_maker *maker, const caption *own, caption *of_relations,
                             size_t count);

#endif
