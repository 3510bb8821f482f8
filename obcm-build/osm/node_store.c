#include "osm/node_store.h"

#include <glib.h>

enum { GROUP_NODES = 64, BATCH_IDS = 64 };

static uint64_t offset_in(const node_group *group, int64_t id)
{
    return (uint64_t)id - (uint64_t)group->first_id;
}

static size_t range_of(const node_store *store, int64_t id)
{
    return (size_t)(offset_in(store->groups.items, id) >> store->range_shift);
}

static void index_ranges(node_store *store)
{
    const int64_t last_id = vec_last(&store->groups).first_id;
    while (range_of(store, last_id) > 2 * store->groups.count)
        store->range_shift++;
    vec_push(&store->range_groups, 0);
    for (size_t i = 1; i < store->groups.count; i++) {
        while (store->range_groups.count <= range_of(store, store->groups.items[i].first_id))
            vec_push(&store->range_groups, (uint32_t)i - 1);
    }
    vec_push(&store->range_groups, (uint32_t)store->groups.count - 1);
}

void node_store_fill(node_store *store, const osm_node *nodes, size_t count)
{
    *store = (node_store){
        .id_offsets = g_new(uint16_t, count), .positions = g_new(obc_point, count), .count = count};
    for (size_t i = 0; i < count; i++) {
        const node_group *group = i > 0 ? &vec_last(&store->groups) : NULL;
        if (!group || i - group->first_index == GROUP_NODES ||
            offset_in(group, nodes[i].id) > UINT16_MAX)
            vec_push(&store->groups, (node_group){nodes[i].id, i});
        store->id_offsets[i] = (uint16_t)offset_in(&vec_last(&store->groups), nodes[i].id);
        store->positions[i] = nodes[i].at;
    }
    if (count > 0)
        index_ranges(store);
}

static const uint32_t *range_for(const node_store *store, int64_t id)
{
    return &store->range_groups.items[MIN(range_of(store, id), store->range_groups.count - 2)];
}

static size_t group_of(const node_store *store, int64_t id, size_t hint)
{
    const node_group *groups = store->groups.items;
    size_t count = store->groups.count;
    if (hint < count && groups[hint].first_id <= id &&
        (hint + 1 == count || id < groups[hint + 1].first_id))
        return hint;
    size_t low = 0;
    if (store->range_groups.count > 0) {
        const uint32_t *range = range_for(store, id);
        low = range[0];
        count = range[1] - low + 1;
    }
    for (; count > 1; count -= count / 2)
        low += groups[low + count / 2].first_id <= id ? count / 2 : 0;
    return low;
}

/* Counts the offsets up to the wanted one. A whole group's worth is compared at once, which is
 * quicker than a search in which each read waits for the one before. */
static size_t count_up_to(const uint16_t *offsets, size_t readable, int16_t count, uint16_t wanted)
{
    uint16_t found = 0;
    if (readable >= GROUP_NODES) {
        for (int16_t i = 0; i < (int16_t)GROUP_NODES; i++)
            found = (uint16_t)(found + ((i < count) & (offsets[i] <= wanted)));
    } else {
        while (found < count && offsets[found] <= wanted)
            found++;
    }
    return found;
}

static size_t index_in_group(const node_store *store, size_t number, int64_t id)
{
    const node_group *group = &store->groups.items[number];
    const uint64_t offset = offset_in(group, id);
    const size_t first = group->first_index;
    const size_t end = number + 1 < store->groups.count ? group[1].first_index : store->count;
    const size_t index = first - 1 +
                         count_up_to(store->id_offsets + first, store->count - first,
                                     (int16_t)(end - first), (uint16_t)offset);
    return store->id_offsets[index] == offset ? index : NO_NODE_INDEX;
}

size_t node_store_index(const node_store *store, int64_t id, size_t *hint)
{
    if (store->count == 0)
        return NO_NODE_INDEX;
    *hint = group_of(store, id, *hint);
    return index_in_group(store, *hint, id);
}

obc_point node_store_find(const node_store *store, int64_t id, size_t *hint)
{
    if (store->parts.count > 0) {
        const node_store *part = store->parts.items;
        for (size_t count = store->parts.count; count > 1; count -= count / 2)
            part += part[count / 2].first_id <= id ? count / 2 : 0;
        store = part;
    }
    const size_t index = node_store_index(store, id, hint);
    return index == NO_NODE_INDEX ? OSM_NOWHERE : store->positions[index];
}

/* Each step of a lookup waits for memory. So a step is taken for all the ids, and asks ahead for
 * what the next one will read. */
static void find_batch(const node_store *store, osm_ref *refs, size_t count)
{
    size_t found[BATCH_IDS];
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&store->groups.items[*range_for(store, refs[i].id)]);
    for (size_t i = 0, hint = 0; i < count; i++) {
        found[i] = hint = group_of(store, refs[i].id, hint);
        const uint16_t *offsets = store->id_offsets + store->groups.items[hint].first_index;
        __builtin_prefetch(offsets);
        __builtin_prefetch(offsets +
                           MIN(GROUP_NODES / 2, store->id_offsets + store->count - offsets));
    }
    for (size_t i = 0; i < count; i++) {
        found[i] = index_in_group(store, found[i], refs[i].id);
        __builtin_prefetch(&store->positions[found[i] == NO_NODE_INDEX ? 0 : found[i]]);
    }
    for (size_t i = 0; i < count; i++)
        refs[i].at = found[i] == NO_NODE_INDEX ? OSM_NOWHERE : store->positions[found[i]];
}

void node_store_resolve(const node_store *store, osm_ref *refs, size_t count)
{
    const bool has_ranges = store->range_groups.count > 0;
    for (size_t i = 0; has_ranges && i < count; i += BATCH_IDS)
        find_batch(store, refs + i, MIN(count - i, BATCH_IDS));
    for (size_t i = 0, hint = 0; !has_ranges && i < count; i++)
        refs[i].at = node_store_find(store, refs[i].id, &hint);
}

void node_store_clear(node_store *store)
{
    vec_free(&store->groups);
    vec_free(&store->range_groups);
    vec_free(&store->parts);
    g_free(store->id_offsets);
    g_free(store->positions);
    *store = (node_store){0};
}
