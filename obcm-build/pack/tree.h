/* Packs a level's features into chunks, under a loose quadtree of index blocks. */
#ifndef OBCM_BUILD_PACK_TREE_H
#define OBCM_BUILD_PACK_TREE_H

#include "pack/feature.h"

/* Appends the tree to `file`, whose first byte lies at `file_offset` in the map. Returns the size
 * of the root, which is written last, or 0 if there are no features. The features are reordered. */
uint16_t tree_pack(feature_list *features, size_t chunk_bytes, byte_list *file,
                   uint64_t file_offset);

#endif
