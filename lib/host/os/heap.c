/* Makes every failed allocation in a program end in obc_out_of_memory, in the libraries too. Left
 * to themselves, GLib would trap, and GEOS and cJSON would leave out part of the result.
 *
 * Only our programs link this file; it is in no archive. The sanitizers bring their own malloc, and
 * before glibc 2.34 dlsym itself allocated. */
#include <dlfcn.h>
#include <errno.h>

#include "host/os/memory.h"

#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 34 && !defined(IS_SANITIZED)

/* Finds the C library's own function on the first call. This needs no lock, because threads that
 * race here all find the same address. */
#define FIND_NEXT(name)                                                                            \
    static __typeof__(name) *_Atomic next;                                                         \
    if (!next)                                                                                     \
    next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

static void *checked(void *memory, size_t size)
{
    if (!memory && size > 0)
        obc_out_of_memory();
    return memory;
}

void *malloc(size_t size)
{
    FIND_NEXT(malloc);
    return checked(next(size), size);
}

void *calloc(size_t nmemb, size_t size)
{
    FIND_NEXT(calloc);
    return checked(next(nmemb, size), nmemb > 0 ? size : 0);
}

void *realloc(void *ptr, size_t size)
{
    FIND_NEXT(realloc);
    return checked(next(ptr, size), size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    FIND_NEXT(posix_memalign);
    const int status = next(memptr, alignment, size);
    if (status == ENOMEM)
        obc_out_of_memory();
    return status;
}

#endif
