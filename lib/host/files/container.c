#include "host/files/container.h"

#include <errno.h>
#include <inttypes.h>

static void write_and_free(byte_list *bytes, FILE *file)
{
    for (size_t at = 0, size; (size = obc_section_piece(bytes, at)) > 0; at += size)
        fwrite(bytes->items + at, 1, size, file);
    vec_free(bytes);
}

uint64_t obc_container_write(uint32_t magic, const obc_container_section *sections, size_t count,
                             FILE *file)
{
    byte_list header = obc_container_header(magic, sections, count);
    const uint64_t file_bytes = obc_load_u64(header.items + 8);
    write_and_free(&header, file);
    for (size_t i = 0; i < count; i++)
        write_and_free(sections[i].bytes, file);
    return file_bytes;
}

bool obc_container_explain(const char *path, obc_status status, const obcm_header *header,
                           uint64_t size, GError **error)
{
    if (status == OBC_ERR_VERSION && header->version != obcm_current_version(header->magic))
        return obc_fail(error, "%s: format version %u (0x%02X) cannot be read, only 0x%02X", path,
                        header->version, header->version, obcm_current_version(header->magic));
    if (status == OBC_ERR_VERSION || status == OBC_ERR_CAPACITY)
        return obc_fail(error, "%s: this file needs a newer version of %s", path, g_get_prgname());
    if (status == OBC_ERR_READ)
        return obc_fail_errno(error, path, "read");
    if (header->file_bytes > size)
        return obc_fail(error,
                        "%s: truncated, with %" PRIu64 " of its %" PRIu64
                        " bytes; " OBC_REMEDY_FOR_DAMAGE,
                        path, size, header->file_bytes);
    return obc_fail(
        error, "%s: its header or tables are damaged or truncated; " OBC_REMEDY_FOR_DAMAGE, path);
}

static bool section_is_sound(obcm_cache *cache, const obcm_section *section)
{
    uint8_t piece[16 * OBCM_MAX_BLOCK_BYTES];
    uint32_t checksum = 0;
    for (uint64_t at = 0; at < section->size; at += sizeof piece) {
        const obcm_block range = {section->offset + at,
                                  (uint32_t)MIN(section->size - at, sizeof piece)};
        if (obcm_cache_read(cache, range, piece) != OBC_OK)
            return false;
        checksum = obcm_section_checksum(checksum, piece, range.size);
    }
    return checksum == section->checksum;
}

bool obc_container_check(obcm_cache *cache, uint32_t magic, const char *path, GError **error)
{
    uint8_t directory[OBCM_MAX_BLOCK_BYTES];
    obcm_header header;
    if (obcm_header_read(cache, magic, directory, &header) != OBC_OK)
        return obc_fail(error, "%s: the header is damaged; " OBC_REMEDY_FOR_DAMAGE, path);

    uint64_t end = header.header_bytes;
    for (uint32_t i = 0; i < header.section_count; i++) {
        const obcm_section section = obcm_header_section(directory, i);
        const uint32_t tag = GUINT32_TO_LE(section.tag);
        if (section.offset != end || !section_is_sound(cache, &section))
            return obc_fail(
                error, "%s: section %.4s, at byte %" PRIu64 ", is damaged; " OBC_REMEDY_FOR_DAMAGE,
                path, (const char *)&tag, section.offset);
        end += section.size;
    }
    if (end != cache->storage.size_bytes)
        return obc_fail(error, "%s: %" PRIu64 " stray bytes follow its end; " OBC_REMEDY_FOR_DAMAGE,
                        path, cache->storage.size_bytes - end);
    return true;
}
