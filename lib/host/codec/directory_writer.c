#include "host/codec/directory_writer.h"

_Static_assert(OBC_TRIM_BYTES % OBCM_MAX_BLOCK_BYTES == 0, "pieces give the whole's checksum");

size_t obc_section_piece(const byte_list *bytes, size_t offset)
{
    obc_trim(bytes->allocator);
    return bytes->count - offset < OBC_TRIM_BYTES ? bytes->count - offset : OBC_TRIM_BYTES;
}

static uint32_t checksum_of(const byte_list *bytes)
{
    uint32_t checksum = 0;
    for (size_t at = 0, size; (size = obc_section_piece(bytes, at)) > 0; at += size)
        checksum = obcm_section_checksum(checksum, bytes->items + at, size);
    return checksum;
}

byte_list obc_container_header(uint32_t magic, const obc_container_section *sections, size_t count)
{
    obcm_section entries[OBCM_MAX_SECTIONS];
    uint64_t offset = obc_container_header_bytes(count);
    for (size_t i = 0; i < count; i++) {
        const byte_list *bytes = sections[i].bytes;
        entries[i] =
            (obcm_section){sections[i].tag, sections[i].is_skippable ? OBCM_SECTION_SKIPPABLE : 0,
                           offset, bytes->count, checksum_of(bytes)};
        offset += bytes->count;
    }
    byte_list header = {0};
    vec_resize(&header, obc_container_header_bytes(count));
    obcm_header_store(header.items, magic, entries, (uint32_t)count);
    return header;
}
