/* Reads a file at any offset.
 *
 * A file's clusters are linked in a chain. It is followed only as far as reads have needed, and
 * noted as runs of adjacent clusters. If the file has more runs than there is room for, some are
 * kept at even distances, and a seek follows the chain from the nearest run before it. */
#ifndef FW_DRIVERS_FAT_FILE_H
#define FW_DRIVERS_FAT_FILE_H

#include "drivers/fat_volume.h"

/* A card_entry's place is the file's first cluster, plus this bit if the file is in one piece and
 * exFAT therefore keeps no chain for it. */
#define FAT_PLACE_IS_CONTIGUOUS (UINT64_C(1) << 32)

typedef struct {
    uint32_t index; /* of its first cluster within the file */
    uint32_t cluster;
    uint32_t count;
} fat_run;

typedef struct {
    fat_volume *volume;
    uint64_t size_bytes;
    fat_run *runs;
    uint32_t run_capacity;
    uint32_t run_count;
    uint32_t spacing;  /* the most clusters that may lie between two runs */
    uint32_t furthest; /* the last index that the walk has reached */
    fat_run latest;    /* the cluster that it reached last */
} fat_file;

/* `runs` belongs to the file, and has room for at least two. */
void fat_file_open(fat_file *file, fat_volume *volume, uint64_t place, uint64_t size_bytes,
                   fat_run *runs, uint32_t run_capacity);

/* Finds where a byte of the file is on the disk. */
bool fat_file_locate(fat_file *file, uint64_t offset, uint64_t *disk_offset);

/* The context is the fat_file, which makes this a storage's callback. */
bool fat_file_read(void *context, uint64_t offset, void *buffer, uint32_t size);

#endif
