#include "levels/merge.h"

#include "geometry/disjoint_sets.h"
#include "geometry/overlay.h"
#include "host/os/parallel.h"

enum { PENDING_EDGES = 64 };

typedef struct {
    uint32_t group;
    uint32_t index;
} membership;

static uint64_t group_key(const void *member)
{
    return ((const membership *)member)->group;
}

typedef struct {
    uint32_t check; /* the half of the edge's hash that did not choose the slot; never 0 */
    uint32_t owner;
} edge_slot;

typedef struct {
    size_t slot;
    edge_slot content;
} pending_edge;

/* The table is too large for the processor's cache, so edges wait while their slots are fetched. */
typedef struct {
    edge_slot *slots;
    size_t slot_count;
    uint32_t *leaders;
    pending_edge pending[PENDING_EDGES];
    size_t pending_count;
} edge_table;

static void enter_pending(edge_table *table)
{
    for (size_t i = 0; i < table->pending_count; i++) {
        const edge_slot edge = table->pending[i].content;
        size_t slot = table->pending[i].slot;
        while (table->slots[slot].check != 0 && table->slots[slot].check != edge.check)
            slot = slot + 1 < table->slot_count ? slot + 1 : 0;
        if (table->slots[slot].check != 0)
            sets_unite(table->leaders, table->slots[slot].owner, edge.owner);
        table->slots[slot] = edge;
    }
    table->pending_count = 0;
}

static void add_edges(edge_table *table, path ring, uint32_t owner)
{
    for (size_t i = 0; i < ring.count; i++) {
        const uint64_t hash = point_hash(ring.points[i]) + point_hash(path_after(ring, i));
        const size_t slot = (size_t)((hash >> 32) * table->slot_count >> 32);
        __builtin_prefetch(&table->slots[slot]);
        table->pending[table->pending_count++] =
            (pending_edge){slot, {MAX((uint32_t)hash, 1), owner}};
        if (table->pending_count == PENDING_EDGES)
            enter_pending(table);
    }
}

typedef struct {
    shape *const *areas;
    const membership *members; /* sorted by cell */
    VEC(size_t) cell_starts;
    uint32_t *leaders;
} cluster_finder;

/* Unites the areas of one cell that share edges. An edge is known by its hash alone. A collision
 * would only put two unrelated areas in one group, which does no harm. No set reaches into another
 * cell, so the cells need no lock. */
static void unite_neighbours(void *context, size_t cell, G_GNUC_UNUSED uint32_t worker)
{
    const cluster_finder *work = context;
    const membership *first = work->members + work->cell_starts.items[cell];
    const membership *end = work->members + work->cell_starts.items[cell + 1];
    size_t edge_count = 0;
    for (const membership *member = first; member < end; member++)
        edge_count += paths_points(shape_paths(work->areas[member->index])).count;
    edge_table table = {.slot_count = edge_count + edge_count / 2 + 1, .leaders = work->leaders};
    /* Reading a fresh page before writing it would cost two faults. */
    table.slots = g_new(edge_slot, table.slot_count);
    memset(table.slots, 0, table.slot_count * sizeof *table.slots);
    for (const membership *member = first; member < end; member++) {
        shape_prefetch(work->areas[member[MIN(SHAPE_LOOKAHEAD, end - member - 1)].index]);
        const paths rings = shape_paths(work->areas[member->index]);
        for (size_t i = 0; i < rings.count; i++)
            add_edges(&table, paths_at(rings, i), member->index);
    }
    enter_pending(&table);
    g_free(table.slots);
}

/* Areas that vanish at different scales are in different cells. */
static uint32_t cell_of(const shape *area)
{
    const obc_point centre = obc_box_centre(area->box);
    return ((uint32_t)(centre.x >> MERGE_CELL_SHIFT) & 0xFFFU) << 20 |
           ((uint32_t)(centre.y >> MERGE_CELL_SHIFT) & 0xFFFU) << 8 | area->choice->coarsest;
}

/* Groups the areas that share edges, and returns them sorted by group. They are first sorted by
 * cell, so that a thread holds only one cell's edges at a time. */
static membership *find_clusters(shape *const *areas, size_t count, uint32_t jobs)
{
    g_autofree uint32_t *leaders = sets_new(count);
    membership *members = g_new0(membership, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = (membership){cell_of(areas[i]), i};
    sort_by_key(members, count, sizeof *members, group_key, NULL);
    cluster_finder work = {areas, members, {0}, leaders};
    for (size_t i = 0; i <= count; i++) {
        if (i == 0 || i == count || members[i].group != members[i - 1].group)
            vec_push(&work.cell_starts, i);
    }
    obc_parallel_for(jobs, work.cell_starts.count - 1, unite_neighbours, &work);
    vec_free(&work.cell_starts);
    for (uint32_t i = 0; i < count; i++)
        members[i] = (membership){sets_leader(leaders, i), i};
    sort_by_key(members, count, sizeof *members, group_key, NULL);
    return members;
}

typedef struct {
    const membership *members;
    size_t count;
    shape_list result; /* empty if the members are to stay as they are */
} cluster;

typedef struct {
    shape *const *sources;
    VEC(cluster) clusters;
    spill_pool *spill;
} merger;

static void merge_cluster(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const merger *work = context;
    cluster *group = &work->clusters.items[index];
    overlay stack = {0};
    size_t edge_count = 0;
    for (size_t i = 0; i < group->count; i++)
        edge_count += paths_points(shape_paths(work->sources[group->members[i].index])).count;
    vec_reserve(&stack.edges, edge_count);
    for (size_t i = 0; i < group->count; i++)
        overlay_push(&stack, shape_paths(work->sources[group->members[i].index]), OVERLAY_ADD);
    g_auto(polygon_list) joined = overlay_finish(&stack);
    vec_spill(&group->result, work->spill);
    shape_list_add(&group->result, work->sources[group->members[0].index]->choice,
                   path_list_view(&joined.rings));
}

void merge_areas(merged_areas *merged, shape *const *sources, size_t count, uint32_t jobs,
                 spill_pool *spill)
{
    if (count == merged->sources.count &&
        (count == 0 || memcmp(sources, merged->sources.items, count * sizeof *sources) == 0))
        return;
    merged_areas_clear(merged);
    if (count == 0)
        return;
    vec_spill(&merged->sources, spill);
    vec_spill(&merged->areas, spill);
    vec_spill(&merged->made, spill);
    vec_append(&merged->sources, sources, count);

    g_autofree membership *members = find_clusters(sources, count, jobs);
    merger work = {sources, {0}, spill};
    vec_spill(&work.clusters, spill);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && members[end].group == members[first].group)
            end++;
        if (end - first == 1)
            vec_push(&merged->areas, sources[members[first].index]);
        else
            vec_push(&work.clusters, (cluster){members + first, end - first, {0}});
    }
    obc_parallel_for(jobs, work.clusters.count, merge_cluster, &work);

    for (size_t i = 0; i < work.clusters.count; i++) {
        cluster *group = &work.clusters.items[i];
        for (size_t j = 0; group->result.count == 0 && j < group->count; j++)
            vec_push(&merged->areas, sources[group->members[j].index]);
        shape_list_take(&merged->made, &group->result);
    }
    vec_append(&merged->areas, merged->made.items, merged->made.count);
    vec_free(&work.clusters);
}

void merged_areas_clear(merged_areas *merged)
{
    vec_free(&merged->sources);
    vec_free(&merged->areas);
    shape_list_clear(&merged->made);
}
