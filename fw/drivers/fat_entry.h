/* Finds, makes and updates the entries of files in a folder. Changes go into a journal. */
#ifndef FW_DRIVERS_FAT_ENTRY_H
#define FW_DRIVERS_FAT_ENTRY_H

#include "drivers/fat_journal.h"
#include "drivers/fat_walk.h"

#define FAT_MOST_ENTRY_RECORDS 4

/* The name is as card.h allows. CARD_END means that it is absent, and CARD_NAME_TAKEN that another
 * file has the short name that it would get. */
card_status fat_entry_find(fat_volume *volume, fat_folder folder, const char *name,
                           fat_entry *entry);

/* Free records that follow each other. */
typedef struct {
    uint64_t offsets[FAT_MOST_ENTRY_RECORDS];
    uint64_t new_end_offset; /* of a record that must then be made to end the folder, or 0 */
    fat_folder end;          /* if there is no room, the folder's last cluster and its size */
} fat_room;

/* Gives CARD_END if the folder must grow first. */
card_status fat_entry_find_room(fat_volume *volume, fat_folder folder, const char *name,
                                fat_room *room);

void fat_entry_add(fat_journal *journal, const fat_room *room, const char *name,
                   const fat_entry *entry, uint32_t local_time_s);

/* Stores the entry's place and size, with the time of the change. */
card_status fat_entry_update(fat_journal *journal, const fat_entry *entry, uint32_t local_time_s);

/* Fills in the records "." and "..", with which a folder in FAT32's root starts. */
void fat_entry_put_dots(uint8_t *records, const fat_entry *folder, uint32_t local_time_s);

#endif
