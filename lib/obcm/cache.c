/* Blocks of any size lie end to end. New ones are appended; when the memory is full one takes
 * the place of an evicted block of its size, or else the rest are moved together. */
#include "obcm/cache.h"

#include "base/bytes.h"
#include "base/checksum.h"

void obcm_cache_init(obcm_cache *cache, obc_storage storage, void *memory, uint32_t memory_bytes)
{
    cache->storage = storage;
    cache->counters = (obcm_counters){0};
    cache->memory = memory;
    cache->memory_bytes = memory_bytes;
    __builtin_memset(cache->hints, 0, sizeof cache->hints);
    obcm_cache_clear(cache);
}

void obcm_cache_clear(obcm_cache *cache)
{
    cache->count = cache->latest = 0;
    cache->clock = cache->this_walk_start = cache->last_walk_start = 0;
}

void obcm_cache_start_walk(obcm_cache *cache)
{
    cache->last_walk_start = cache->this_walk_start;
    cache->this_walk_start = ++cache->clock;
}

obc_status obcm_cache_read(obcm_cache *cache, obcm_block range, void *buffer)
{
    const obc_storage *storage = &cache->storage;
    if (range.offset > storage->size_bytes || range.size > storage->size_bytes - range.offset)
        return OBC_ERR_STRUCTURE;
    if (range.size == 0)
        return OBC_OK;

    const uint64_t first_sector = range.offset / OBCM_SECTOR_BYTES;
    const uint64_t last_sector = (range.offset + range.size - 1) / OBCM_SECTOR_BYTES;
    cache->counters.bytes_read += (last_sector - first_sector + 1) * OBCM_SECTOR_BYTES;
    cache->counters.reads++;
    return storage->read(storage->context, range.offset, buffer, range.size) ? OBC_OK
                                                                             : OBC_ERR_READ;
}

/* The lowest goes first. Blocks that have left the view go oldest first. Those still in it go
 * newest first: each walk takes them in the same order, so the newest is needed last, and plain LRU
 * would miss every time once the view outgrew the cache. */
static uint64_t worth(const obcm_cache *cache, const obcm_cache_entry *entry)
{
    if (entry->last_use < cache->last_walk_start)
        return entry->last_use;
    const uint64_t tier = 1U + (entry->last_use >= cache->this_walk_start) + 2U * entry->is_index;
    return tier << 60 | (cache->clock - entry->last_use);
}

static uint32_t end_position(const obcm_cache *cache)
{
    if (cache->count == 0)
        return 0;
    const obcm_cache_entry *last = &cache->entries[cache->count - 1];
    return last->position + last->size;
}

static uint32_t least_worth(const obcm_cache *cache)
{
    uint32_t victim = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < cache->count; i++) {
        const uint64_t own = worth(cache, &cache->entries[i]);
        victim = own < least ? i : victim;
        least = own < least ? own : least;
    }
    return victim;
}

static void evict(obcm_cache *cache, uint32_t victim)
{
    obcm_cache_entry *entries = cache->entries;
    const obcm_cache_entry gone = entries[victim];
    __builtin_memmove(cache->memory + gone.position, cache->memory + gone.position + gone.size,
                      end_position(cache) - gone.position - gone.size);
    cache->count--;
    for (uint32_t i = victim; i < cache->count; i++) {
        entries[i] = entries[i + 1];
        entries[i].position -= gone.size;
    }
}

/* Returns an entry with memory of this size, and nothing in it worth keeping. */
static uint32_t make_room(obcm_cache *cache, uint32_t size)
{
    while (cache->count == OBC_CACHE_ENTRIES || cache->memory_bytes - end_position(cache) < size) {
        const uint32_t victim = least_worth(cache);
        if (cache->entries[victim].size == size)
            return victim;
        evict(cache, victim);
    }
    cache->entries[cache->count] =
        (obcm_cache_entry){.position = end_position(cache), .size = (uint16_t)size};
    return cache->count++;
}

static obc_status load(obcm_cache *cache, obcm_block block, obcm_block_kind kind)
{
    if (block.size < OBCM_CHECKSUM_BYTES || block.size > OBCM_MAX_BLOCK_BYTES)
        return OBC_ERR_STRUCTURE;
    cache->latest = make_room(cache, block.size);
    obcm_cache_entry *entry = &cache->entries[cache->latest];
    uint8_t *bytes = cache->memory + entry->position;
    obc_status status = obcm_cache_read(cache, block, bytes);
    if (status == OBC_OK &&
        obc_load_u32(bytes) !=
            obc_checksum(bytes + OBCM_CHECKSUM_BYTES, block.size - OBCM_CHECKSUM_BYTES, 0))
        status = OBC_ERR_STRUCTURE;
    entry->offset = block.offset;
    entry->is_index = kind == OBCM_BLOCK_INDEX;
    if (status != OBC_OK)
        evict(cache, cache->latest);
    return status;
}

static bool holds(const obcm_cache *cache, uint32_t entry, obcm_block block)
{
    return entry < cache->count && cache->entries[entry].offset == block.offset &&
           cache->entries[entry].size == block.size;
}

obc_status obcm_cache_get(obcm_cache *cache, obcm_block block, obcm_block_kind kind,
                          const uint8_t **bytes)
{
    /* Decoding asks for one chunk many times running, which counts as one use. */
    if (!holds(cache, cache->latest, block)) {
        uint8_t *hint =
            &cache->hints[(uint32_t)(block.offset / OBCM_SECTOR_BYTES) % OBC_CACHE_ENTRIES];
        uint32_t after = holds(cache, *hint, block) ? *hint + 1U : cache->count;
        while (after > 0 && !holds(cache, after - 1, block))
            after--;
        if (after > 0) {
            cache->latest = after - 1;
            cache->counters.cache_hits++;
        } else {
            const obc_status status = load(cache, block, kind);
            if (status != OBC_OK)
                return status;
        }
        *hint = (uint8_t)cache->latest;
    }
    cache->entries[cache->latest].last_use = ++cache->clock;
    *bytes = cache->memory + cache->entries[cache->latest].position;
    return OBC_OK;
}
