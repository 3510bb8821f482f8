/* Packs a level's features into chunks under a quadtree.
 *
 * The tree is loose: a feature goes whole to the cell that holds its centre, as deep as its size
 * allows, and the index gives each chunk's true box. So packing cuts nothing. Several levels of the
 * tree share one index block, which fits a sector. */
#ifndef OBCM_BUILD_PACK_TREE_H
#define OBCM_BUILD_PACK_TREE_H

#include "pack/feature.h"

/* Appends the blocks to `file`, which starts at `file_offset`, with the root last. Returns the
 * root's size, or 0 if there are no features. */
uint16_t tree_pack(feature_list *features, size_t chunk_bytes, byte_list *file,
                   uint64_t file_offset);

#endif
