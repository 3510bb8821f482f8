/* A binary heap of nodes by a key. A node may be in it more than once, so whoever takes one must
 * check that its key is still current. */
#ifndef OBCM_BUILD_GRAPH_HEAP_H
#define OBCM_BUILD_GRAPH_HEAP_H

#include "host/os/vec.h"

/* An entry has the key in its upper half, and the node in its lower. */
typedef VEC(uint64_t) node_heap;

static inline void heap_push(node_heap *heap, uint32_t key, uint32_t node)
{
    const uint64_t entry = (uint64_t)key << 32 | node;
    vec_push(heap, entry);
    size_t place = heap->count - 1;
    for (; place > 0 && heap->items[(place - 1) / 2] > entry; place = (place - 1) / 2)
        heap->items[place] = heap->items[(place - 1) / 2];
    heap->items[place] = entry;
}

static inline uint32_t heap_least_key(const node_heap *heap)
{
    return (uint32_t)(heap->items[0] >> 32);
}

/* Removes the entry with the least key, and returns its node. */
static inline uint32_t heap_pop(node_heap *heap)
{
    const uint32_t node = (uint32_t)heap->items[0];
    const uint64_t moved = heap->items[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; child = 2 * place + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (heap->items[child] >= moved)
            break;
        heap->items[place] = heap->items[child];
        place = child;
    }
    heap->items[place] = moved;
    return node;
}

#endif
