#include "host/os/spill.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/os/temporary.h"

enum {
    LEAST_FILE_BYTES = 4 << 20,
    MOST_RESIDENT_BYTES = 96 << 20,
    TRIM_INTERVAL_US = 10000,
    LEAST_PAGE_BYTES = 4096,
    NO_FILE = -1,
};

typedef struct {
    void *memory;
    size_t bytes;
    int file;
} region;

static GMutex lock;
static GArray *regions;

static size_t resident_file_bytes(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        return 0;
    g_auto(GStrv) pages = g_strsplit(text, " ", 0);
    return g_strv_length(pages) > 2 ? g_ascii_strtoull(pages[2], NULL, 10) * (size_t)getpagesize()
                                    : 0;
}

/* A page that is dropped from a shared mapping stays in its file, and comes back when it is next
 * touched. So this can happen at any moment. */
static void *keep_trimming(void *unused)
{
    for (;; g_usleep(TRIM_INTERVAL_US)) {
        if (resident_file_bytes() < MOST_RESIDENT_BYTES)
            continue;
        g_mutex_lock(&lock);
        for (guint i = 0; i < regions->len; i++) {
            const region *item = &g_array_index(regions, region, i);
            if (item->file != NO_FILE)
                madvise(item->memory, item->bytes, MADV_DONTNEED);
        }
        g_mutex_unlock(&lock);
    }
    return unused;
}

static int open_nameless_file(void)
{
    static GThread *trimmer;
    if (!trimmer)
        trimmer = g_thread_try_new("trim", keep_trimming, NULL, NULL);
    /* Unlike /tmp, this folder is meant to be on a disk. */
    const char *folder = g_getenv("TMPDIR");
    int file = NO_FILE;
    obc_temporary_remove(obc_temporary_file(folder ? folder : "/var/tmp", &file));
    return file;
}

/* The file's blocks are reserved first, since a full disk would otherwise end in SIGBUS. */
static void resize(region *item, size_t bytes)
{
    int file =
        item->file == NO_FILE && bytes >= LEAST_FILE_BYTES ? open_nameless_file() : item->file;
    void *memory = MAP_FAILED;
    if (file != NO_FILE && posix_fallocate(file, 0, (off_t)bytes) == 0)
        memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED) {
        if (file != NO_FILE)
            close(file);
        file = NO_FILE;
        memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }
    if (memory == MAP_FAILED)
        g_error("there is no memory for another %zu bytes", bytes);
    if (item->memory && (file == NO_FILE || item->file == NO_FILE))
        memcpy(memory, item->memory, MIN(bytes, item->bytes));
    if (item->memory)
        munmap(item->memory, item->bytes);
    *item = (region){memory, bytes, file};
}

void *obc_spill_new(size_t bytes)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!regions)
        regions = g_array_new(false, false, sizeof(region));
    region item = {NULL, 0, NO_FILE};
    resize(&item, MAX(bytes, 1));
    g_array_append_val(regions, item);
    return item.memory;
}

/* If it finds one, it keeps the lock. */
static region *lock_region(const void *memory)
{
    if (!memory || (uintptr_t)memory % LEAST_PAGE_BYTES != 0)
        return NULL;
    g_mutex_lock(&lock);
    for (guint i = 0; regions && i < regions->len; i++) {
        if (g_array_index(regions, region, i).memory == memory)
            return &g_array_index(regions, region, i);
    }
    g_mutex_unlock(&lock);
    return NULL;
}

void *obc_spill_resize(void *memory, size_t count, size_t item_bytes)
{
    region *item = lock_region(memory);
    if (!item)
        return g_realloc_n(memory, count, item_bytes);
    resize(item, MAX(count * item_bytes, LEAST_PAGE_BYTES));
    memory = item->memory;
    g_mutex_unlock(&lock);
    return memory;
}

void obc_spill_free(void *memory)
{
    region *item = lock_region(memory);
    if (!item) {
        g_free(memory);
        return;
    }
    munmap(item->memory, item->bytes);
    if (item->file != NO_FILE)
        close(item->file);
    g_array_remove_index_fast(regions, (guint)(item - &g_array_index(regions, region, 0)));
    g_mutex_unlock(&lock);
}

void *obc_spill_take(size_t bytes)
{
    static GMutex taking;
    static uint8_t *next;
    static size_t left_bytes;
    static size_t total_bytes;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&taking);
    bytes = (bytes + 7) / 8 * 8;
    if (bytes > left_bytes) {
        left_bytes = MAX(bytes, MAX(total_bytes / 2, LEAST_FILE_BYTES - 1));
        total_bytes += 3 * left_bytes / 2;
        next = obc_spill_new(left_bytes);
    }
    left_bytes -= bytes;
    next += bytes;
    return next - bytes;
}
