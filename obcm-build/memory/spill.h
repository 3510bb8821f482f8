/* Memory for the arrays that grow with a country and are mostly read in order. Once such an array
 * passes a few megabytes, it moves to a nameless file in $TMPDIR or /var/tmp, and only the parts in
 * use stay in the process. Where no such file can be made, it stays in ordinary memory. */
#ifndef OBCM_BUILD_MEMORY_SPILL_H
#define OBCM_BUILD_MEMORY_SPILL_H

#include "host/os/vec.h"

/* A pool holds the spilled memory of one build. Several threads may use it at once. */
typedef struct spill_pool spill_pool;

spill_pool *spill_pool_new(void);

/* The pool's arrays must have been freed first. */
void spill_pool_free(spill_pool *pool);

/* Makes an empty array take its memory from the pool. With a NULL pool it keeps to the heap. */
#define vec_spill(vec, pool) ((vec)->allocator = (obc_allocator *)(pool))

/* Gives the pool that an array takes its memory from, or NULL. */
#define vec_spill_pool(vec) ((spill_pool *)(vec)->allocator)

/* Returns a small piece, aligned to 8 bytes, that lasts as long as the pool. */
void *spill_take(spill_pool *pool, size_t bytes);

/* Maps a stretch of a file for reading, for as long as the pool lasts. Returns NULL on failure. */
const void *spill_map(spill_pool *pool, int file, uint64_t offset, size_t bytes);

/* For the end of a build, when nothing is touched twice: spilled pages then leave the process at
 * once. */
void spill_pool_keep_nothing(spill_pool *pool);

/* Opens a new file that has no name, where the pools keep theirs. Returns -1 on failure. */
int spill_open_file(void);

#endif
