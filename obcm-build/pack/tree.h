/* Packs a level's features into chunks, under a loose quadtree of index blocks. */
#ifndef OBCM_BUILD_PACK_TREE_H
#define OBCM_BUILD_PACK_TREE_H

#include "pack/feature.h"

typedef struct tree_writer tree_writer;

/* The tree is appended to `file`, whose first byte lies at `file_offset` in the map. */
tree_writer *tree_begin(size_t chunk_bytes, byte_list *file, uint64_t file_offset);

/* Each call writes a branch, so the features should lie together. They are reordered. */
void tree_add(tree_writer *writer, feature_list *features);

/* Frees the writer. Returns the size of the root, which is written last, or 0 if there are no
 * features. */
uint16_t tree_finish(tree_writer *writer);

#endif
