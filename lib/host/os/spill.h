/* Memory for arrays that grow with a country and are mostly read in order. Past a few megabytes it
 * is a nameless file in $TMPDIR or /var/tmp, of which only the parts in use stay in the process.
 * Where no such file can be made, it remains ordinary memory. Any thread may call these. */
#ifndef OBC_HOST_OS_SPILL_H
#define OBC_HOST_OS_SPILL_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed, and aligned to a page. */
void *obc_spill_new(size_t bytes);

/* These two also take NULL or memory from g_malloc, and treat it as GLib does. */
void *obc_spill_resize(void *memory, size_t count, size_t item_bytes);
void obc_spill_free(void *memory);

/* A small piece, aligned to 8 bytes, that lasts as long as the process. */
void *obc_spill_take(size_t bytes);

#endif
