/* A point is a junction if it ends a line, or if two paths reach it with different neighbours. The
 * points are first distributed into buckets by their hash, so that each bucket's table fits the
 * processor's cache. */
#include "geometry/junctions.h"

#include "host/os/parallel.h"

enum { SLICES = 16, BUCKET_POINTS = 16384, MOST_BUCKETS = 2048 };
enum { IN_AREA = 1, IS_JUNCTION = 2, HAS_NEIGHBOURS = 4 };

typedef struct {
    obc_point at;
    uint32_t traits; /* the flags, under a hash of the two points beside it */
    uint32_t number; /* in its slice */
} visit;

typedef struct {
    const level_item *items;
    size_t item_count;
    junction_set *set;
    size_t first_points[SLICES + 1];
    size_t bucket_count;
    size_t *ends; /* by slice and then pile: a count, then where the next visit goes */
    VEC(visit) visits;
} finder;

static const level_item *slice_start(const finder *work, size_t slice)
{
    return work->items + work->item_count * slice / SLICES;
}

static size_t *end_for(const finder *work, obc_point point, size_t slice)
{
    return &work->ends[slice * work->bucket_count +
                       ((point_hash(point) >> 32) * work->bucket_count >> 32)];
}

static void count_slice(void *context, size_t slice, uint32_t worker)
{
    (void)worker;
    const finder *work = context;
    for (const level_item *item = slice_start(work, slice); item < slice_start(work, slice + 1);
         item++) {
        const path all = paths_points(shape_paths(item->geometry));
        for (size_t i = 0; i < all.count; i++)
            ++*end_for(work, all.points[i], slice);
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

static void distribute_slice(void *context, size_t slice, uint32_t worker)
{
    (void)worker;
    const finder *work = context;
    uint32_t number = 0;
    for (const level_item *item = slice_start(work, slice); item < slice_start(work, slice + 1);
         item++) {
        for (size_t i = 0; i < item->geometry->path_count; i++) {
            const path line = paths_at(shape_paths(item->geometry), i);
            for (size_t j = 0; j < line.count; j++)
                work->visits.items[(*end_for(work, line.points[j], slice))++] =
                    (visit){line.points[j],
                            traits_at(line, j, item->geometry->choice->kind == OBC_AREA), number++};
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

static void search_bucket(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const finder *work = context;
    const size_t *last_ends = work->ends + (SLICES - 1) * work->bucket_count;
    const size_t start = index > 0 ? last_ends[index - 1] : 0;
    const size_t count = last_ends[index] - start;
    const visit *bucket = work->visits.items + start;
    const size_t slot_count = (size_t)2 << g_bit_storage(count);
    g_autofree uint32_t *table = g_new0(uint32_t, slot_count);
    g_autofree uint32_t *firsts = g_new0(uint32_t, count);
    g_autofree bool *is_junction = g_new0(bool, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *slot = slot_for(table, slot_count, bucket, &bucket[i]);
        *slot = *slot != 0 ? *slot : i + 1;
        firsts[i] = *slot - 1;
        is_junction[firsts[i]] |=
            bucket[i].traits & IS_JUNCTION || bucket[i].traits != bucket[firsts[i]].traits;
    }
    for (size_t i = 0, slice = 0; i < count; i++) {
        while (start + i >= work->ends[slice * work->bucket_count + index])
            slice++;
        const size_t number = work->first_points[slice] + bucket[i].number;
        if (is_junction[firsts[i]])
            atomic_fetch_or_explicit(&work->set->bits[number / 8], (uint8_t)(1U << number % 8),
                                     memory_order_relaxed);
    }
}

void junctions_find(junction_set *set, const level_item *items, size_t count, uint32_t jobs,
                    spill_pool *spill)
{
    static const level_item none; /* since not even 0 may be added to NULL */
    finder work = {.items = count > 0 ? items : &none, .item_count = count, .set = set};
    size_t total = 0;
    for (size_t slice = 0; slice < SLICES; slice++) {
        for (const level_item *item = slice_start(&work, slice);
             item < slice_start(&work, slice + 1); item++)
            total += paths_points(shape_paths(item->geometry)).count;
        work.first_points[slice + 1] = total;
    }
    set->bits = g_new0(atomic_uchar, total / 8 + 1);
    work.bucket_count = MIN(total / BUCKET_POINTS + 1, MOST_BUCKETS);
    work.ends = g_new0(size_t, SLICES * work.bucket_count);
    vec_spill(&work.visits, spill);
    vec_resize(&work.visits, total);

    obc_parallel_for(jobs, SLICES, count_slice, &work);
    for (size_t i = 0, start = 0; i < SLICES * work.bucket_count; i++) {
        size_t *end = &work.ends[i % SLICES * work.bucket_count + i / SLICES];
        start += *end;
        *end = start - *end;
    }
    obc_parallel_for(jobs, SLICES, distribute_slice, &work);
    obc_parallel_for(jobs, work.bucket_count, search_bucket, &work);
    vec_free(&work.visits);
    g_free(work.ends);
}

void junctions_clear(junction_set *set)
{
    g_free((void *)set->bits);
}
