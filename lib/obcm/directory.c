#include "obcm/directory.h"

#include "base/checksum.h"

obcm_section obcm_header_section(const uint8_t *buffer, uint32_t index)
{
    const uint8_t *entry = buffer + OBCM_HEADER_BYTES + (size_t)index * OBCM_DIRECTORY_ENTRY_BYTES;
    return (obcm_section){obc_load_u32(entry), obc_load_u32(entry + 4), obc_load_u64(entry + 8),
                          obc_load_u64(entry + 16), obc_load_u32(entry + 24)};
}

static obc_status read_signature(obcm_cache *cache, uint32_t magic, uint8_t *buffer,
                                 obcm_header *header)
{
    enum { SIGNATURE_BYTES = 6 };
    if (cache->storage.size_bytes < SIGNATURE_BYTES)
        return OBC_ERR_NOT_A_MAP;
    const obc_status status = obcm_cache_read(cache, (obcm_block){0, SIGNATURE_BYTES}, buffer);
    if (status != OBC_OK)
        return status;
    if (obc_load_u32(buffer) != magic)
        return OBC_ERR_NOT_A_MAP;

    header->magic = magic;
    header->version = buffer[4];
    header->section_count = buffer[5];
    if (header->version != obcm_current_version(magic))
        return OBC_ERR_VERSION;
    return header->section_count <= OBCM_MAX_SECTIONS ? OBC_OK : OBC_ERR_STRUCTURE;
}

obc_status obcm_header_read(obcm_cache *cache, uint32_t magic, uint8_t *buffer, obcm_header *header)
{
    *header = (obcm_header){0};
    obc_status status = read_signature(cache, magic, buffer, header);
    if (status != OBC_OK)
        return status;

    const uint32_t summed = OBCM_HEADER_BYTES + header->section_count * OBCM_DIRECTORY_ENTRY_BYTES;
    header->header_bytes = summed + OBCM_CHECKSUM_BYTES;
    status = obcm_cache_read(cache, (obcm_block){0, header->header_bytes}, buffer);
    if (status != OBC_OK)
        return status;
    header->checksum = obc_load_u32(buffer + summed);
    if (header->checksum != obc_checksum(buffer, summed, 0))
        return OBC_ERR_STRUCTURE;

    header->file_bytes = obc_load_u64(buffer + 8);
    if (header->file_bytes > cache->storage.size_bytes || header->file_bytes > OBCM_MAX_FILE_BYTES)
        return OBC_ERR_STRUCTURE;
    for (uint32_t i = 0; i < header->section_count; i++) {
        const obcm_section section = obcm_header_section(buffer, i);
        if (section.offset < header->header_bytes || section.offset > header->file_bytes ||
            section.size > header->file_bytes - section.offset)
            return OBC_ERR_STRUCTURE;
    }
    return OBC_OK;
}

void obcm_header_store(uint8_t *buffer, uint32_t magic, const obcm_section *sections,
                       uint32_t count)
{
    obc_store_uint(buffer, magic, 4);
    buffer[4] = obcm_current_version(magic);
    obc_store_uint(buffer + 5, count, 3);
    obc_store_uint(buffer + 8, sections[count - 1].offset + sections[count - 1].size, 8);
    uint8_t *entry = buffer + OBCM_HEADER_BYTES;
    for (uint32_t i = 0; i < count; i++, entry += OBCM_DIRECTORY_ENTRY_BYTES) {
        obc_store_uint(entry, sections[i].tag, 4);
        obc_store_uint(entry + 4, sections[i].flags, 4);
        obc_store_uint(entry + 8, sections[i].offset, 8);
        obc_store_uint(entry + 16, sections[i].size, 8);
        obc_store_uint(entry + 24, sections[i].checksum, 4);
    }
    obc_store_uint(entry, obc_checksum(buffer, (size_t)(entry - buffer), 0), OBCM_CHECKSUM_BYTES);
}

uint32_t obcm_section_checksum(uint32_t running, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += OBCM_MAX_BLOCK_BYTES) {
        const size_t left = size - at;
        running = obc_checksum(bytes + at,
                               left < OBCM_MAX_BLOCK_BYTES ? left : OBCM_MAX_BLOCK_BYTES, running);
    }
    return running;
}

obc_status obcm_section_read(obcm_cache *cache, const obcm_section *section, uint8_t *buffer,
                             uint32_t buffer_bytes)
{
    if (section->size > buffer_bytes)
        return OBC_ERR_CAPACITY;
    const uint32_t size = (uint32_t)section->size;
    const obc_status status = obcm_cache_read(cache, (obcm_block){section->offset, size}, buffer);
    if (status != OBC_OK)
        return status;
    return obcm_section_checksum(0, buffer, size) == section->checksum ? OBC_OK : OBC_ERR_STRUCTURE;
}

obc_status obcm_directory_read(obcm_cache *cache, uint32_t magic, obcm_header *header,
                               const uint32_t *tags, obcm_section *sections, uint32_t count)
{
    const obc_status status = obcm_header_read(cache, magic, cache->memory, header);
    if (status != OBC_OK)
        return status;

    __builtin_memset(sections, 0, count * sizeof *sections);
    for (uint32_t i = 0; i < header->section_count; i++) {
        const obcm_section section = obcm_header_section(cache->memory, i);
        uint32_t known = 0;
        while (known < count && tags[known] != section.tag)
            known++;
        if (known < count)
            sections[known] = section;
        else if (!(section.flags & OBCM_SECTION_SKIPPABLE))
            return OBC_ERR_VERSION;
    }
    return OBC_OK;
}

obc_status obcm_table_read(obcm_cache *cache, const obcm_section *section,
                           const obcm_table_layout *layout, void *context)
{
    uint8_t *bytes = cache->memory;
    if (section->size < OBCM_TABLE_HEADER_BYTES)
        return OBC_ERR_STRUCTURE;
    const obc_status status = obcm_section_read(
        cache, section, bytes,
        cache->memory_bytes < OBCM_MAX_TABLE_BYTES ? cache->memory_bytes : OBCM_MAX_TABLE_BYTES);
    if (status != OBC_OK)
        return status;

    const uint32_t count = obc_load_u16(bytes);
    const uint32_t record_bytes = obc_load_u16(bytes + 2);
    if (count > layout->most_count)
        return OBC_ERR_CAPACITY;
    if (count < layout->least_count || record_bytes < layout->record_bytes ||
        OBCM_TABLE_HEADER_BYTES + count * record_bytes != section->size)
        return OBC_ERR_STRUCTURE;
    for (uint32_t i = 0; i < count; i++) {
        if (!layout->parse(context, i, bytes + OBCM_TABLE_HEADER_BYTES + (size_t)i * record_bytes))
            return OBC_ERR_STRUCTURE;
    }
    return OBC_OK;
}
