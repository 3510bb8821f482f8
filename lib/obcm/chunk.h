/* Reads the features in a chunk. A feature's head, which has its box and size, can be read and the
 * rest skipped without decoding a point. */
#ifndef OBCM_CHUNK_H
#define OBCM_CHUNK_H

#include "base/bytes.h"
#include "obcm/map.h"

typedef struct {
    const uint8_t *bytes;
    uint32_t next; /* the offset of what follows the feature that was read last */
    uint32_t end;  /* four bytes short of the block's, so that any field can be loaded as a word */
    obcm_grid grid;
    obc_point origin_steps;
    obc_point room_steps; /* from there to the greatest coordinates */
    uint32_t place_bytes;
    uint32_t left_in_run;
    uint16_t layer;
    int8_t bridge_level;
    uint8_t coarsest;
} obcm_chunk;

typedef struct {
    uint32_t offset; /* of the feature in its chunk */
    obc_box box_udeg;
    uint32_t point_count;
    uint32_t first_point_bit; /* in the chunk */
    uint32_t delta_bits;
    obc_point size_steps;
    obc_cursor extras;
} obcm_feature;

/* One axis of a feature's points. */
typedef struct {
    uint32_t first_bits;
    uint32_t delta_bits;
} obcm_axis_code;

static inline obcm_axis_code obcm_axis_code_of(int32_t size_steps, uint32_t delta_bits)
{
    const uint32_t bits = (uint32_t)obc_bit_length((uint32_t)size_steps | 1U);
    return (obcm_axis_code){bits, bits < delta_bits ? bits : delta_bits};
}

/* The bytes belong to the cache, and are lost when another block is asked for. */
obc_status obcm_chunk_open(obcm_chunk *chunk, obcm_cache *cache, obcm_grid grid, obcm_block block);

static inline bool obcm_chunk_has_more(const obcm_chunk *chunk)
{
    return chunk->left_in_run > 0 ||
           (chunk->next < chunk->end && chunk->bytes[chunk->next + 3] != 0);
}

/* Reads the next feature's head. The chunk then has that feature's layer and bridge level, from its
 * run. A malformed head ends the chunk. */
obc_status obcm_chunk_next(obcm_chunk *chunk, obcm_feature *feature);

/* Reads the head of the feature at an offset that obcm_chunk_next once gave. */
obc_status obcm_chunk_seek(obcm_chunk *chunk, uint32_t offset, obcm_feature *feature);

/* Decodes the points. `rest` is left at the extras that do not belong to the geometry, such as a
 * label's glyphs. */
obc_status obcm_feature_decode(const obcm_chunk *chunk, const obcm_feature *feature,
                               obc_geometry *geometry, obc_cursor *rest);

#endif
