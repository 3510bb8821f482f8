/* Divides a level's features into chunks of whole sectors, each nearly full and compact on the
 * ground. A card delivers whole sectors, so a chunk that shared one would waste half of it. */
#ifndef OBCM_BUILD_PACK_CHUNKS_H
#define OBCM_BUILD_PACK_CHUNKS_H

#include "pack/feature.h"

typedef struct {
    obc_box box_steps;
    packed_feature *features;
    uint32_t count;
    uint16_t size;
} chunk_plan;

typedef VEC(chunk_plan) chunk_list;

/* Plans the chunks. This reorders the features, and the chunks then point into that array. */
void chunks_plan(packed_feature *features, size_t count, size_t target_bytes, chunk_list *chunks);

/* Sorts the chunk's features into runs, and appends the chunk's block. */
void chunk_encode(const chunk_plan *chunk, byte_list *out);

/* Pads the block that begins at `start` to whole sectors, and writes its checksum. */
void close_sectors(byte_list *out, size_t start);

#endif
