/* Writes a whole map. */
#ifndef OBCM_BUILD_PACK_WRITER_H
#define OBCM_BUILD_PACK_WRITER_H

#include <stdio.h>

#include "pack/content.h"

/* The part of a build's progress that map_write reports. */
#define MAP_WRITE_SHARE 0.6

typedef struct {
    uint64_t file_bytes;
    size_t feature_count;
    size_t label_count;
} map_totals;

/* Write errors are left for the caller to find in `file`. */
map_totals map_write(const map_content *content, FILE *file);

#endif
