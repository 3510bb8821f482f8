#include "geometry/merge.h"

#include "geometry/disjoint_sets.h"
#include "geometry/overlay.h"
#include "host/os/parallel.h"

typedef struct {
    uint32_t group;
    uint32_t index;
} membership;

static uint64_t group_key(const void *member)
{
    return ((const membership *)member)->group;
}

/* Unites the areas of one cell that share edges. An edge is known by its hash alone. A collision
 * would only put two unrelated areas in one group, which does no harm. */
static void unite_neighbours(shape *const *areas, const membership *members, size_t count,
                             uint32_t *leaders)
{
    size_t edge_count = 0;
    for (size_t i = 0; i < count; i++)
        edge_count += paths_points(shape_paths(areas[members[i].index])).count;
    const size_t slot_count = edge_count + edge_count / 2 + 1;
    g_autofree uint64_t *hashes = g_new0(uint64_t, slot_count);
    g_autofree uint32_t *owners = g_new(uint32_t, slot_count);
    for (const membership *member = members; member < members + count; member++) {
        const paths rings = shape_paths(areas[member->index]);
        for (size_t j = 0; j < rings.count; j++) {
            const path ring = paths_at(rings, j);
            for (size_t k = 0; k < ring.count; k++) {
                const uint64_t hash =
                    (point_hash(ring.points[k]) + point_hash(path_after(ring, k))) | 1U;
                size_t slot = (hash >> 1) % slot_count;
                while (hashes[slot] != 0 && hashes[slot] != hash)
                    slot = (slot + 1) % slot_count;
                if (hashes[slot] != 0)
                    sets_unite(leaders, owners[slot], member->index);
                hashes[slot] = hash;
                owners[slot] = member->index;
            }
        }
    }
}

/* Areas that vanish at different scales are in different cells. */
static uint32_t cell_of(const shape *area)
{
    const obc_point centre = obc_box_centre(area->box);
    return ((uint32_t)(centre.x >> MERGE_CELL_SHIFT) & 0xFFFU) << 20 |
           ((uint32_t)(centre.y >> MERGE_CELL_SHIFT) & 0xFFFU) << 8 | area->choice->coarsest;
}

/* Groups the areas that share edges, and returns them sorted by group. They are first sorted by
 * cell, so that only one cell's edges are in memory at a time. */
static membership *find_clusters(shape *const *areas, size_t count)
{
    g_autofree uint32_t *leaders = sets_new(count);
    membership *members = g_new0(membership, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = (membership){cell_of(areas[i]), i};
    sort_by_key(members, count, sizeof *members, group_key, NULL);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && members[end].group == members[first].group)
            end++;
        unite_neighbours(areas, members + first, end - first, leaders);
    }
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
} merger;

static void merge_cluster(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const merger *work = context;
    cluster *group = &work->clusters.items[index];
    overlay stack = {0};
    for (size_t i = 0; i < group->count; i++)
        overlay_push(&stack, shape_paths(work->sources[group->members[i].index]), OVERLAY_ADD);
    g_auto(polygon_list) joined = overlay_finish(&stack);
    shape_list_add(&group->result, work->sources[group->members[0].index]->choice,
                   path_list_view(&joined.rings));
}

void merge_areas(merged_areas *merged, shape *const *sources, size_t count, uint32_t jobs)
{
    if (count == merged->sources.count &&
        (count == 0 || memcmp(sources, merged->sources.items, count * sizeof *sources) == 0))
        return;
    merged_areas_clear(merged);
    if (count == 0)
        return;
    vec_append(&merged->sources, sources, count);

    g_autofree membership *members = find_clusters(sources, count);
    merger work = {sources, {0}};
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
