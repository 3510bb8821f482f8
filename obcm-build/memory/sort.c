#include "memory/sort.h"

#include <glib.h>
#include <string.h>

#include "host/os/vec.h"

enum { FEW_ENTRIES = 12, MOST_BUCKET_BITS = 11, STACK_ENTRIES = 1024, MANY_ITEMS = 1 << 15 };

typedef struct {
    uint64_t key;
    size_t index;
} entry;

static void sort_by_insertion(entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const entry moved = entries[i];
        size_t to = i;
        for (; to > 0 && entries[to - 1].key > moved.key; to--)
            entries[to] = entries[to - 1];
        entries[to] = moved;
    }
}

static uint32_t bit_length(uint64_t value)
{
    return 64 - (uint32_t)__builtin_clzll(value | 1U);
}

/* The buckets divide a range of keys evenly. */
typedef struct {
    uint64_t least;
    uint32_t shift;
    size_t count;
} buckets;

static buckets buckets_for(uint64_t least, uint64_t most, size_t key_count)
{
    const uint32_t range_bits = bit_length(most - least);
    const uint32_t bucket_bits = MIN(bit_length(key_count), MOST_BUCKET_BITS);
    const uint32_t shift = range_bits - MIN(range_bits, bucket_bits);
    return (buckets){least, shift, (size_t)((most - least) >> shift) + 1};
}

static size_t bucket_of(buckets all, uint64_t key)
{
    return (size_t)((key - all.least) >> all.shift);
}

/* Spreads the entries over buckets, and does the same to each crowded bucket. No entry is then far
 * from its place. Each round narrows the range by several bits, which bounds the depth. */
static void distribute(entry *entries, entry *spare, size_t count)
{
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = MIN(least, entries[i].key);
        most = MAX(most, entries[i].key);
    }
    if (least == most)
        return;
    const buckets all = buckets_for(least, most, count);
    size_t ends[(1 << MOST_BUCKET_BITS) + 1];
    memset(ends, 0, (all.count + 1) * sizeof *ends);
    for (size_t i = 0; i < count; i++) {
        spare[i] = entries[i];
        ends[bucket_of(all, entries[i].key) + 1]++;
    }
    for (size_t i = 1; i < all.count; i++)
        ends[i] += ends[i - 1];
    for (size_t i = 0; i < count; i++)
        entries[ends[bucket_of(all, spare[i].key)]++] = spare[i];
    for (size_t i = 0, start = 0; i < all.count; start = ends[i++]) {
        if (ends[i] - start > FEW_ENTRIES)
            distribute(entries + start, spare, ends[i] - start);
    }
}

static void settle_ties(const uint8_t *items, size_t item_bytes, entry *entries, size_t count,
                        int (*compare)(const void *, const void *))
{
    for (size_t i = 1; i < count; i++) {
        const entry moved = entries[i];
        size_t to = i;
        for (; to > 0 && i - to < FEW_ENTRIES && entries[to - 1].key == moved.key &&
               compare(items + entries[to - 1].index * item_bytes,
                       items + moved.index * item_bytes) > 0;
             to--)
            entries[to] = entries[to - 1];
        entries[to] = moved;
    }
}

/* Insertion stops short in a long run of equal keys, where it would take quadratic time. */
static void settle_long_ties(uint8_t *items, size_t item_bytes, const entry *entries, size_t count,
                             int (*compare)(const void *, const void *))
{
    for (size_t first = 0; first + FEW_ENTRIES < count; first++) {
        size_t end = first + FEW_ENTRIES;
        if (entries[end].key != entries[first].key)
            continue;
        while (end < count && entries[end].key == entries[first].key)
            end++;
        qsort(items + first * item_bytes, end - first, item_bytes, compare);
        first = end - 1;
    }
}

static inline void gather(uint8_t *to, const uint8_t *from, size_t item_bytes, const entry *entries,
                          size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * item_bytes, from + entries[i].index * item_bytes, item_bytes);
}

/* This sorts the keys, and moves each item only once. */
static void sort_few(void *items, size_t count, size_t item_bytes, uint64_t (*key_of)(const void *),
                     int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    entry on_stack[STACK_ENTRIES];
    const size_t room = count * (2 + (item_bytes - 1) / sizeof(entry));
    g_autofree entry *on_heap = room > STACK_ENTRIES ? g_new(entry, room) : NULL;
    entry *entries = on_heap ? on_heap : on_stack;
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){key_of((uint8_t *)items + i * item_bytes), i};
    if (count > FEW_ENTRIES)
        distribute(entries, entries + count, count);
    sort_by_insertion(entries, count);
    if (compare)
        settle_ties(items, item_bytes, entries, count, compare);

    /* With a constant size, copying an item needs no call. */
    const uint8_t *copy = memcpy(entries + count, items, count * item_bytes);
    if (item_bytes == 12)
        gather(items, copy, 12, entries, count);
    else if (item_bytes == 16)
        gather(items, copy, 16, entries, count);
    else if (item_bytes == 24)
        gather(items, copy, 24, entries, count);
    else
        gather(items, copy, item_bytes, entries, count);
    if (compare)
        settle_long_ties(items, item_bytes, entries, count, compare);
}

/* A long array is first divided into parts that fit the processor's cache. That also halves the
 * memory that sorting it takes. */
void sort_by_key(void *items, size_t count, size_t item_bytes, uint64_t (*key_of)(const void *),
                 int (*compare)(const void *, const void *))
{
    uint8_t *bytes = items;
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (size_t i = 0; count >= MANY_ITEMS && i < count; i++) {
        const uint64_t key = key_of(bytes + i * item_bytes);
        least = MIN(least, key);
        most = MAX(most, key);
    }
    if (least >= most) {
        sort_few(items, count, item_bytes, key_of, compare);
        return;
    }
    const buckets all = buckets_for(least, most, count / STACK_ENTRIES);
    g_autofree size_t *ends = g_new0(size_t, all.count + 1);
    for (size_t i = 0; i < count; i++)
        ends[bucket_of(all, key_of(bytes + i * item_bytes)) + 1]++;
    for (size_t i = 1; i < all.count; i++)
        ends[i] += ends[i - 1];
    uint8_t *copy = g_memdup2(items, count * item_bytes);
    for (const uint8_t *item = copy; item < copy + count * item_bytes; item += item_bytes)
        memcpy(bytes + ends[bucket_of(all, key_of(item))]++ * item_bytes, item, item_bytes);
    g_free(copy);
    for (size_t i = 0, start = 0; i < all.count; start = ends[i++])
        sort_by_key(bytes + start * item_bytes, ends[i] - start, item_bytes, key_of, compare);
}
