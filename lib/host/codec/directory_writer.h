/* The header of the container that maps and routes share. */
#ifndef OBC_HOST_CODEC_DIRECTORY_WRITER_H
#define OBC_HOST_CODEC_DIRECTORY_WRITER_H

#include "host/codec/bytes.h"
#include "obcm/directory.h"

typedef struct {
    uint32_t tag;
    bool is_skippable;
    byte_list *bytes;
} obc_container_section;

static inline size_t obc_container_header_bytes(size_t section_count)
{
    return OBCM_HEADER_BYTES + section_count * OBCM_DIRECTORY_ENTRY_BYTES + OBCM_CHECKSUM_BYTES;
}

/* Returns how many bytes to take next from `offset`, or 0 at the end. A section that is read in
 * these pieces is never in memory as a whole, if it lies in a file. */
size_t obc_section_piece(const byte_list *bytes, size_t offset);

/* Returns the header's bytes. In the file, the sections must follow it in the order given. */
byte_list obc_container_header(uint32_t magic, const obc_container_section *sections, size_t count);

#endif
