#include "drivers/fat_entry.h"

#include "base/bytes.h"
#include "base/calendar.h"
#include "base/checksum.h"
#include "drivers/fat_file.h"

enum {
    SHORT_STEM_BYTES = 8,
    SHORT_NAME_BYTES = 11,
    SHORT_NAME_IS_LOWER = 0x18,
    EXFAT_IN_USE = 0x80,
    EXFAT_HAS_CLUSTERS = 0x01,
    FIRST_YEAR = 1980,
};

_Static_assert(CARD_NAME_BYTES - 1 <= 2 * FAT_32_PART_UNITS, "a name takes two records at most");

static uint32_t length_of(const char *name)
{
    uint32_t length = 0;
    while (name[length] != '\0')
        length++;
    return length;
}

static uint32_t to_upper(uint32_t unit)
{
    return unit >= 'a' && unit <= 'z' ? unit - 'a' + 'A' : unit;
}

/* Returns whether the short name is all of the name. If not, its stem is a checksum of the name. */
static bool make_short_name(const char *name, uint8_t short_name[SHORT_NAME_BYTES])
{
    const uint32_t length = length_of(name);
    uint32_t dot = 0;
    while (dot < length && name[dot] != '.')
        dot++;
    const bool is_whole = dot <= SHORT_STEM_BYTES && length - dot <= 4;
    const uint32_t checksum = obc_checksum((const uint8_t *)name, length, 0);
    for (uint32_t i = 0; i < SHORT_NAME_BYTES; i++) {
        const bool is_stem = i < SHORT_STEM_BYTES;
        const uint32_t from = is_stem ? i : dot + 1 + i - SHORT_STEM_BYTES;
        short_name[i] =
            from < (is_stem ? dot : length) ? (uint8_t)to_upper((uint8_t)name[from]) : ' ';
        if (is_stem && !is_whole)
            short_name[i] = (uint8_t) "0123456789ABCDEF"[checksum >> 4 * i & 15];
    }
    return is_whole;
}

static uint32_t record_count(const fat_volume *volume, const char *name)
{
    uint8_t short_name[SHORT_NAME_BYTES];
    if (volume->kind == FAT_EXTENDED)
        return 2 + (length_of(name) + EXFAT_PART_UNITS - 1) / EXFAT_PART_UNITS;
    if (make_short_name(name, short_name))
        return 1;
    return 1 + (length_of(name) + FAT_32_PART_UNITS - 1) / FAT_32_PART_UNITS;
}

static bool has_name(const fat_name *found, const char *name)
{
    uint32_t i = 0;
    while (i < found->length && name[i] != '\0' &&
           to_upper(found->units[i]) == to_upper((uint8_t)name[i]))
        i++;
    return i == found->length && name[i] == '\0';
}

card_status fat_entry_find(fat_volume *volume, fat_folder folder, const char *name,
                           fat_entry *entry)
{
    uint8_t short_name[SHORT_NAME_BYTES];
    make_short_name(name, short_name);
    fat_walk walk;
    fat_walk_start_at(&walk, volume, folder);
    fat_item found;
    card_status absence = CARD_END;
    card_status status = CARD_OK;
    while ((status = fat_walk_item(&walk, &found)) == CARD_OK && !has_name(&found.name, name)) {
        if (volume->kind == FAT_32 &&
            __builtin_memcmp(found.short_name, short_name, sizeof short_name) == 0)
            absence = CARD_NAME_TAKEN;
    }
    if (status == CARD_OK)
        *entry = found.entry;
    return status == CARD_END ? absence : status;
}

