/* Allocates memory. Running out of it ends the program, so no caller checks for NULL. */
#ifndef OBC_HOST_OS_MEMORY_H
#define OBC_HOST_OS_MEMORY_H

#include <stdlib.h>

/* Ends the program. On a desktop it first prints a message and removes the temporary files, and it
 * exits with the status below. */
_Noreturn void obc_out_of_memory(void);

/* This is 1, unless a program gives that status another meaning and so sets its own. */
extern int obc_out_of_memory_status;

/* A source of memory other than the heap. */
typedef struct obc_allocator obc_allocator;
struct obc_allocator {
    /* Behaves as obc_resize does. */
    void *(*resize)(obc_allocator *self, void *memory, size_t old_bytes, size_t bytes);
    /* Sends pages out of the process if it has too many. Their contents are kept. */
    void (*trim)(obc_allocator *self);
};

/* Code that sweeps through a large array calls obc_trim after each piece of this size. */
enum { OBC_TRIM_BYTES = 256 << 10 };

static inline void obc_trim(obc_allocator *allocator)
{
    if (allocator)
        allocator->trim(allocator);
}

/* Works like realloc. A size of 0 frees the memory, and a NULL allocator means the heap. */
static inline void *obc_resize(obc_allocator *allocator, void *memory, size_t old_bytes,
                               size_t bytes)
{
    if (allocator)
        return allocator->resize(allocator, memory, old_bytes, bytes);
    if (bytes == 0) {
        free(memory);
        return NULL;
    }
    void *resized = realloc(memory, bytes);
    if (!resized)
        obc_out_of_memory();
    return resized;
}

#endif
