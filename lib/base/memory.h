/* Objects in the caller's memory. */
#ifndef OBC_BASE_MEMORY_H
#define OBC_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

/* The first aligned address, zeroed for `used_bytes`, or NULL. The size is held against the one
 * that the public header asks for, so that a buffer which works today always will. */
static inline void *obc_place_in(void *memory, size_t size_bytes, size_t asked_bytes,
                                 size_t used_bytes)
{
    if (!memory || size_bytes < asked_bytes)
        return NULL;
    return __builtin_memset((uint8_t *)memory + (0 - (uintptr_t)memory) % 8, 0, used_bytes);
}

#endif
