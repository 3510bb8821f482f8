/* Packs one level in upstream's format. Every feature is clipped to a leaf of the tree, and a leaf
 * is split until its features fit a chunk. */
#ifndef OBCM_BUILD_EXPORT_LEVEL_H
#define OBCM_BUILD_EXPORT_LEVEL_H

#include "export/quadtree.h"
#include "levels/generalise.h"

/* Upstream's firmware does not cache a chunk that is larger than this. */
#define UPSTREAM_CHUNK_BYTES 4096

typedef struct {
    size_t written;
    size_t left_out; /* from leaves that were too small to split */
} feature_tally;

/* `style_ids` has an entry for each layer, which is 0 to leave it out. */
quadtree upstream_level(const generaliser *content, const style_level *level, obcm_grid grid,
                        obc_box bounds_udeg, const uint8_t *style_ids, feature_tally *tally);

#endif
