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
    uint64_t offset = obc_container_header_bytes(count);
    uint64_t file_bytes = offset;
    for (size_t i = 0; i < count; i++)
        file_bytes += sections[i].bytes->count;

    byte_list header = {0};
    put_uint(&header, magic, 4);
    put_uint(&header, obcm_current_version(magic), 1);
    put_uint(&header, count, 1);
    put_uint(&header, 0, 2);
    put_uint(&header, file_bytes, 8);
    for (size_t i = 0; i < count; i++) {
        const byte_list *bytes = sections[i].bytes;
        put_uint(&header, sections[i].tag, 4);
        put_uint(&header, sections[i].is_skippable ? OBCM_SECTION_SKIPPABLE : 0, 4);
        put_uint(&header, offset, 8);
        put_uint(&header, bytes->count, 8);
        put_uint(&header, checksum_of(bytes), 4);
        offset += bytes->count;
    }
    put_uint(&header, obc_checksum(header.items, header.count, 0), 4);
    return header;
}
