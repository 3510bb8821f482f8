#include "drivers/fat_write.h"

#include "base/checksum.h"
#include "base/phrase.h"

enum { ATTRIBUTE_READ_ONLY = 0x01, ATTRIBUTE_ARCHIVE = 0x20 };

void fat_writer_start(fat_writer *writer, fat_volume *volume)
{
    writer->volume = volume;
    writer->has_file = false;
    writer->state = fat_space_open(&writer->space, volume);
}

static uint32_t cluster_bytes(const fat_writer *writer)
{
    return 1U << writer->volume->cluster_shift;
}

static fat_folder inside(const fat_writer *writer, const fat_entry *folder)
{
    return folder ? fat_folder_of(folder) : (fat_folder){.cluster = writer->volume->root_cluster};
}

/* Begins a change that adds a cluster to the entry, which is NULL for the root. */
static card_status extend(fat_writer *writer, fat_entry *entry, uint32_t last_cluster,
                          uint32_t *cluster)
{
    card_status status = CARD_OK;
    if (entry && entry->place & FAT_PLACE_IS_CONTIGUOUS && last_cluster != 0)
        status = fat_space_chain(&writer->space, (uint32_t)entry->place,
                                 last_cluster - (uint32_t)entry->place + 1);
    if (status == CARD_OK)
        status = fat_space_take(&writer->space, last_cluster, cluster);
    if (status == CARD_OK && entry)
        entry->place = last_cluster != 0 ? (uint32_t)entry->place : *cluster;
    return status;
}

/* `first_sector` is what the cluster starts with. The rest becomes zeros. */
static card_status clear_cluster(fat_writer *writer, uint32_t cluster, uint8_t *first_sector)
{
    const uint64_t offset = fat_cluster_offset(writer->volume, cluster);
    card_status status = CARD_OK;
    for (uint32_t at = 0; at < cluster_bytes(writer) && status == CARD_OK; at += FAT_SECTOR_BYTES) {
        status = fat_write_sector(writer->volume, offset + at, first_sector);
        __builtin_memset(first_sector, 0, FAT_SECTOR_BYTES);
    }
    return status;
}

/* Lets the folder grow if need be, as a change of its own. */
static card_status make_room(fat_writer *writer, fat_entry *folder, const char *name,
                             uint32_t time_s, fat_room *room)
{
    fat_journal *journal = &writer->space.journal;
    card_status status = fat_entry_find_room(writer->volume, inside(writer, folder), name, room);
    if (status != CARD_END)
        return status;
    uint32_t cluster = 0;
    fat_journal_begin(journal);
    status = extend(writer, folder, room->end.cluster, &cluster);
    if (status == CARD_OK)
        status =
            clear_cluster(writer, cluster, __builtin_memset(journal->sector, 0, FAT_SECTOR_BYTES));
    if (status == CARD_OK && folder) {
        folder->size_bytes = room->end.position + cluster_bytes(writer);
        status = fat_entry_update(journal, folder, time_s);
    }
    if (status == CARD_OK)
        status = fat_journal_commit(journal);
    return status == CARD_OK
               ? fat_entry_find_room(writer->volume, inside(writer, folder), name, room)
               : status;
}

static card_status make_folder(fat_writer *writer, const char *name, uint32_t time_s)
{
    fat_journal *journal = &writer->space.journal;
    fat_entry folder = {.attributes = FAT_ATTRIBUTE_FOLDER, .size_bytes = cluster_bytes(writer)};
    fat_room room;
    uint32_t cluster = 0;
    card_status status = make_room(writer, NULL, name, time_s, &room);
    fat_journal_begin(journal);
    if (status == CARD_OK)
        status = extend(writer, &folder, 0, &cluster);
    if (status != CARD_OK)
        return status;
    __builtin_memset(journal->sector, 0, FAT_SECTOR_BYTES);
    if (writer->volume->kind == FAT_32)
        fat_entry_put_dots(journal->sector, &folder, time_s);
    fat_entry_add(journal, &room, name, &folder, time_s);
    status = clear_cluster(writer, cluster, journal->sector);
    return status == CARD_OK ? fat_journal_commit(journal) : status;
}

static card_status open_folder(fat_writer *writer, const card_change *change, fat_entry *folder)
{
    const fat_folder root = inside(writer, NULL);
    card_status status = fat_entry_find(writer->volume, root, change->folder, folder);
    if (status == CARD_END && change->is_new) {
        status = make_folder(writer, change->folder, change->local_time_s);
        if (status == CARD_OK)
            status = fat_entry_find(writer->volume, root, change->folder, folder);
    }
    const bool is_blocked = status == CARD_NAME_TAKEN ||
                            (status == CARD_OK && !(folder->attributes & FAT_ATTRIBUTE_FOLDER));
    return is_blocked ? CARD_PROTECTED : status;
}

static void open_file(fat_writer *writer)
{
    fat_file_open(&writer->file, writer->volume, writer->entry.place, writer->entry.size_bytes,
                  writer->runs, sizeof writer->runs / sizeof *writer->runs);
}

/* Finds the file, or else room for a new one. */
static card_status find_file(fat_writer *writer, const card_change *change, fat_room *room)
{
    fat_entry found_folder;
    fat_entry *folder = change->folder[0] != '\0' ? &found_folder : NULL;
    card_status status = folder ? open_folder(writer, change, folder) : CARD_OK;
    if (status != CARD_OK)
        return status;
    status = fat_entry_find(writer->volume, inside(writer, folder), change->name, &writer->entry);
    if (change->is_new && status == CARD_END) {
        writer->entry = (fat_entry){.attributes = ATTRIBUTE_ARCHIVE};
        status = make_room(writer, folder, change->name, change->local_time_s, room);
    } else if (status == CARD_OK && change->is_new) {
        status = CARD_NAME_TAKEN;
    } else if (status == CARD_OK &&
               writer->entry.attributes & (FAT_ATTRIBUTE_FOLDER | ATTRIBUTE_READ_ONLY)) {
        status = CARD_PROTECTED;
    }
    if (status == CARD_OK)
        open_file(writer);
    return status == CARD_OK && writer->file.size_bytes != writer->entry.size_bytes ? CARD_DAMAGED
                                                                                    : status;
}

