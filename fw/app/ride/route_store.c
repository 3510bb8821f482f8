#include "app/ride/route_store.h"

void route_store_init(route_store *store)
{
    store->draft.bytes = store->bytes;
}

static bool write_draft(void *context, uint64_t offset, const void *bytes, uint32_t size)
{
    route_store *store = context;
    stored_bytes *draft = &store->draft;
    if (offset + size > (uint32_t)(store->bytes + ROUTE_STORE_BYTES - draft->bytes))
        return false;
    __builtin_memcpy(draft->bytes + offset, bytes, size);
    if (offset + size > draft->size)
        draft->size = (uint32_t)offset + size;
    return true;
}

static bool read_stored(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const stored_bytes *stored = context;
    if (offset + size > stored->size)
        return false;
    __builtin_memcpy(buffer, stored->bytes + offset, size);
    return true;
}

static bool read_draft(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    return read_stored(&((route_store *)context)->draft, offset, buffer, size);
}

obc_route_output route_store_begin_draft(route_store *store)
{
    store->draft.size = 0;
    return (obc_route_output){write_draft, read_draft, store};
}

obc_storage route_store_draft(route_store *store)
{
    return (obc_storage){read_stored, &store->draft, store->draft.size};
}

const obc_route *route_store_keep(route_store *store, stored_kind kind)
{
    route_store_drop(store, kind);
    stored_bytes *kept = &store->kept[kind];
    *kept = store->draft;
    store->draft = (stored_bytes){kept->bytes + kept->size, 0};
    route_slot_open(&store->slots[kind], (obc_storage){read_stored, kept, kept->size});
    return route_slot_route(&store->slots[kind]);
}

void route_store_drop(route_store *store, stored_kind kind)
{
    const stored_bytes gone = store->kept[kind];
    if (gone.size == 0)
        return;
    store->kept[kind].size = 0;
    store->slots[kind].is_open = false;
    __builtin_memmove(gone.bytes, gone.bytes + gone.size,
                      (size_t)(store->draft.bytes + store->draft.size - gone.bytes) - gone.size);
    store->draft.bytes -= gone.size;
    for (stored_bytes *other = store->kept; other < store->kept + STORED_COUNT; other++) {
        if (other->size > 0 && other->bytes > gone.bytes)
            other->bytes -= gone.size;
    }
}
