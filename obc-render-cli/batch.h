/* Draws a list of shots on all threads. */
#ifndef OBC_RENDER_CLI_BATCH_H
#define OBC_RENDER_CLI_BATCH_H

#include "host/manifest.h"
#include "host/map_file.h"
#include "options.h"

typedef struct {
    const render_options *options;
    const obc_map_file *map;
    const obc_shot *shots;
    size_t shot_count;
    FILE *stats_file; /* may be NULL */
} batch;

/* Called from any thread, unless no PNGs are wanted. */
typedef struct {
    bool (*store)(void *context, const char *name, GBytes *png, GError **error);
    void *context;
} png_sink;

/* Warns of cameras that miss the map. Damage to the map is added to `faults` and is no error. */
bool batch_draw(const batch *work, png_sink sink, obc_manifest *frames, obc_faults *faults,
                GError **error);

#endif
