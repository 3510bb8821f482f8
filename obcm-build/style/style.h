/* A style: which objects go into which layers and levels, and how they look. docs/styles.md
 * describes the language. */
#ifndef OBCM_BUILD_STYLE_H
#define OBCM_BUILD_STYLE_H

#include "host/message.h"
#include "host/vec.h"
#include "obcm/format.h"
#include "scene/inks.h"
#include "scene/style.h"
#include "style/match.h"

#define STYLE_MAX_STOPS 8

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

typedef struct {
    char *name;
    tag_match match;
    obc_style look; /* its `stops` pointer is not set */
    obc_width_stop stops[STYLE_MAX_STOPS];
    double min_mpp;
    double max_mpp;
    double min_area_px; /* negative to use the level's */
    bool continues;
    bool takes_outlines;
    bool takes_enclosures;
} style_layer;

typedef struct {
    double max_mpp;    /* may be infinite in the first */
    double detail_mpp; /* the scale at which the two below are measured */
    double simplify_px;
    double min_area_px;
    layer_set stored;
    layer_set outlined_or_cased; /* at some scale that the level serves */
} style_level;

typedef struct {
    char *name; /* for messages */
    obc_rgb565 background;
    obc_inks inks;
    VEC(style_level) levels;
    VEC(style_layer) layers;
    tag_keys keys;
} map_style;

/* A built-in style's name, or the path of a file. */
bool style_load(map_style *style, const char *name, GError **error);

void style_clear(map_style *style);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(map_style, style_clear)

#endif
