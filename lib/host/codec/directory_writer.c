#include "host/codec/directory_writer.h"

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
        put_uint(&header, obcm_section_checksum(0, bytes->items, bytes->count), 4);
        offset += bytes->count;
    }
    put_uint(&header, obc_checksum(header.items, header.count, 0), 4);
    return header;
}