/* All that follows a folder's end is free, whatever it holds. */
card_status fat_entry_find_room(fat_volume *volume, fat_folder folder, const char *name,
                                fat_room *room)
{
    const uint32_t needed = record_count(volume, name);
    fat_walk walk;
    fat_walk_start_at(&walk, volume, folder);
    *room = (fat_room){.new_end_offset = 0};
    bool has_ended = false;
    for (uint32_t count = 0;;) {
        uint8_t record[FAT_RECORD_BYTES];
        if (fat_walk_record(&walk, record) == CARD_DAMAGED)
            return CARD_DAMAGED;
        room->end = walk.path[0];
        if (count == needed && walk.record_offset != 0 && has_ended && record[0] != 0)
            room->new_end_offset = walk.record_offset;
        if (count == needed || walk.record_offset == 0)
            return count == needed ? CARD_OK : CARD_END;
        has_ended |= record[0] == 0;
        room->offsets[count] = walk.record_offset;
        const bool is_deleted =
            volume->kind == FAT_32 ? record[0] == FAT_32_DELETED : !(record[0] & EXFAT_IN_USE);
        count = has_ended || is_deleted ? count + 1 : 0;
    }
}

static uint32_t stamp_of(uint32_t local_time_s)
{
    const obc_date date = obc_date_from_time(local_time_s);
    if (date.year < FIRST_YEAR)
        return 1U << 21 | 1U << 16;
    return (date.year - FIRST_YEAR) << 25 | date.month << 21 | date.day << 16 | date.hour << 11 |
           date.minute << 5 | date.second / 2;
}

static void put_fat32_state(uint8_t *record, const fat_entry *entry, uint32_t stamp)
{
    obc_store_uint(record + 18, stamp >> 16, 2);
    obc_store_uint(record + 20, entry->place >> 16, 2);
    obc_store_uint(record + 22, stamp, 4);
    obc_store_uint(record + 26, entry->place, 2);
    obc_store_uint(record + 28, entry->attributes & FAT_ATTRIBUTE_FOLDER ? 0 : entry->size_bytes,
                   4);
}

/* These are the first two records of a set. */
static void put_exfat_state(uint8_t *records, const fat_entry *entry, uint32_t stamp)
{
    uint8_t *stream = records + FAT_RECORD_BYTES;
    obc_store_uint(records + 12, stamp, 4);
    obc_store_uint(records + 16, stamp, 4);
    stream[1] = EXFAT_HAS_CLUSTERS | (entry->place & FAT_PLACE_IS_CONTIGUOUS ? EXFAT_NO_CHAIN : 0);
    obc_store_uint(stream + 8, entry->size_bytes, 8);
    obc_store_uint(stream + 20, entry->place, 4);
    obc_store_uint(stream + 24, entry->size_bytes, 8);
}

static void put_fat32_entry(uint8_t *records, uint32_t count, const char *name,
                            const fat_entry *entry, uint32_t stamp)
{
    static const uint8_t unit_places[FAT_32_PART_UNITS] = {1,  3,  5,  7,  9,  14, 16,
                                                           18, 20, 22, 24, 28, 30};
    uint8_t *last = records + (size_t)(count - 1) * FAT_RECORD_BYTES;
    last[12] = make_short_name(name, last) ? SHORT_NAME_IS_LOWER : 0;
    last[11] = (uint8_t)entry->attributes;
    obc_store_uint(last + 14, stamp, 4);
    put_fat32_state(last, entry, stamp);
    const uint32_t length = length_of(name);
    for (uint32_t part = 1; part < count; part++) {
        uint8_t *record = last - (size_t)part * FAT_RECORD_BYTES;
        record[0] = (uint8_t)(part | (part + 1 == count ? FAT_32_LAST_PART : 0));
        record[11] = FAT_ATTRIBUTES_OF_LONG_NAME;
        record[13] = fat_short_name_checksum(last);
        for (uint32_t i = 0; i < FAT_32_PART_UNITS; i++) {
            const uint32_t at = (part - 1) * FAT_32_PART_UNITS + i;
            obc_store_uint(record + unit_places[i], at <= length ? (uint8_t)name[at] : UINT16_MAX,
                           2);
        }
    }
}

