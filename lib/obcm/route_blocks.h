/* What the two halves of the route writer share: putting blocks into the file. */
#ifndef OBCM_ROUTE_BLOCKS_H
#define OBCM_ROUTE_BLOCKS_H

#include "obcm/route_writer_state.h"

enum {
    OBCR_INFO_AT =
        OBCM_HEADER_BYTES + OBCR_SECTION_COUNT * OBCM_DIRECTORY_ENTRY_BYTES + OBCM_CHECKSUM_BYTES,
    OBCR_LODS_AT = OBCR_INFO_AT + OBCM_TABLE_HEADER_BYTES + OBCR_GUIDED_INFO_BYTES,
    OBCR_TREES_AT = OBCR_LODS_AT + OBCM_TABLE_HEADER_BYTES + OBCR_WRITTEN_LODS * OBCR_LOD_BYTES,
};

/* The first failure stands, and nothing is written after it. */
void obcr_writer_fail(obcr_writer *writer, obcr_writer_state state);

void obcr_write_bytes(obcr_writer *writer, uint32_t offset, const uint8_t *bytes, uint32_t size);

/* Gives the block its prefix and checksum, and writes it with the prefix at this offset. */
void obcr_write_block(obcr_writer *writer, obcr_draft *draft, uint32_t offset);

/* Adds the block to the end of the file, if one has been begun, and empties the draft. */
void obcr_append_block(obcr_writer *writer, obcr_draft *draft);

/* Adds a point to the level that is being written. */
void obcr_append_point(obcr_writer *writer, obc_route_point point, bool starts_segment);

#endif
