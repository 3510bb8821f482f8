#include "host/os/vec.h"

void *vec_reallocated(obc_allocator *allocator, void *items, size_t *capacity, size_t needed,
                      size_t item_bytes)
{
    const size_t old_bytes = *capacity * item_bytes;
    const size_t grown = *capacity < 6 ? 8 : *capacity + *capacity / 2;
    *capacity = needed > grown ? needed : grown;
    if (*capacity > SIZE_MAX / item_bytes)
        obc_out_of_memory();
    return obc_resize(allocator, items, old_bytes, *capacity * item_bytes);
}
