/* Builds one shard's levels, and reads the shards back for the merge. */
#ifndef OBCM_BUILD_SHARDS_SHARD_H
#define OBCM_BUILD_SHARDS_SHARD_H

#include "pack/labels.h"
#include "shards/part.h"

/* After these come LEVEL_SECTION_COUNT for each level. */
enum { SHARD_FACTS, SHARD_MASK, SHARD_GLYPHS, SHARD_TEXTS, SHARD_LEVELS };
enum { LEVEL_FEATURES, LEVEL_INNER_LABELS, LEVEL_BORDER_LABELS, LEVEL_SECTION_COUNT };

static inline size_t shard_section(size_t lod, size_t section)
{
    return SHARD_LEVELS + lod * LEVEL_SECTION_COUNT + section;
}

typedef struct {
    size_t shape_count;
    layer_set label_layers;
} shard_facts;

/* A placed label, with what the merge needs of its candidate. */
typedef struct {
    placed_label label;
    double weight;
    uint32_t text; /* its number in the shard, from 1; or 0 */
    uint32_t twin; /* a hash that is the same in every shard */
    uint16_t layer;
    bool is_on_line;
} shard_label;

/* A glyph in a text. */
typedef struct {
    uint32_t number; /* in the shard */
    obc_point pen;
} shard_glyph;

/* `copies` are the shapes of other shards that reach into this one. */
void shard_build(part_writer *part, const map_content *content, const plan_shard *shard,
                 const shape_list *copies);

#endif
