#include "drivers/fat_walk.h"

#include "base/bytes.h"
#include "drivers/fat_file.h"

#define FNV_OFFSET UINT64_C(0xCBF29CE484222325)
#define FNV_PRIME UINT64_C(0x100000001B3)

enum { MOST_RECORDS = 65536, ATTRIBUTE_HIDDEN = 0x02, ATTRIBUTE_LABEL = 0x08 };

void fat_walk_start_at(fat_walk *walk, fat_volume *volume, fat_folder cursor)
{
    *walk = (fat_walk){volume, 1, MOST_RECORDS, 0, {cursor}};
}

void fat_walk_start(fat_walk *walk, fat_volume *volume)
{
    fat_walk_start_at(walk, volume, (fat_folder){volume->root_cluster, 0, 0, FNV_OFFSET});
}

card_status fat_walk_record(fat_walk *walk, uint8_t *record)
{
    fat_volume *volume = walk->volume;
    fat_folder *folder = &walk->path[walk->depth - 1];
    const uint32_t within = folder->position & ((1U << volume->cluster_shift) - 1);
    card_status status = CARD_OK;
    if (within == 0 && folder->position > 0) {
        if (folder->contiguous_bytes == 0)
            status = fat_next_cluster(volume, &folder->cluster);
        else if (folder->position < folder->contiguous_bytes)
            folder->cluster++;
        else
            status = CARD_END;
    }
    walk->record_offset = 0;
    if (status != CARD_OK)
        return status;
    walk->record_offset = fat_cluster_offset(volume, folder->cluster) + within;
    if (walk->records_left == 0 || !fat_has_cluster(volume, folder->cluster) ||
        !fat_read(volume, walk->record_offset, record, FAT_RECORD_BYTES))
        return CARD_DAMAGED;
    walk->records_left--;
    folder->position += FAT_RECORD_BYTES;
    return record[0] == 0 ? CARD_END : CARD_OK;
}

static card_status read_first_record(fat_walk *walk, uint8_t *record, fat_item *found)
{
    found->entry.cursor = walk->path[walk->depth - 1];
    return fat_walk_record(walk, record);
}

/* The parts of a long name come last first, each with the checksum of the short name after them. */
typedef struct {
    uint32_t number; /* of the part before; 0 if no name is under way */
    uint8_t checksum;
} long_name_state;

static void add_long_part(long_name_state *state, fat_name *name, const uint8_t *record)
{
    const uint32_t number = record[0] & (FAT_32_LAST_PART - 1U);
    if (record[0] & FAT_32_LAST_PART) {
        *state = (long_name_state){number + 1, record[13]};
        name->length = number * FAT_32_PART_UNITS;
    }
    const bool follows = number > 0 && number + 1 == state->number &&
                         record[13] == state->checksum && name->length <= FAT_NAME_UNITS;
    state->number = follows ? number : 0;
    if (!follows)
        return;
    const uint32_t start = (number - 1) * FAT_32_PART_UNITS;
    fat_name_put(name, start, record + 1, 5);
    fat_name_put(name, start + 5, record + 14, 6);
    fat_name_put(name, start + 11, record + 28, 2);
    for (uint32_t i = start + FAT_32_PART_UNITS; i-- > start;) {
        if (name->units[i] == 0)
            name->length = i;
    }
}

static card_status read_fat32_item(fat_walk *walk, fat_item *found)
{
    long_name_state state = {0, 0};
    uint8_t record[FAT_RECORD_BYTES];
    card_status status = CARD_OK;
    while ((status = read_first_record(walk, record, found)) == CARD_OK) {
        const bool is_deleted = record[0] == FAT_32_DELETED;
        if (!is_deleted && (record[11] & 0x3FU) == FAT_ATTRIBUTES_OF_LONG_NAME) {
            add_long_part(&state, &found->name, record);
        } else if (is_deleted || record[11] & ATTRIBUTE_LABEL) {
            state.number = 0;
        } else {
            if (state.number != 1 || state.checksum != fat_short_name_checksum(record))
                fat_name_from_short(&found->name, record);
            __builtin_memcpy(found->short_name, record, sizeof found->short_name);
            found->entry.attributes = record[11];
            found->entry.place =
                (uint32_t)obc_load_u16(record + 20) << 16 | obc_load_u16(record + 26);
            found->entry.size_bytes = obc_load_u32(record + 28);
            break;
        }
    }
    return status;
}

