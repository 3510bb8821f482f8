/* A point is a junction if it ends a line, or if two paths reach it with different neighbours. The
 * points are first distributed into buckets by their hash, so that each bucket's table fits the
 * processor's cache. */
#include "levels/junctions.h"

#include "host/os/parallel.h"

enum { SLICES = 16, BUCKET_POINTS = 12000, MOST_BUCKETS = 2048 };
enum { IN_AREA = 1, IS_JUNCTION = 2, HAS_NEIGHBOURS = 4 };

typedef struct {
    obc_point at;
    uint32_t traits; /* the flags, under a hash of the two points beside it */
    uint32_t number; /* in its slice */
} visit;

/* Each slice of the items has its own stretch of the visits, in the order of the buckets. */
typedef struct {
    const level_item *items;
    size_t item_count;
    junction_set *set;
    size_t block_count;
    size_t bucket_count;
    uint32_t *ends; /* by slice and then bucket, within the slice's stretch */
    VEC(visit) visits;
} finder;

static size_t first_block(const finder *work, size_t slice)
{
    return work->block_count * slice / SLICES;
}

static size_t first_item(const finder *work, size_t block)
{
    return MIN(block * JUNCTION_BLOCK_ITEMS, work->item_count);
}

static size_t first_point(const finder *work, size_t slice)
{
    return work->set->first_points[first_block(work, slice)];
}

static size_t bucket_of(const finder *work, obc_point point)
{
    return (size_t)((point_hash(point) >> 32) * work->bucket_count >> 32);
}

static void count_block(void *context, size_t block, G_GNUC_UNUSED uint32_t worker)
{
    const finder *work = context;
    size_t count = 0;
    for (size_t i = first_item(work, block); i < first_item(work, block + 1); i++)
        count += paths_points(shape_paths(work->items[i].geometry)).count;
    work->set->first_points[block + 1] = count;
}

static void find_starts(const finder *work, size_t first, size_t end, uint32_t *starts)
{
    for (size_t i = first; i < end; i++) {
        level_items_prefetch(work->items, end, i);
        const path all = paths_points(shape_paths(work->items[i].geometry));
        for (size_t j = 0; j < all.count; j++)
            starts[bucket_of(work, all.points[j])]++;
    }
    for (uint32_t i = 0, sum = 0; i < work->bucket_count; i++) {
        sum += starts[i];
        starts[i] = sum - starts[i];
    }
}

static uint32_t traits_at(path line, size_t index, bool is_ring)
{
    if (!is_ring && (index == 0 || index + 1 == line.count))
        return IS_JUNCTION;
    const obc_point before = index > 0 ? line.points[index - 1] : path_last(line);
    const uint32_t hash = (uint32_t)(point_hash(before) + point_hash(path_after(line, index)));
    return hash << 3 | HAS_NEIGHBOURS | (is_ring ? IN_AREA : 0);
}

static void distribute_slice(void *context, size_t slice, G_GNUC_UNUSED uint32_t worker)
{
    const finder *work = context;
    const size_t first = first_item(work, first_block(work, slice));
    const size_t end = first_item(work, first_block(work, slice + 1));
    uint32_t *ends = work->ends + slice * work->bucket_count;
    find_starts(work, first, end, ends);
    visit *visits = work->visits.items + first_point(work, slice);
    uint32_t number = 0;
    for (size_t i = first; i < end; i++) {
        level_items_prefetch(work->items, end, i);
        const shape *item = work->items[i].geometry;
        const bool is_ring = item->choice->kind == OBC_AREA;
        for (size_t j = 0; j < item->path_count; j++) {
            const path line = paths_at(shape_paths(item), j);
            for (size_t k = 0; k < line.count; k++)
                visits[ends[bucket_of(work, line.points[k])]++] =
                    (visit){line.points[k], traits_at(line, k, is_ring), number++};
        }
    }
}

/* For each position, the table holds the number of the first visit there, counted from 1. */
static uint32_t *slot_for(uint32_t *table, size_t slot_count, const visit *bucket,
                          const visit *wanted)
{
    size_t slot = point_hash(wanted->at) & (slot_count - 1);
    while (table[slot] != 0 && (!obc_point_equal(bucket[table[slot] - 1].at, wanted->at) ||
                                (bucket[table[slot] - 1].traits ^ wanted->traits) & IN_AREA))
        slot = (slot + 1) & (slot_count - 1);
    return &table[slot];
}

/* Leaves in each visit's traits only whether it is to a junction. */
static void settle_visits(visit *bucket, size_t count)
{
    const size_t slot_count = (size_t)4 << g_bit_storage(count);
    g_autofree uint32_t *table = g_new0(uint32_t, slot_count);
    g_autofree uint32_t *firsts = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *slot = slot_for(table, slot_count, bucket, &bucket[i]);
        *slot = *slot != 0 ? *slot : i + 1;
        firsts[i] = *slot - 1;
        visit *first = &bucket[firsts[i]];
        first->traits |= first->traits != bucket[i].traits ? IS_JUNCTION : 0U;
    }
    for (size_t i = 0; i < count; i++)
        bucket[i].traits = bucket[firsts[i]].traits & IS_JUNCTION;
}

static void search_bucket(void *context, size_t index, G_GNUC_UNUSED uint32_t worker)
{
    const finder *work = context;
    VEC(visit) bucket = {0};
    vec_reserve(&bucket, work->visits.count / work->bucket_count * 9 / 8);
    size_t slice_ends[SLICES];
    for (size_t slice = 0; slice < SLICES; slice++) {
        const uint32_t *end = &work->ends[slice * work->bucket_count + index];
        const size_t start = index > 0 ? end[-1] : 0;
        vec_append(&bucket, work->visits.items + first_point(work, slice) + start, *end - start);
        slice_ends[slice] = bucket.count;
    }
    settle_visits(bucket.items, bucket.count);
    for (size_t slice = 0, i = 0; slice < SLICES; slice++) {
        for (const size_t first = first_point(work, slice); i < slice_ends[slice]; i++) {
            const size_t number = first + bucket.items[i].number;
            if (bucket.items[i].traits)
                atomic_fetch_or_explicit(&work->set->bits[number / 8], (uint8_t)(1U << number % 8),
                                         memory_order_relaxed);
        }
    }
    vec_free(&bucket);
}

void junctions_find(junction_set *set, const level_item *items, size_t count, uint32_t jobs,
                    spill_pool *spill)
{
    finder work = {items, count, set,
                   .block_count = (count + JUNCTION_BLOCK_ITEMS - 1) / JUNCTION_BLOCK_ITEMS};
    set->first_points = g_new0(size_t, work.block_count + 1);
    obc_parallel_for(jobs, work.block_count, count_block, &work);
    for (size_t i = 0; i < work.block_count; i++)
        set->first_points[i + 1] += set->first_points[i];
    const size_t total = set->first_points[work.block_count];
    set->bits = g_new0(atomic_uchar, total / 8 + 1);
    work.bucket_count = MIN(total / BUCKET_POINTS + 1, MOST_BUCKETS);
    work.ends = g_new0(uint32_t, SLICES * work.bucket_count);
    vec_spill(&work.visits, spill);
    vec_resize(&work.visits, total);
    obc_parallel_for(jobs, SLICES, distribute_slice, &work);
    obc_parallel_for(jobs, work.bucket_count, search_bucket, &work);
    vec_free(&work.visits);
    g_free(work.ends);
}

void junctions_clear(junction_set *set)
{
    g_free((void *)set->bits);
    g_free(set->first_points);
}
