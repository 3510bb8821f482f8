/* Objects in the caller's memory. */
#ifndef OBC_BASE_MEMORY_H
#define OBC_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* Returns the first aligned address, with `used_bytes` zeroed, or NULL if the memory is too small.
 * It must be as large as the public header asks, even where the object is smaller, so that nobody
 * comes to rely on the object's true size. */
static inline void *obc_place_in(void *memory, size_t size_bytes, size_t asked_bytes,
                                 size_t used_bytes)
{
    if (!memory || size_bytes < asked_bytes)
        return NULL;
    return __builtin_memset((uint8_t *)memory + (0 - (uintptr_t)memory) % 8, 0, used_bytes);
}

#endif
