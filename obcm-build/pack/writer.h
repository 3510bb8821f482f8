/* Writes a whole map. */
#ifndef OBCM_BUILD_PACK_WRITER_H
#define OBCM_BUILD_PACK_WRITER_H

#include <stdio.h>

#include "pack/content.h"

/* This is the share of a build's progress bar that map_write takes. */
#define MAP_WRITE_SHARE 0.5

typedef struct {
    uint64_t file_bytes;
    size_t feature_count;
    size_t label_count;
} map_totals;

/* The caller must check `file` for write errors. */
map_totals map_write(const map_content *content, FILE *file);

#endif
