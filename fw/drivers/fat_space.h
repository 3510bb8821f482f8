/* A volume's free clusters. FAT32 marks them in its table, and exFAT in a bitmap. */
#ifndef FW_DRIVERS_FAT_SPACE_H
#define FW_DRIVERS_FAT_SPACE_H

#include "drivers/fat_file.h"
#include "drivers/fat_journal.h"

typedef struct {
    fat_journal journal;
    uint32_t next_cluster; /* the search for a free one starts here */
    bool is_full;
    fat_file bitmap;
    fat_run bitmap_runs[4];
} fat_space;

/* Finds the journal and opens it. */
card_status fat_space_open(fat_space *space, fat_volume *volume);

/* Finds a free cluster, and adds to the journal's change that it follows `last_cluster`, which is 0
 * for a new chain. One change can take only one cluster. */
card_status fat_space_take(fat_space *space, uint32_t last_cluster, uint32_t *cluster);

/* exFAT keeps no chain for a file that is in one piece. This writes one, so that the file can grow.
 * It needs no journal, since nothing reads the chain until the file's entry says to. */
card_status fat_space_chain(fat_space *space, uint32_t first_cluster, uint32_t count);

#endif
