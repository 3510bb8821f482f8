/* A style: which objects go into which layers and levels, and how they look. docs/styles.md
 * describes the language. */
#ifndef OBC_HOST_STYLE_STYLE_H
#define OBC_HOST_STYLE_STYLE_H

#include "host/codec/bytes.h"
#include "host/os/message.h"
#include "host/os/vec.h"
#include "host/style/match.h"
#include "host/style/template.h"
#include "obcm/format.h"
#include "scene/inks.h"
#include "scene/style.h"

#define STYLE_MAX_STOPS 8
#define STYLE_MAX_LABEL_LINES 3
#define STYLE_MAX_LABEL_KEYS 8

typedef struct {
    uint64_t words[OBCM_MAX_LAYERS / 64];
} layer_set;

static inline bool layer_set_has(const layer_set *set, size_t layer)
{
    return set->words[layer / 64] >> layer % 64 & 1U;
}

static inline void layer_set_add(layer_set *set, size_t layer)
{
    set->words[layer / 64] |= UINT64_C(1) << layer % 64;
}

static inline void layer_set_unite(layer_set *set, const layer_set *more)
{
    for (size_t i = 0; i < G_N_ELEMENTS(set->words); i++)
        set->words[i] |= more->words[i];
}

/* Moves `layer` on to the first member that is no lower. False if there is none. */
static inline bool layer_set_next(const layer_set *set, size_t *layer)
{
    for (; *layer < OBCM_MAX_LAYERS; *layer = (*layer | 63U) + 1) {
        const uint64_t rest = set->words[*layer / 64] >> *layer % 64;
        if (rest != 0) {
            *layer += (size_t)__builtin_ctzll(rest);
            return true;
        }
    }
    return false;
}

static inline bool layer_set_is_empty(const layer_set *set)
{
    return !layer_set_next(set, &(size_t){0});
}

typedef enum { FONT_REGULAR, FONT_BOLD, FONT_ITALIC, FONT_STYLE_COUNT } font_style;

typedef struct {
    label_template *lines[STYLE_MAX_LABEL_LINES];
    size_t line_count;
    char *key_names[STYLE_MAX_LABEL_KEYS]; /* of all the lines' tags, in order */
    uint32_t keys[STYLE_MAX_LABEL_KEYS];
    size_t key_count; /* 0 if the layer has no text */
    bool is_of_relation;
    font_style font;
    int32_t rank; /* the lower wins */
    bool has_rank_key;
    uint32_t rank_key;
    bool least_first;
    bool is_compact;
    double max_mpp;
    double repeat_px;
} label_rule;

typedef enum { LAYER_OF_OBJECTS, LAYER_OF_RELIEF, LAYER_OF_NO_DATA } layer_source;

typedef struct {
    char *name;
    char *legend; /* its caption, OBCM_NOT_IN_LEGEND, or NULL to make one from the name */
    layer_source source;
    tag_match match;
    tag_match relation; /* if it has rules, the layer takes only members of such relations */
    obc_style paint;    /* without `stops` and `icon` */
    obc_width_stop stops[2 * STYLE_MAX_STOPS];
    label_rule label;
    byte_list icon;
    double min_mpp;
    double max_mpp;
    double min_area_px; /* negative to use the level's */
    bool is_optional;
    bool continues;
    bool takes_outlines;
    bool takes_enclosures;
    bool is_reversed;
    bool has_halo_color;
    bool label_has_its_color;
    uint32_t rules_hash; /* of all that only a new build can change */
} style_layer;

/* Such a layer's lines must keep their direction. */
static inline bool style_layer_has_sides(const style_layer *layer)
{
    return layer->paint.has_arrows || layer->paint.offset_stop_count > 0;
}

typedef struct {
    char name[OBCM_THEME_NAME_BYTES + 1];
    obc_rgb565 background;
    obc_inks inks;
    obc_rgb565 colors[OBCM_MAX_LAYERS][OBC_STYLE_COLOR_COUNT];
} style_theme;

typedef struct {
    double max_mpp;    /* may be infinite in the first */
    double detail_mpp; /* the scale at which the two below are measured */
    double simplify_px;
    double min_area_px;
    layer_set stored;
    layer_set outlined_or_cased; /* at some scale that the level serves */
    bool has_casings;
} style_level;

typedef struct {
    char *name; /* for messages */
    VEC(style_theme) themes;
    VEC(style_level) levels;
    VEC(style_layer) layers;
    layer_set expected; /* the author's own layers, which get a warning if they match nothing */
    size_t stop_count;
    uint32_t levels_hash;
    tag_keys keys;
    bool has_scale_key;
    uint32_t scale_key; /* whose value is the smallest scale at which an object shows */
} map_style;

#endif
