/* Sorts by a number that each item gives. It takes linear time, and is several times as fast as
 * qsort, which calls a function for each comparison and cannot predict the answer. */
#ifndef OBCM_BUILD_MEMORY_SORT_H
#define OBCM_BUILD_MEMORY_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Items with equal keys are ordered by `compare`. If that is NULL, they keep their order. */
void sort_by_key(void *items, size_t count, size_t item_bytes, uint64_t (*key_of)(const void *),
                 int (*compare)(const void *, const void *));

#define vec_sort_by_key(vec, key_of, compare)                                                      \
    sort_by_key((vec)->items, (vec)->count, sizeof *(vec)->items, key_of, compare)

/* Gives a key that orders by one signed number, and then by another. */
static inline uint64_t sort_key(int32_t major, int32_t minor)
{
    return ((uint64_t)(uint32_t)major << 32 | (uint32_t)minor) ^ 0x8000000080000000U;
}

#endif