static void put_exfat_entry(uint8_t *records, uint32_t count, const char *name,
                            const fat_entry *entry, uint32_t stamp)
{
    uint8_t *stream = records + FAT_RECORD_BYTES;
    uint16_t hash = 0;
    for (size_t i = 0; name[i] != '\0'; i++) {
        uint8_t *part = records + (2 + i / EXFAT_PART_UNITS) * FAT_RECORD_BYTES;
        part[0] = EXFAT_NAME;
        part[2 + i % EXFAT_PART_UNITS * 2] = (uint8_t)name[i];
        hash = exfat_sum(exfat_sum(hash, (uint8_t)to_upper((uint8_t)name[i])), 0);
    }
    records[0] = EXFAT_FILE;
    records[1] = (uint8_t)(count - 1);
    records[4] = (uint8_t)entry->attributes;
    obc_store_uint(records + 8, stamp, 4);
    stream[0] = EXFAT_STREAM;
    stream[3] = (uint8_t)length_of(name);
    obc_store_uint(stream + 4, hash, 2);
    put_exfat_state(records, entry, stamp);
    uint16_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = exfat_sum_record(sum, records + i * FAT_RECORD_BYTES, i == 0);
    obc_store_uint(records + 2, sum, 2);
}

void fat_entry_add(fat_journal *journal, const fat_room *room, const char *name,
                   const fat_entry *entry, uint32_t local_time_s)
{
    uint8_t records[FAT_MOST_ENTRY_RECORDS * FAT_RECORD_BYTES] = {0};
    const uint32_t count = record_count(journal->volume, name);
    if (journal->volume->kind == FAT_32)
        put_fat32_entry(records, count, name, entry, stamp_of(local_time_s));
    else
        put_exfat_entry(records, count, name, entry, stamp_of(local_time_s));
    if (room->new_end_offset != 0)
        fat_journal_add_number(journal, room->new_end_offset, 0, 1);
    for (size_t i = count; i-- > 0;)
        fat_journal_add(journal, room->offsets[i], records + i * FAT_RECORD_BYTES,
                        FAT_RECORD_BYTES);
}

card_status fat_entry_update(fat_journal *journal, const fat_entry *entry, uint32_t local_time_s)
{
    const bool is_extended = journal->volume->kind == FAT_EXTENDED;
    uint8_t records[3][FAT_RECORD_BYTES];
    uint64_t offsets[2];
    fat_walk walk;
    fat_walk_start_at(&walk, journal->volume, entry->cursor);
    for (size_t i = 0; i <= is_extended; i++) {
        if (fat_walk_record(&walk, records[i]) != CARD_OK)
            return CARD_DAMAGED;
        offsets[i] = walk.record_offset;
    }
    if (is_extended) {
        put_exfat_state((uint8_t *)records, entry, stamp_of(local_time_s));
        uint16_t sum = exfat_sum_record(exfat_sum_record(0, records[0], true), records[1], false);
        for (uint32_t i = 1; i < records[0][1]; i++) {
            if (fat_walk_record(&walk, records[2]) != CARD_OK)
                return CARD_DAMAGED;
            sum = exfat_sum_record(sum, records[2], false);
        }
        obc_store_uint(records[0] + 2, sum, 2);
        fat_journal_add(journal, offsets[1], records[1], FAT_RECORD_BYTES);
    } else {
        put_fat32_state(records[0], entry, stamp_of(local_time_s));
    }
    fat_journal_add(journal, offsets[0], records[0], FAT_RECORD_BYTES);
    return CARD_OK;
}

void fat_entry_put_dots(uint8_t *records, const fat_entry *folder, uint32_t local_time_s)
{
    const fat_entry root = {.attributes = FAT_ATTRIBUTE_FOLDER};
    for (size_t i = 0; i < 2; i++) {
        uint8_t *record = records + i * FAT_RECORD_BYTES;
        __builtin_memset(record, ' ', SHORT_NAME_BYTES);
        record[0] = record[i] = '.';
        record[11] = FAT_ATTRIBUTE_FOLDER;
        obc_store_uint(record + 14, stamp_of(local_time_s), 4);
        put_fat32_state(record, i == 0 ? folder : &root, stamp_of(local_time_s));
    }
}
