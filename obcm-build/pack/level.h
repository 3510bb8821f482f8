/* Turns a level's items into its features: simplified, cut and encoded, on all threads. */
#ifndef OBCM_BUILD_PACK_LEVEL_H
#define OBCM_BUILD_PACK_LEVEL_H

#include "levels/generalise.h"
#include "levels/simplify.h"
#include "pack/content.h"
#include "pack/feature.h"

typedef struct {
    feature_list features;
    VEC(byte_list) bodies; /* the memory that the features' bodies point into */
} level_features;

/* What the shards of a build add to a map. */
struct map_shards {
    size_t count;
    void (*add_texts)(const map_shards *shards, glyph_store *glyphs, byte_list *texts,
                      layer_set *label_layers);
    /* It is called for the shards in turn. */
    void (*add_level)(const map_shards *shards, const map_content *content, size_t index,
                      size_t lod, bool wants_labels, level_features *level);
};

/* Returns the coarsest grid whose steps are under a pixel everywhere in the bounds. */
obcm_grid level_grid(const style_level *level, obc_box bounds_udeg);

level_features level_encode(const generaliser *content, const style_level *level, obcm_grid grid,
                            obc_box bounds_udeg);

/* Takes over features whose bodies lie end to end in `bodies`. */
void level_features_take(level_features *level, feature_list *features, byte_list bodies);

void level_features_clear(level_features *level);

#endif
