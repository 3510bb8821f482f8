/* Changes several sectors of a volume as one, so that a power cut cannot leave it inconsistent.
 *
 * FAT has no journal, so ours lies in the volume's last free cluster, where other systems neither
 * see nor mind it. It is one sector, which lists the patches and is written before them. If the
 * card is found with only some of them made, the rest are made then.
 *
 * The card may have been in a computer meanwhile. So the journal has a checksum of each sector from
 * before and after its patches, and is ignored unless every sector has one of the two. */
#ifndef FW_DRIVERS_FAT_JOURNAL_H
#define FW_DRIVERS_FAT_JOURNAL_H

#include "drivers/fat_volume.h"

typedef struct {
    fat_volume *volume;
    uint32_t cluster;
    uint32_t size; /* of the record so far; beyond a sector if the patches do not fit */
    uint8_t record[FAT_SECTOR_BYTES];
    uint8_t sector[FAT_SECTOR_BYTES]; /* others may use it between calls */
} fat_journal;

/* Takes this free cluster for the journal, and finishes any change that it tells of. */
card_status fat_journal_open(fat_journal *journal, fat_volume *volume, uint32_t cluster);

void fat_journal_begin(fat_journal *journal);

/* A patch lies within one sector. Sectors are written in the order in which they are first patched.
 * A patch of no bytes only makes the change depend on its sector. */
void fat_journal_add(fat_journal *journal, uint64_t offset, const uint8_t *bytes, uint32_t size);
void fat_journal_add_number(fat_journal *journal, uint64_t offset, uint32_t value, uint32_t size);

/* After a failure, the journal must be opened again. */
card_status fat_journal_commit(fat_journal *journal);

#endif