/* Reads the records after a file's first. A set that is damaged gets an empty name. */
static card_status read_exfat_set(fat_walk *walk, const uint8_t *first, fat_item *found)
{
    uint16_t sum = exfat_sum_record(0, first, true);
    uint32_t units = 0;
    found->entry.attributes = first[4];
    found->name.length = 0;
    found->entry.place = found->entry.size_bytes = 0;
    for (uint32_t i = 0; i < first[1]; i++) {
        uint8_t record[FAT_RECORD_BYTES];
        const card_status status = fat_walk_record(walk, record);
        if (status != CARD_OK)
            return CARD_DAMAGED;
        sum = exfat_sum_record(sum, record, false);
        if (record[0] == EXFAT_STREAM) {
            found->name.length = record[3];
            found->entry.place = obc_load_u32(record + 20) |
                                 (record[1] & EXFAT_NO_CHAIN ? FAT_PLACE_IS_CONTIGUOUS : 0);
            found->entry.size_bytes = obc_load_u64(record + 8);
        } else if (record[0] == EXFAT_NAME) {
            fat_name_put(&found->name, units, record + 2, EXFAT_PART_UNITS);
            units += EXFAT_PART_UNITS;
        }
    }
    if (sum != obc_load_u16(first + 2) || units < found->name.length)
        found->name.length = 0;
    return CARD_OK;
}

static card_status read_exfat_item(fat_walk *walk, fat_item *found)
{
    uint8_t record[FAT_RECORD_BYTES];
    card_status status = CARD_OK;
    while ((status = read_first_record(walk, record, found)) == CARD_OK &&
           record[0] != EXFAT_FILE) {
    }
    return status == CARD_OK ? read_exfat_set(walk, record, found) : status;
}

/* This is FNV-1a. It takes the whole name, of which an entry's stem may hold only the start. */
static uint64_t path_id_of(const fat_walk *walk, const fat_name *name)
{
    uint64_t hash = (walk->path[walk->depth - 1].path_id ^ '/') * FNV_PRIME;
    for (uint32_t i = 0; i < name->length; i++)
        hash = (hash ^ name->units[i]) * FNV_PRIME;
    return hash != 0 ? hash : 1;
}

fat_folder fat_folder_of(const fat_entry *entry)
{
    const bool is_contiguous = entry->place & FAT_PLACE_IS_CONTIGUOUS;
    return (fat_folder){(uint32_t)entry->place, 0, is_contiguous ? (uint32_t)entry->size_bytes : 0,
                        0};
}

static void enter_folder(fat_walk *walk, const fat_item *folder)
{
    fat_folder inner = fat_folder_of(&folder->entry);
    inner.path_id = path_id_of(walk, &folder->name);
    if (walk->depth < FAT_WALK_DEPTH)
        walk->path[walk->depth++] = inner;
}

card_status fat_walk_item(fat_walk *walk, fat_item *found)
{
    return walk->volume->kind == FAT_32 ? read_fat32_item(walk, found)
                                        : read_exfat_item(walk, found);
}

card_status fat_walk_next(fat_walk *walk, card_entry *entry)
{
    fat_item found;
    while (walk->depth > 0) {
        const card_status status = fat_walk_item(walk, &found);
        if (status != CARD_OK)
            walk->depth--;
        if (status == CARD_DAMAGED || (status == CARD_OK && found.name.length == 0))
            return CARD_DAMAGED;
        if (status != CARD_OK || found.entry.attributes & ATTRIBUTE_HIDDEN ||
            found.name.units[0] == '.')
            continue;
        if (found.entry.attributes & FAT_ATTRIBUTE_FOLDER) {
            enter_folder(walk, &found);
            continue;
        }
        fat_name_split(&found.name, entry);
        entry->path_id = path_id_of(walk, &found.name);
        entry->place = found.entry.place;
        entry->size_bytes = found.entry.size_bytes;
        entry->is_in_folder = walk->depth > 1;
        return CARD_OK;
    }
    return CARD_END;
}
