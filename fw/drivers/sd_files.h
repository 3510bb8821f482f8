/* The files of a FAT32 or exFAT volume on an SD card. */
#ifndef FW_DRIVERS_SD_FILES_H
#define FW_DRIVERS_SD_FILES_H

#include "drivers/fat_write.h"
#include "drivers/sd.h"

#define SD_FILES_MAP_RUNS 96
#define SD_FILES_OTHER_RUNS 8

typedef struct {
    const sd_bus *bus;
    sd_card card;
    fat_volume volume;
    fat_walk walk;
    fat_writer writer;
    fat_file files[CARD_SLOT_COUNT];
    fat_run map_runs[SD_FILES_MAP_RUNS];
    fat_run other_runs[CARD_SLOT_COUNT - CARD_SLOT_ROUTE][SD_FILES_OTHER_RUNS];
} sd_files;

/* Both must outlive the driver. */
card_driver sd_files_driver(sd_files *files, const sd_bus *bus);

#endif
