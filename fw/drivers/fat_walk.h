/* Lists the files of a volume. Whatever is hidden is passed over, and with it the "._" twins, the
 * waste baskets and the indexes that desktops leave. */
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

/* As a card_reader's `list`. */
card_status fat_walk_next(fat_walk *walk, card_entry *entry);

#endif
