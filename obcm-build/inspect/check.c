#include <inttypes.h>

#include "inspect/inspect.h"
#include "inspect/scan.h"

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

/* Sections that this version does not know have checksums too. */
static bool check_sections(obc_map_file *file, GError **error)
{
    obcm_cache *cache = &file->map.cache;
    uint8_t directory[OBCM_MAX_BLOCK_BYTES];
    obcm_header header;
    if (obcm_header_read(cache, directory, &header) != OBC_OK)
        return obc_fail(error, "%s: the header is damaged; copy or build it again", file->path);

    uint64_t end = header.header_bytes;
    for (uint32_t i = 0; i < header.section_count; i++) {
        const obcm_section section = obcm_header_section(directory, i);
        const uint32_t tag = GUINT32_TO_LE(section.tag);
        if (section.offset != end || !section_is_sound(cache, &section))
            return obc_fail(
                error, "%s: section %.4s, at byte %" PRIu64 ", is damaged; copy or build it again",
                file->path, (const char *)&tag, section.offset);
        end += section.size;
    }
    if (end != cache->storage.size_bytes)
        return obc_fail(error, "%s: %" PRIu64 " stray bytes follow the map; copy or build it again",
                        file->path, cache->storage.size_bytes - end);
    return true;
}

static void count_feature(void *count, const scanned_feature *feature)
{
    (void)feature;
    ++*(size_t *)count;
}

bool inspect_check(obc_map_file *file, FILE *out, GError **error)
{
    size_t count = 0;
    check_sections(file, error);
    for (uint32_t lod = 0; lod < file->map.scene.lod_count && !*error; lod++)
        scan_level(file, lod, count_feature, &count, error);
    if (*error)
        return false;

    g_autofree char *path = obc_printable(file->path);
    g_autofree char *features = obc_count_text(count, "feature");
    g_autofree char *bytes = obc_count_text(file->map.header.file_bytes, "byte");
    if (!obc_is_quiet())
        fprintf(out, "%s: OK, %s in %s\n", path, features, bytes);
    return true;
}
