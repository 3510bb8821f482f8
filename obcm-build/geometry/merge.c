#include "geometry/merge.h"

#include <math.h>

#include "geometry/geos.h"
#include "geometry/segments.h"
#include "host/os/parallel.h"

/* Areas merge only within cells of about 30 km, which bounds the work for any one of them. */
enum { CELL_SHIFT = 18 };

typedef struct {
    uint32_t leader;
    uint32_t index;
} membership;

static uint32_t leader_of(membership *members, uint32_t index)
{
    while (members[index].leader != index)
        index = members[index].leader = members[members[index].leader].leader;
    return index;
}

static void unite(membership *members, uint32_t a, uint32_t b)
{
    a = leader_of(members, a);
    b = leader_of(members, b);
    members[MAX(a, b)].leader = MIN(a, b);
}

static int compare_members(const void *first, const void *second)
{
    const membership *a = first;
    const membership *b = second;
    return a->leader != b->leader ? COMPARE(a->leader, b->leader) : COMPARE(a->index, b->index);
}

/* Sorted so that each cluster is together. An edge is known by its hash alone: a collision would
 * only put two strangers in one cluster, which does no harm. */
static membership *find_clusters(shape *const *areas, size_t count)
{
    membership *members = g_new0(membership, count);
    size_t edge_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (membership){i, i};
        edge_count += paths_points(shape_paths(areas[i])).count;
    }
    const size_t slot_count = edge_count + edge_count / 2 + 1;
    g_autofree uint64_t *hashes = g_new0(uint64_t, slot_count);
    g_autofree uint32_t *owners = g_new(uint32_t, slot_count);
    for (uint32_t i = 0; i < count; i++) {
        const paths rings = shape_paths(areas[i]);
        const obc_point centre = obc_box_centre(areas[i]->box);
        const uint64_t cell =
            point_hash((obc_point){centre.x >> CELL_SHIFT, centre.y >> CELL_SHIFT}) +
            2 * (uint64_t)areas[i]->choice->coarsest;
        for (size_t j = 0; j < rings.count; j++) {
            const path ring = paths_at(rings, j);
            for (size_t k = 0; k < ring.count; k++) {
                const uint64_t hash =
                    (point_hash(ring.points[k]) + point_hash(path_after(ring, k)) + cell) | 1U;
                size_t slot = (hash >> 1) % slot_count;
                while (hashes[slot] != 0 && hashes[slot] != hash)
                    slot = (slot + 1) % slot_count;
                if (hashes[slot] != 0)
                    unite(members, owners[slot], i);
                hashes[slot] = hash;
                owners[slot] = i;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++)
        members[i].leader = leader_of(members, i);
    qsort(members, count, sizeof *members, compare_members);
    return members;
}

static double area_of(paths rings)
{
    if (rings.count == 1)
        return fabs(ring_area(paths_at(rings, 0)));
    g_autoptr(GEOSGeometry) area = geos_from_area(rings);
    return geos_area(area);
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

/* Cancelling the shared edges is the union, unless some members overlap. It then has less area than
 * they have together. */
static bool cancel_shared_edges(const merger *work, const cluster *group, path_list *rings)
{
    g_auto(segment_list) edges = {0};
    double expected = 0;
    for (size_t i = 0; i < group->count; i++) {
        const paths member = shape_paths(work->sources[group->members[i].index]);
        segments_add_rings(&edges, member);
        expected += area_of(member);
    }
    segments_trace(&edges, TWINS_CANCEL, rings, NULL);
    g_autoptr(GEOSGeometry) area = geos_from_area(path_list_view(rings));
    return fabs(geos_area(area) - expected) <= expected * 1e-9;
}

static void merge_cluster(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const merger *work = context;
    cluster *group = &work->clusters.items[index];
    g_auto(path_list) rings = {0};
    if (!cancel_shared_edges(work, group, &rings)) {
        geos_list parts = {0};
        bool is_whole = true;
        for (size_t i = 0; i < group->count; i++) {
            vec_push(&parts, geos_from_area(shape_paths(work->sources[group->members[i].index])));
            is_whole &= vec_last(&parts) != NULL;
        }
        g_autoptr(GEOSGeometry) all = geos_collect(&parts, GEOS_GEOMETRYCOLLECTION);
        g_autoptr(GEOSGeometry) joined = all && is_whole ? GEOSUnaryUnion_r(geos(), all) : NULL;
        path_list_reset(&rings);
        geos_to_rings(joined, &rings);
    }
    shape_list_add(&group->result, work->sources[group->members[0].index]->choice,
                   path_list_view(&rings));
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
        while (end < count && members[end].leader == members[first].leader)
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
