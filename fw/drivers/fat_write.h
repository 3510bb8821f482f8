/* Makes and changes files on a volume. Between two calls the volume is always consistent, so it
 * needs no unmounting.
 *
 * What no one can see yet, such as bytes beyond a file's end, is written directly. One change of
 * the journal then brings it into view. */
#ifndef FW_DRIVERS_FAT_WRITE_H
#define FW_DRIVERS_FAT_WRITE_H

#include "drivers/fat_entry.h"
#include "drivers/fat_space.h"

typedef struct {
    fat_volume *volume;
    card_status state; /* of opening the space; it is opened again after CARD_DAMAGED */
    fat_space space;
    /* The file that was changed last, so that a recording needs no search. */
    uint32_t path_checksum;
    bool has_file;
    fat_entry entry;
    fat_file file;
    fat_run runs[2];
} fat_writer;

/* Call it when the volume has been mounted, before anything is read. It finishes a change that was
 * cut short, and writes nothing otherwise. */
void fat_writer_start(fat_writer *writer, fat_volume *volume);

/* This is the `write` of a card_driver. */
card_status fat_write(fat_writer *writer, const card_change *change);

#endif
