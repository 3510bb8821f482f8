/* In a bank, blocks of any size lie end to end, and new ones are appended. When it is full, a new
 * block takes the place of an evicted one of the same size, or else the rest are moved together. */
#include "obcm/cache.h"

#include "base/bytes.h"
#include "base/checksum.h"

#define GOLDEN_RATIO_32 0x9E3779B9U

void obcm_cache_init(obcm_cache *cache, obc_storage storage, void *memory, uint32_t memory_bytes)
{
    const uint32_t table_bytes = sizeof(obcm_cache_bank);
    const uint32_t others = (memory_bytes - 1) / (OBCM_CACHE_BYTES + table_bytes);
    uint8_t *end = (uint8_t *)memory + memory_bytes;
    if (others > 0)
        end -= (uintptr_t)end % _Alignof(obcm_cache_bank) + (size_t)others * table_bytes;
    cache->storage = storage;
    cache->counters = (obcm_counters){0};
    cache->memory = memory;
    cache->memory_bytes = memory_bytes;
    cache->bank_count = 1 + others;
    cache->bank_bytes = (uint32_t)(end - cache->memory) / cache->bank_count;
    cache->other_banks = others > 0 ? (void *)end : NULL;
    obcm_cache_clear(cache);
}

static obcm_cache_bank *bank_at(obcm_cache *cache, uint32_t index)
{
    return index == 0 ? &cache->first_bank : &cache->other_banks[index - 1];
}

/* The golden ratio deals the sectors of a region out evenly, whatever the blocks' sizes. */
static obcm_cache_bank *bank_for(obcm_cache *cache, uint32_t sector)
{
    return bank_at(cache,
                   (uint32_t)((uint64_t)(sector * GOLDEN_RATIO_32) * cache->bank_count >> 32));
}

/* It relies on nothing in the memory, which the caller may have borrowed. */
void obcm_cache_clear(obcm_cache *cache)
{
    for (uint32_t i = 0; i < cache->bank_count; i++) {
        obcm_cache_bank *bank = bank_at(cache, i);
        bank->memory = cache->memory + (size_t)i * cache->bank_bytes;
        bank->count = 0;
        __builtin_memset(bank->hints, 0, sizeof bank->hints);
    }
    cache->latest = NULL;
    cache->clock = cache->this_walk_start = cache->last_walk_start = 0;
}

obcm_counters obcm_cache_take_counters(obcm_cache *cache)
{
    const obcm_counters counted = cache->counters;
    cache->counters = (obcm_counters){0};
    return counted;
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

/* The block of least worth is evicted first. Blocks that have left the view go oldest first. Those
 * still in it go newest first: each walk takes them in the same order, so the newest is needed
 * last, and plain LRU would miss every time once the view outgrew the cache. */
static uint64_t worth(const obcm_cache *cache, const obcm_cache_entry *entry)
{
    if (entry->last_use < cache->last_walk_start)
        return entry->last_use;
    const uint64_t tier = 1U + (entry->last_use >= cache->this_walk_start) + 2U * entry->is_index;
    return tier << 60 | (cache->clock - entry->last_use);
}

static uint32_t end_position(const obcm_cache_bank *bank)
{
    if (bank->count == 0)
        return 0;
    const obcm_cache_entry *last = &bank->entries[bank->count - 1];
    return last->position + last->size;
}

static obcm_cache_entry *least_worth(const obcm_cache *cache, obcm_cache_bank *bank)
{
    uint32_t victim = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < bank->count; i++) {
        const uint64_t own = worth(cache, &bank->entries[i]);
        victim = own < least ? i : victim;
        least = own < least ? own : least;
    }
    return &bank->entries[victim];
}

static void evict(obcm_cache_bank *bank, obcm_cache_entry *victim)
{
    const uint32_t size = victim->size;
    uint8_t *gap = bank->memory + victim->position;
    __builtin_memmove(gap, gap + size, end_position(bank) - victim->position - size);
    bank->count--;
    for (obcm_cache_entry *entry = victim; entry < bank->entries + bank->count; entry++) {
        entry[0] = entry[1];
        entry->position -= size;
    }
}

/* Returns an entry that has memory of this size, with nothing in it worth keeping. */
static obcm_cache_entry *make_room(const obcm_cache *cache, obcm_cache_bank *bank, uint32_t size)
{
    while (bank->count == OBC_CACHE_ENTRIES || cache->bank_bytes - end_position(bank) < size) {
        obcm_cache_entry *victim = least_worth(cache, bank);
        if (victim->size == size)
            return victim;
        evict(bank, victim);
    }
    bank->entries[bank->count] =
        (obcm_cache_entry){.position = end_position(bank), .size = (uint16_t)size};
    return &bank->entries[bank->count++];
}

static obc_status load(obcm_cache *cache, obcm_cache_bank *bank, obcm_block block,
                       obcm_block_kind kind)
{
    if (block.size < OBCM_CHECKSUM_BYTES || block.size > OBCM_MAX_BLOCK_BYTES)
        return OBC_ERR_STRUCTURE;
    obcm_cache_entry *entry = make_room(cache, bank, block.size);
    uint8_t *bytes = bank->memory + entry->position;
    obc_status status = obcm_cache_read(cache, block, bytes);
    if (status == OBC_OK &&
        obc_load_u32(bytes) !=
            obc_checksum(bytes + OBCM_CHECKSUM_BYTES, block.size - OBCM_CHECKSUM_BYTES, 0))
        status = OBC_ERR_STRUCTURE;
    entry->offset = block.offset;
    entry->is_index = kind == OBCM_BLOCK_INDEX;
    if (status == OBC_OK)
        cache->latest = entry;
    else
        evict(bank, entry);
    return status;
}

static bool holds(const obcm_cache_entry *entry, obcm_block block)
{
    return entry->offset == block.offset && entry->size == block.size;
}

static obcm_cache_entry *find(obcm_cache_bank *bank, uint32_t hint, obcm_block block)
{
    if (hint < bank->count && holds(&bank->entries[hint], block))
        return &bank->entries[hint];
    for (uint32_t i = bank->count; i-- > 0;) {
        if (holds(&bank->entries[i], block))
            return &bank->entries[i];
    }
    return NULL;
}

obc_status obcm_cache_get(obcm_cache *cache, obcm_block block, obcm_block_kind kind,
                          const uint8_t **bytes)
{
    /* Decoding asks for one chunk many times running, which counts as one use. */
    if (!cache->latest || !holds(cache->latest, block)) {
        const uint32_t sector = (uint32_t)(block.offset / OBCM_SECTOR_BYTES);
        obcm_cache_bank *bank = bank_for(cache, sector);
        uint8_t *hint = &bank->hints[sector % OBC_CACHE_ENTRIES];
        cache->latest = find(bank, *hint, block);
        cache->counters.cache_hits += cache->latest != NULL;
        const obc_status status = cache->latest ? OBC_OK : load(cache, bank, block, kind);
        if (!cache->latest)
            return status;
        *hint = (uint8_t)(cache->latest - bank->entries);
        cache->latest_bytes = bank->memory + cache->latest->position;
    }
    cache->latest->last_use = ++cache->clock;
    *bytes = cache->latest_bytes;
    return OBC_OK;
}
