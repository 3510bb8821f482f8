/* Lists the files of a volume. Hidden files and folders are passed over, which leaves out the "._"
 * files, waste baskets and search indexes that desktops put on a card. */
#ifndef FW_DRIVERS_FAT_WALK_H
#define FW_DRIVERS_FAT_WALK_H

#include "drivers/fat_volume.h"

#define FAT_WALK_DEPTH 4 /* the root counts */

typedef struct {
    uint32_t cluster;
    uint32_t position;         /* in bytes from the folder's start */
    uint32_t contiguous_bytes; /* 0 if it has a chain */
    uint64_t path_id;
} fat_folder;

typedef struct {
    fat_volume *volume;
    uint32_t depth;
    uint32_t records_left; /* damage can make a folder loop, or hold itself */
    fat_folder path[FAT_WALK_DEPTH];
} fat_walk;

void fat_walk_start(fat_walk *walk, fat_volume *volume);

/* This is the `list` of a card_reader. */
card_status fat_walk_next(fat_walk *walk, card_entry *entry);

#endif
