/* The container that maps and routes share: a header, a list of sections, and tables. */
#ifndef OBCM_DIRECTORY_H
#define OBCM_DIRECTORY_H

#include <stddef.h>

#include "base/bytes.h"
#include "base/geometry.h"
#include "obcm/cache.h"
#include "obcm/route_format.h"

typedef struct {
    uint32_t tag;
    uint32_t flags;
    uint64_t offset;
    uint64_t size;
    uint32_t checksum;
} obcm_section;

typedef struct {
    uint32_t magic; /* this and the version are set as soon as the magic matches */
    uint8_t version;
    uint64_t file_bytes; /* as written; set as soon as the header's checksum holds */
    uint32_t checksum;   /* covers those of the sections, and so tells one file from another */
    uint32_t header_bytes;
    uint32_t section_count;
} obcm_header;

/* The version that this release reads and writes for a kind of file. */
static inline uint8_t obcm_current_version(uint32_t magic)
{
    if (magic == OBCR_MAGIC)
        return OBCR_VERSION;
    return OBCM_VERSION;
}

/* Reads and verifies the header into `buffer`, which holds OBCM_MAX_BLOCK_BYTES. */
obc_status obcm_header_read(obcm_cache *cache, uint32_t magic, uint8_t *buffer,
                            obcm_header *header);

/* `buffer` is what obcm_header_read filled. */
obcm_section obcm_header_section(const uint8_t *buffer, uint32_t index);

/* Stores the header of a file that ends with the last of these sections. */
void obcm_header_store(uint8_t *buffer, uint32_t magic, const obcm_section *sections,
                       uint32_t count);

/* A section's checksum takes OBCM_MAX_BLOCK_BYTES at a time, each seeded with the one before, so it
 * can be made piecemeal. Start with a `running` of 0. */
uint32_t obcm_section_checksum(uint32_t running, const uint8_t *bytes, size_t size);

/* Reads and verifies a whole section. Returns OBC_ERR_CAPACITY if it does not fit. */
obc_status obcm_section_read(obcm_cache *cache, const obcm_section *section, uint8_t *buffer,
                             uint32_t buffer_bytes);

/* Reads the header through the cache's memory, which must hold no blocks, and finds the section for
 * each tag. An absent section is all zero. Returns OBC_ERR_VERSION if the file has an unknown
 * section that may not be skipped. */
obc_status obcm_directory_read(obcm_cache *cache, uint32_t magic, obcm_header *header,
                               const uint32_t *tags, obcm_section *sections, uint32_t count);

typedef struct {
    uint32_t record_bytes;
    uint32_t least_count;
    uint32_t most_count;
    /* Returns false if the record is impossible. */
    bool (*parse)(void *context, uint32_t index, const uint8_t *record);
} obcm_table_layout;

/* Reads through the cache's memory, which must hold no blocks. */
obc_status obcm_table_read(obcm_cache *cache, const obcm_section *section,
                           const obcm_table_layout *layout, void *context);

static inline obc_box obcm_load_box(const uint8_t *at)
{
    return (obc_box){{obc_load_i32(at), obc_load_i32(at + 4)},
                     {obc_load_i32(at + 8), obc_load_i32(at + 12)}};
}

#endif
