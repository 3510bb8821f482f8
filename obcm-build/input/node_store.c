#include "input/node_store.h"

#include <glib.h>

enum { GROUP_NODES = 64 };

static uint64_t offset_in(const node_group *group, int64_t id)
{
    return (uint64_t)id - (uint64_t)group->first_id;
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
}

static size_t group_of(const node_store *store, int64_t id, size_t hint)
{
    const node_group *groups = store->groups.items;
    size_t count = store->groups.count;
    if (hint < count && groups[hint].first_id <= id &&
        (hint + 1 == count || id < groups[hint + 1].first_id))
        return hint;
    size_t low = 0;
    for (; count > 1; count -= count / 2)
        low += groups[low + count / 2].first_id <= id ? count / 2 : 0;
    return low;
}

size_t node_store_index(const node_store *store, int64_t id, size_t *hint)
{
    if (store->count == 0)
        return NO_NODE_INDEX;
    *hint = group_of(store, id, *hint);
    const node_group *group = &store->groups.items[*hint];
    const uint64_t offset = offset_in(group, id);
    size_t low = group->first_index;
    for (size_t count =
             (*hint + 1 < store->groups.count ? group[1].first_index : store->count) - low;
         count > 1; count -= count / 2)
        low += store->id_offsets[low + count / 2] <= offset ? count / 2 : 0;
    return store->id_offsets[low] == offset ? low : NO_NODE_INDEX;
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

void node_store_clear(node_store *store)
{
    vec_free(&store->groups);
    vec_free(&store->parts);
    g_free(store->id_offsets);
    g_free(store->positions);
    *store = (node_store){0};
}
