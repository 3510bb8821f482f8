/* Growing arrays that, unlike GLib's GArray, know their items' type. An array that is all zero is
 * empty. The macros evaluate the array more than once. */
#ifndef OBC_HOST_OS_VEC_H
#define OBC_HOST_OS_VEC_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "host/os/memory.h"

/* An array takes its memory from the heap, unless it is given an allocator while it is empty. */
#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
        obc_allocator *allocator;                                                                  \
    }

__attribute__((returns_nonnull)) void *vec_reallocated(obc_allocator *allocator, void *items,
                                                       size_t *capacity, size_t needed,
                                                       size_t item_bytes);

static inline void *vec_grown(obc_allocator *allocator, void *items, size_t *capacity,
                              size_t needed, size_t item_bytes)
{
    return items && needed <= *capacity
               ? items
               : vec_reallocated(allocator, items, capacity, needed, item_bytes);
}

static inline void vec_copy(void *to, const void *from, size_t bytes)
{
    if (bytes > 0)
        memcpy(to, from, bytes);
}

/* Makes room for `extra` more items. */
#define vec_reserve(vec, extra)                                                                    \
    ((vec)->items = vec_grown((vec)->allocator, (vec)->items, &(vec)->capacity,                    \
                              (vec)->count + (extra), sizeof *(vec)->items))

/* The value must not be read from the same array, which may move. */
#define vec_push(vec, ...)                                                                         \
    (vec_reserve(vec, 1), (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define vec_append(vec, from, n)                                                                   \
    (vec_reserve(vec, n), vec_copy((vec)->items + (vec)->count, from, (n) * sizeof *(vec)->items), \
     (vec)->count += (n))

/* New items are left unset. */
#define vec_resize(vec, n) ((vec)->count = 0, vec_reserve(vec, n), (vec)->count = (n))

#define vec_last(vec) ((vec)->items[(vec)->count - 1])

#define vec_sort(vec, compare)                                                                     \
    ((vec)->count > 1 ? qsort((vec)->items, (vec)->count, sizeof *(vec)->items, compare) : (void)0)

#define vec_free(vec)                                                                              \
    ((vec)->items =                                                                                \
         obc_resize((vec)->allocator, (vec)->items, (vec)->capacity * sizeof *(vec)->items, 0),    \
     (vec)->count = (vec)->capacity = 0)

/* Gives -1, 0 or 1, as a comparison function for sorting must. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
