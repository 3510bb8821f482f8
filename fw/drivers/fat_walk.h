/* Lists the files of a volume. Hidden files and folders are passed over, which leaves out the "._"
 * files, waste baskets and search indexes that desktops put on a card. */
#ifndef FW_DRIVERS_FAT_WALK_H
#define FW_DRIVERS_FAT_WALK_H

#include "drivers/fat_name.h"
#include "drivers/fat_record.h"
#include "drivers/fat_volume.h"

#define FAT_WALK_DEPTH 4 /* the root counts */

/* A place in a folder, between two records. */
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
    uint64_t
        record_offset; /* of the last record on the disk; 0 once the folder has no more clusters */
    fat_folder path[FAT_WALK_DEPTH];
} fat_walk;

/* A file or a folder. */
typedef struct {
    uint32_t attributes;
    uint64_t place;
    uint64_t size_bytes;
    fat_folder cursor; /* before the record that has the attributes */
} fat_entry;

typedef struct {
    fat_entry entry;
    fat_name name;          /* empty if its records are damaged */
    uint8_t short_name[11]; /* only FAT32 has one */
} fat_item;

void fat_walk_start(fat_walk *walk, fat_volume *volume);
void fat_walk_start_at(fat_walk *walk, fat_volume *volume, fat_folder cursor);

/* Gives the start of a folder. */
fat_folder fat_folder_of(const fat_entry *entry);

/* These two stay in the present folder, and pass over nothing that is hidden. The first can go on
 * beyond the record that ends a folder, for which it gives CARD_END. */
card_status fat_walk_record(fat_walk *walk, uint8_t *record);
card_status fat_walk_item(fat_walk *walk, fat_item *found);

/* This is the `list` of a card_driver. */
card_status fat_walk_next(fat_walk *walk, card_entry *entry);

#endif
