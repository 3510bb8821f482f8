#include "memory/spill.h"

#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LEAST_FILE_BYTES = 8 << 20,
    MOST_RESIDENT_BYTES = 64 << 20,
    TRIM_INTERVAL_US = 10000,
    NO_FILE = -1,
};

typedef struct {
    void *memory;
    size_t bytes;
    int file;
} mapping;

typedef VEC(uint8_t) piece_block;

struct spill_pool {
    obc_allocator allocator; /* comes first, so that a pointer to either leads to the other */

    GMutex lock; /* guards the fields in this group */
    VEC(mapping) mappings;
    GThread *trimmer;
    GCond wake_trimmer;
    size_t most_resident_bytes;
    bool is_closing;

    GMutex block_lock;
    VEC(piece_block) blocks; /* spill_take hands out the rest of the last one */
};

static size_t resident_file_bytes(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        return 0;
    g_auto(GStrv) pages = g_strsplit(text, " ", 0);
    return g_strv_length(pages) > 2 ? g_ascii_strtoull(pages[2], NULL, 10) * (size_t)getpagesize()
                                    : 0;
}

/* A page that is dropped from a shared mapping stays in its file and comes back when it is next
 * touched, so the other threads need not know. The caller holds the lock. */
static void drop_pages(const spill_pool *pool)
{
    const bool is_too_large = resident_file_bytes() >= pool->most_resident_bytes;
    for (size_t i = 0; is_too_large && i < pool->mappings.count; i++)
        madvise(pool->mappings.items[i].memory, pool->mappings.items[i].bytes, MADV_DONTNEED);
}

/* A plain copy can touch a hundred megabytes before the trimmer next wakes. */
static void trim(obc_allocator *self)
{
    spill_pool *pool = (spill_pool *)self;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&pool->lock);
    drop_pages(pool);
}

static void *trim_until_closed(void *context)
{
    spill_pool *pool = context;
    g_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        drop_pages(pool);
        g_cond_wait_until(&pool->wake_trimmer, &pool->lock,
                          g_get_monotonic_time() + TRIM_INTERVAL_US);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

int spill_open_file(void)
{
    /* Unlike /tmp, /var/tmp is meant to be on a disk. */
    const char *folder = g_getenv("TMPDIR");
    g_autofree char *path = g_build_filename(folder ? folder : "/var/tmp", ".obc-XXXXXX", NULL);
    const int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file != NO_FILE)
        unlink(path);
    return file;
}

/* Returns NULL on failure. The file's blocks are reserved first, because a full disk would
 * otherwise show only as a SIGBUS. */
static void *map_file(int file, size_t bytes)
{
    if (file == NO_FILE || posix_fallocate(file, 0, (off_t)bytes) != 0)
        return NULL;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* Takes the memory's mapping out of the pool, and returns its file, or NO_FILE for heap memory. */
static int take_mapping(spill_pool *pool, const void *memory)
{
    for (size_t i = 0; i < pool->mappings.count; i++) {
        const mapping found = pool->mappings.items[i];
        if (found.memory == memory) {
            pool->mappings.items[i] = pool->mappings.items[--pool->mappings.count];
            return found.file;
        }
    }
    return NO_FILE;
}

static void add_mapping(spill_pool *pool, mapping added)
{
    vec_push(&pool->mappings, added);
    if (!pool->trimmer)
        pool->trimmer = g_thread_try_new("trim", trim_until_closed, pool, NULL);
}

const void *spill_map(spill_pool *pool, int file, uint64_t offset, size_t bytes)
{
    const size_t lead = offset % (size_t)getpagesize();
    uint8_t *memory = mmap(NULL, lead + bytes, PROT_READ, MAP_SHARED, file, (off_t)(offset - lead));
    if (memory == MAP_FAILED)
        return NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&pool->lock);
    add_mapping(pool, (mapping){memory, lead + bytes, NO_FILE});
    return memory + lead;
}

static void *resize(obc_allocator *self, void *memory, size_t old_bytes, size_t bytes)
{
    if (MAX(old_bytes, bytes) < LEAST_FILE_BYTES)
        return obc_resize(NULL, memory, old_bytes, bytes);
    spill_pool *pool = (spill_pool *)self;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&pool->lock);
    const int old_file = take_mapping(pool, memory);
    const int file = old_file == NO_FILE && bytes > 0 ? spill_open_file() : old_file;
    void *resized = bytes > 0 ? map_file(file, bytes) : NULL;
    const bool is_mapped = resized != NULL;
    if (is_mapped)
        add_mapping(pool, (mapping){resized, bytes, file});
    else if (file != NO_FILE)
        close(file);

    if (old_file == NO_FILE && !is_mapped)
        return obc_resize(NULL, memory, old_bytes, bytes);
    if (!is_mapped)
        resized = obc_resize(NULL, NULL, 0, bytes);
    /* If the array's own file was only made longer, it holds the items already. Otherwise they are
     * copied. */
    if (old_file == NO_FILE || !is_mapped)
        vec_copy(resized, memory, MIN(old_bytes, bytes));
    if (old_file == NO_FILE)
        free(memory);
    else
        munmap(memory, old_bytes);
    return resized;
}

spill_pool *spill_pool_new(void)
{
    spill_pool *pool = g_new0(spill_pool, 1);
    pool->allocator = (obc_allocator){resize, trim};
    pool->most_resident_bytes = MOST_RESIDENT_BYTES;
    return pool;
}

void spill_pool_keep_nothing(spill_pool *pool)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&pool->lock);
    pool->most_resident_bytes = 0;
}

void spill_pool_free(spill_pool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->is_closing = true;
    g_cond_signal(&pool->wake_trimmer);
    g_mutex_unlock(&pool->lock);
    if (pool->trimmer)
        g_thread_join(pool->trimmer);
    for (size_t i = 0; i < pool->blocks.count; i++)
        vec_free(&pool->blocks.items[i]);
    vec_free(&pool->blocks);
    for (size_t i = 0; i < pool->mappings.count; i++)
        munmap(pool->mappings.items[i].memory, pool->mappings.items[i].bytes);
    vec_free(&pool->mappings);
    g_free(pool);
}

void *spill_take(spill_pool *pool, size_t bytes)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&pool->block_lock);
    bytes = (bytes + 7) / 8 * 8;
    const piece_block last = pool->blocks.count > 0 ? vec_last(&pool->blocks) : (piece_block){0};
    if (bytes > last.capacity - last.count) {
        /* The first block is small enough for the heap, so a small build makes no file. */
        piece_block next = {.allocator = &pool->allocator};
        vec_reserve(&next, MAX(bytes, MAX(last.capacity * 3 / 2, LEAST_FILE_BYTES - 1)));
        vec_push(&pool->blocks, next);
    }
    piece_block *block = &vec_last(&pool->blocks);
    block->count += bytes;
    return block->items + block->count - bytes;
}
