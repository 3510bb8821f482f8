#include "drivers/sd_files.h"

static card_status mount_sd(void *context)
{
    sd_files *files = context;
    if (!sd_start(&files->card, files->bus))
        return CARD_ABSENT;
    const card_status status =
        fat_mount(&files->volume, (fat_disk){sd_read, sd_write, &files->card});
    if (status == CARD_OK)
        fat_writer_start(&files->writer, &files->volume);
    return sd_is_alive(&files->card) ? status : CARD_ABSENT;
}

static bool is_sd_still_in(void *context)
{
    sd_files *files = context;
    return sd_is_alive(&files->card);
}

static card_status list_sd(void *context, bool from_start, card_entry *entry)
{
    sd_files *files = context;
    if (from_start)
        fat_walk_start(&files->walk, &files->volume);
    return fat_walk_next(&files->walk, entry);
}

static obc_storage open_on_sd(void *context, card_slot slot, const card_entry *entry)
{
    sd_files *files = context;
    fat_file *file = &files->files[slot];
    if (slot == CARD_SLOT_MAP)
        fat_file_open(file, &files->volume, entry->place, entry->size_bytes, files->map_runs,
                      SD_FILES_MAP_RUNS);
    else
        fat_file_open(file, &files->volume, entry->place, entry->size_bytes,
                      files->other_runs[slot - CARD_SLOT_ROUTE], SD_FILES_OTHER_RUNS);
    return (obc_storage){fat_file_read, file, file->size_bytes};
}

static card_status write_to_sd(void *context, const card_change *change)
{
    sd_files *files = context;
    const card_status status = fat_write(&files->writer, change);
    return status == CARD_DAMAGED && !sd_is_alive(&files->card) ? CARD_ABSENT : status;
}

card_driver sd_files_driver(sd_files *files, const sd_bus *bus)
{
    files->bus = bus;
    files->card.state = SD_LOST;
    return (card_driver){files, mount_sd, is_sd_still_in, list_sd, open_on_sd, write_to_sd};
}
