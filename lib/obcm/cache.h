/* The cache of index blocks and chunks, and the one place where a map's bytes are read.
 *
 * Finding and evicting a block search a table, and evicting moves memory, which is quick only while
 * both are small. So a large cache is divided into banks of about OBCM_CACHE_BYTES, and a block's
 * offset in the file decides its bank. A device's cache is one bank. */
#ifndef OBCM_CACHE_H
#define OBCM_CACHE_H

#include <stdbool.h>

#include "base/capacity.h"
#include "obc/base.h"
#include "obc/map.h"
#include "obc/render.h"
#include "obcm/format.h"

#define OBCM_SECTOR_BYTES 512

typedef struct {
    uint64_t offset;
    uint32_t size;
} obcm_block;

/* An index block is kept longer than a chunk, since a walk comes back to it after each child. */
typedef enum { OBCM_BLOCK_CHUNK, OBCM_BLOCK_INDEX } obcm_block_kind;

typedef struct {
    uint64_t offset;
    uint64_t last_use;
    uint32_t position; /* in its bank's memory */
    uint16_t size;
    bool is_index;
} obcm_cache_entry;

typedef struct {
    uint8_t *memory;
    uint32_t count;
    obcm_cache_entry entries[OBC_CACHE_ENTRIES]; /* in order of position */
    uint8_t hints[OBC_CACHE_ENTRIES]; /* by a block's sector, the entry where it was last found */
} obcm_cache_bank;

typedef struct {
    obc_storage storage;
    obcm_counters counters;
    uint8_t *memory;
    uint32_t memory_bytes;
    uint32_t bank_count;
    uint32_t bank_bytes;
    obcm_cache_entry *latest;    /* the entry that was used last, or NULL */
    const uint8_t *latest_bytes; /* its block */
    uint64_t clock;              /* ticks at each use */
    uint64_t this_walk_start;
    uint64_t last_walk_start;
    obcm_cache_bank first_bank;
    obcm_cache_bank *other_banks; /* at the end of the memory */
} obcm_cache;

#ifdef OBC_SMALL
_Static_assert(OBC_RENDERER_BYTES + OBCM_CACHE_BYTES + sizeof(obcm_cache) < 48 << 10,
               "the small profile outgrew its RAM");
#endif

/* `memory_bytes` is at least OBCM_MAX_BLOCK_BYTES. */
void obcm_cache_init(obcm_cache *cache, obc_storage storage, void *memory, uint32_t memory_bytes);
void obcm_cache_clear(obcm_cache *cache);

obcm_counters obcm_cache_take_counters(obcm_cache *cache);

/* Tells the cache that a new sweep over the view begins. */
void obcm_cache_start_walk(obcm_cache *cache);

/* Gives a block whose checksum held when it was read. The bytes stay valid until another block is
 * asked for. A failure is not remembered. */
obc_status obcm_cache_get(obcm_cache *cache, obcm_block block, obcm_block_kind kind,
                          const uint8_t **bytes);

/* Reads without caching, and verifies only that the range is in the file. */
obc_status obcm_cache_read(obcm_cache *cache, obcm_block range, void *buffer);

#endif