/* Only the bytes that differ take room in the journal. */
static card_status replace(fat_journal *journal, uint64_t offset, const uint8_t *bytes,
                           uint32_t size)
{
    if (!fat_read(journal->volume, offset, journal->sector, size))
        return CARD_DAMAGED;
    uint32_t same = 0;
    while (same < size && journal->sector[same] == bytes[same])
        same++;
    if (same < size)
        fat_journal_add(journal, offset + same, bytes + same, size - same);
    return CARD_OK;
}

/* The file still has its old size. What lies beyond its clusters goes into `new_cluster`. */
static card_status put_piece(fat_writer *writer, card_piece piece, uint64_t room_bytes,
                             uint32_t new_cluster)
{
    fat_journal *journal = &writer->space.journal;
    const uint64_t old_bytes = writer->file.size_bytes;
    card_status status = CARD_OK;
    for (uint32_t done = 0, size = 0; done < piece.size && status == CARD_OK; done += size) {
        const uint32_t at = piece.offset + done;
        size = FAT_SECTOR_BYTES - at % FAT_SECTOR_BYTES;
        size = size < piece.size - done ? size : piece.size - done;
        size = at < old_bytes && at + size > old_bytes ? (uint32_t)old_bytes - at : size;
        uint64_t offset = fat_cluster_offset(writer->volume, new_cluster) + (at - room_bytes);
        if (at < room_bytes && !fat_file_locate(&writer->file, at, &offset))
            return CARD_DAMAGED;
        status = at < old_bytes ? replace(journal, offset, piece.bytes + done, size)
                                : fat_write_bytes(writer->volume, offset, piece.bytes + done, size,
                                                  journal->sector);
    }
    return status;
}

static card_status put_pieces(fat_writer *writer, const card_change *change)
{
    enum { PIECES = sizeof change->pieces / sizeof *change->pieces };
    fat_entry *entry = &writer->entry;
    const uint64_t old_bytes = entry->size_bytes;
    const uint64_t room_bytes =
        (old_bytes + cluster_bytes(writer) - 1) & ~(uint64_t)(cluster_bytes(writer) - 1);
    for (const card_piece *piece = change->pieces; piece < change->pieces + PIECES; piece++) {
        if (piece->offset > entry->size_bytes)
            return CARD_END;
        if (piece->offset + (uint64_t)piece->size > entry->size_bytes)
            entry->size_bytes = piece->offset + (uint64_t)piece->size;
    }
    if (entry->size_bytes > UINT32_MAX || entry->size_bytes > old_bytes + CARD_MOST_ADDED_BYTES)
        return CARD_FULL;
    uint32_t cluster = FAT_FIRST_CLUSTER;
    card_status status = CARD_OK;
    if (entry->size_bytes > room_bytes) {
        uint64_t last_offset = 0;
        if (old_bytes > 0 && !fat_file_locate(&writer->file, old_bytes - 1, &last_offset))
            return CARD_DAMAGED;
        status = extend(writer, entry,
                        old_bytes > 0 ? fat_cluster_at(writer->volume, last_offset) : 0, &cluster);
    }
    for (size_t i = 0; i < PIECES && status == CARD_OK; i++)
        status = put_piece(writer, change->pieces[i], room_bytes, cluster);
    return status;
}

static card_status change_file(fat_writer *writer, const card_change *change, bool is_open)
{
    fat_journal *journal = &writer->space.journal;
    fat_room room;
    card_status status = is_open ? CARD_OK : find_file(writer, change, &room);
    const uint64_t old_place = writer->entry.place;
    fat_journal_begin(journal);
    if (status == CARD_OK)
        status = put_pieces(writer, change);
    if (status != CARD_OK)
        return status;
    if (change->is_new)
        fat_entry_add(journal, &room, change->name, &writer->entry, change->local_time_s);
    else
        status = fat_entry_update(journal, &writer->entry, change->local_time_s);
    writer->file.size_bytes = writer->entry.size_bytes;
    if (writer->entry.place != old_place)
        open_file(writer);
    return status == CARD_OK ? fat_journal_commit(journal) : status;
}

card_status fat_write(fat_writer *writer, const card_change *change)
{
    if (writer->state == CARD_DAMAGED)
        fat_writer_start(writer, writer->volume);
    if (writer->state != CARD_OK)
        return writer->state;
    char text[2 * CARD_NAME_BYTES];
    obc_phrase path = obc_phrase_in(text, sizeof text);
    obc_phrase_add(&path, change->folder);
    obc_phrase_add_char(&path, '/');
    obc_phrase_add(&path, change->name);
    const uint32_t checksum = obc_checksum((const uint8_t *)text, path.length, 0);
    const card_status status = change_file(
        writer, change, writer->has_file && !change->is_new && checksum == writer->path_checksum);
    writer->has_file = status == CARD_OK && !change->is_new;
    writer->path_checksum = checksum;
    /* The journal may now be half made. */
    if (status == CARD_DAMAGED || status == CARD_PROTECTED)
        writer->state = CARD_DAMAGED;
    return status;
}
