/* Reduces an object's tags, as they are read, to what the build needs to know of them. A region has
 * millions of objects but only a few hundred such classes. */
#ifndef OBCM_BUILD_CLASSIFY_H
#define OBCM_BUILD_CLASSIFY_H

#include "style/captions.h"
#include "style/place_notes.h"

typedef VEC(tag) tag_list;

/* The layers that one kind of geometry goes into. */
typedef struct {
    obc_kind kind;
    int8_t bridge_level;
    uint8_t coarsest; /* the last scale code at which the object shows; 0 for no limit */
    bool is_directed; /* a one-way street or a river, which must not be reversed */
    bool is_anywhere;
    bool is_detail; /* in the two finest levels alone, like buildings, so it can wait on disk */
    layer_set by_level[OBCM_MAX_LODS];
} layer_choice;

static inline bool layer_choices_agree(const layer_choice *a, const layer_choice *b)
{
    return memcmp(a->by_level, b->by_level, sizeof a->by_level) == 0;
}

/* What a closed way is. */
typedef enum {
    FORM_LINE,
    FORM_ENCLOSURE, /* a line, but offered to area layers that say "enclosed" */
    FORM_BOTH,
    FORM_AREA,
} closed_form;

/* What an area says about the buildings and streets that it is likely to hold. */
typedef enum { COVER_OTHER, COVER_WOOD, COVER_WATER } cover_kind;

typedef struct {
    layer_set matches;
    layer_set relation_matches; /* of a relation, or of those that a way is in */
    closed_form form;
    cover_kind cover;
    int8_t bridge_level;
    uint8_t coarsest;
    bool is_directed;
    bool is_coastline;
    bool is_islet;        /* land whose outline is not tagged as a coastline */
    bool is_always_area;  /* a building, a wood and so on, even if the way is not closed */
    bool is_town;         /* a building or street: evidence of dry land */
    bool names_a_feature; /* has a key such as "natural", whether or not the style draws it */
} class_traits;

typedef struct object_class {
    class_traits traits;
    layer_choice lines;
    layer_choice areas;
    layer_choice outlines;
    layer_choice points; /* a node, or the middle of an area */
} object_class;

typedef struct tag_classifier tag_classifier;
typedef struct class_memo class_memo;

/* The style must outlive it. The language of names may be NULL. */
tag_classifier *classifier_new(map_style *style, const char *language);
const map_style *classifier_style(const tag_classifier *classifier);
caption_maker *classifier_captions(const tag_classifier *classifier);

/* The notebook is NULL unless the classifier has been told to keep one. */
void classifier_keep_notebook(tag_classifier *classifier, const char *language);
place_notebook *classifier_notebook(const tag_classifier *classifier);

void classifier_free(tag_classifier *classifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(tag_classifier, classifier_free)

typedef enum {
    SOURCE_WAY,
    SOURCE_AREA,
    SOURCE_LINE,
    SOURCE_CONTOUR,
    SOURCE_POINT,
    SOURCE_AREA_RELATION,
    SOURCE_OTHER_RELATION,
} source_geometry;

/* Safe to call from several threads. The class and the captions live as long as the classifier.
 * For a point or for another relation, the class is NULL if no layer wants it. */
const object_class *classify(tag_classifier *classifier, const tag *tags, size_t count,
                             source_geometry geometry, const caption **captions);

/* The same, but quicker for many objects. The memo may be NULL. */
const object_class *classify_with_memo(tag_classifier *classifier, class_memo *memo,
                                       const tag *tags, size_t count, source_geometry geometry,
                                       const caption **captions);

/* The class of a way that is also in relations which match these layers. */
const object_class *classify_member(tag_classifier *classifier, const object_class *own,
                                    const layer_set *layers);

const object_class *classify_sea(const tag_classifier *classifier);

/* False once a key can no longer make any difference, so that its values need not be read. */
bool classifier_wants_key(const tag_classifier *classifier, const char *key);

/* Warns of each layer of the style's author that is not among those with something in them. */
void classifier_warn_of_unmatched(const tag_classifier *classifier, const layer_set *filled);

/* For the error when nothing matches: "a=b (12), c=d (3)", or NULL if no tag was seen. */
char *classifier_commonest_tags(tag_classifier *classifier);

#endif
