#include "drivers/fat_journal.h"

#include "base/bytes.h"
#include "base/checksum.h"

/* The record has a mark, its own checksum and size, and then the patches. */
#define MARK "obc\x1Aredo"
enum { MARK_BYTES = 8, CHECKSUM_AT = 8, SIZE_AT = 12, FIRST_PATCH_AT = 14 };

/* A patch has its offset on the disk and its size, its sector's two checksums, and its bytes. */
enum { OFFSET_BYTES = 6, BEFORE_AT = 8, AFTER_AT = 12, PATCH_HEADER_BYTES = 16 };

static uint64_t offset_of(const uint8_t *patch)
{
    return obc_load_u64(patch) & ((UINT64_C(1) << 8 * OFFSET_BYTES) - 1);
}

static uint64_t sector_of(const uint8_t *patch)
{
    return offset_of(patch) / FAT_SECTOR_BYTES * FAT_SECTOR_BYTES;
}

static uint32_t size_of(const uint8_t *patch)
{
    return obc_load_u16(patch + OFFSET_BYTES);
}

static uint32_t after_patch(const fat_journal *journal, uint32_t at)
{
    return at + PATCH_HEADER_BYTES + size_of(journal->record + at);
}

/* Returns where the next patch is that is the first for its sector, or the record's size. */
static uint32_t next_sector(const fat_journal *journal, uint32_t at)
{
    for (at = after_patch(journal, at); at < journal->size; at = after_patch(journal, at)) {
        uint32_t first = FIRST_PATCH_AT;
        while (sector_of(journal->record + first) != sector_of(journal->record + at))
            first = after_patch(journal, first);
        if (first == at)
            break;
    }
    return at;
}

static uint32_t sector_checksum(const fat_journal *journal)
{
    return obc_checksum(journal->sector, FAT_SECTOR_BYTES, 0);
}

/* Reads the sector of this patch, gives its checksum, and makes all its patches in memory. */
static bool read_patched(fat_journal *journal, uint32_t at, uint32_t *checksum)
{
    const uint64_t offset = sector_of(journal->record + at);
    if (!fat_read(journal->volume, offset, journal->sector, FAT_SECTOR_BYTES))
        return false;
    *checksum = sector_checksum(journal);
    for (; at < journal->size; at = after_patch(journal, at)) {
        const uint8_t *patch = journal->record + at;
        if (sector_of(patch) == offset)
            __builtin_memcpy(journal->sector + (offset_of(patch) - offset),
                             patch + PATCH_HEADER_BYTES, size_of(patch));
    }
    return true;
}

static card_status apply(fat_journal *journal)
{
    card_status status = CARD_OK;
    for (uint32_t at = FIRST_PATCH_AT; at < journal->size && status == CARD_OK;
         at = next_sector(journal, at)) {
        uint32_t checksum = 0;
        if (!read_patched(journal, at, &checksum))
            return CARD_DAMAGED;
        if (checksum != sector_checksum(journal))
            status =
                fat_write_sector(journal->volume, sector_of(journal->record + at), journal->sector);
    }
    return status;
}

static uint32_t record_checksum(const fat_journal *journal)
{
    return obc_checksum(journal->record + SIZE_AT, FAT_SECTOR_BYTES - SIZE_AT, 0);
}

/* A free cluster may hold anything, even a journal from another card's image. */
static bool is_record_sound(const fat_journal *journal)
{
    if (__builtin_memcmp(journal->record, MARK, MARK_BYTES) != 0 ||
        journal->size > FAT_SECTOR_BYTES ||
        obc_load_u32(journal->record + CHECKSUM_AT) != record_checksum(journal))
        return false;
    uint32_t at = FIRST_PATCH_AT;
    while (at + PATCH_HEADER_BYTES <= journal->size &&
           offset_of(journal->record + at) % FAT_SECTOR_BYTES + size_of(journal->record + at) <=
               FAT_SECTOR_BYTES &&
           fat_holds(journal->volume, offset_of(journal->record + at)))
        at = after_patch(journal, at);
    return at == journal->size;
}

card_status fat_journal_open(fat_journal *journal, fat_volume *volume, uint32_t cluster)
{
    journal->volume = volume;
    journal->cluster = cluster;
    if (!fat_read(volume, fat_cluster_offset(volume, cluster), journal->record, FAT_SECTOR_BYTES))
        return CARD_DAMAGED;
    journal->size = obc_load_u16(journal->record + SIZE_AT);
    if (!is_record_sound(journal))
        return CARD_OK;
    bool has_begun = false;
    for (uint32_t at = FIRST_PATCH_AT; at < journal->size; at = next_sector(journal, at)) {
        uint32_t checksum = 0;
        if (!read_patched(journal, at, &checksum))
            return CARD_DAMAGED;
        if (checksum == obc_load_u32(journal->record + at + BEFORE_AT))
            continue;
        if (checksum != obc_load_u32(journal->record + at + AFTER_AT))
            return CARD_OK;
        has_begun = true;
    }
    return has_begun ? apply(journal) : CARD_OK;
}

void fat_journal_begin(fat_journal *journal)
{
    __builtin_memset(journal->record, 0, sizeof journal->record);
    __builtin_memcpy(journal->record, MARK, MARK_BYTES);
    journal->size = FIRST_PATCH_AT;
}

void fat_journal_add(fat_journal *journal, uint64_t offset, const uint8_t *bytes, uint32_t size)
{
    const uint32_t at = journal->size;
    journal->size += PATCH_HEADER_BYTES + size;
    if (journal->size > FAT_SECTOR_BYTES)
        return;
    obc_store_uint(journal->record + at, offset, OFFSET_BYTES);
    obc_store_uint(journal->record + at + OFFSET_BYTES, size, 2);
    for (uint32_t i = 0; i < size; i++)
        journal->record[at + PATCH_HEADER_BYTES + i] = bytes[i];
}

void fat_journal_add_number(fat_journal *journal, uint64_t offset, uint32_t value, uint32_t size)
{
    uint8_t bytes[sizeof value];
    obc_store_uint(bytes, value, size);
    fat_journal_add(journal, offset, bytes, size);
}

card_status fat_journal_commit(fat_journal *journal)
{
    if (journal->size > FAT_SECTOR_BYTES)
        return CARD_DAMAGED;
    for (uint32_t at = FIRST_PATCH_AT; at < journal->size; at = next_sector(journal, at)) {
        uint32_t checksum = 0;
        if (!read_patched(journal, at, &checksum))
            return CARD_DAMAGED;
        obc_store_uint(journal->record + at + BEFORE_AT, checksum, 4);
        obc_store_uint(journal->record + at + AFTER_AT, sector_checksum(journal), 4);
    }
    obc_store_uint(journal->record + SIZE_AT, journal->size, 2);
    obc_store_uint(journal->record + CHECKSUM_AT, record_checksum(journal), 4);
    const card_status status = fat_write_sector(
        journal->volume, fat_cluster_offset(journal->volume, journal->cluster), journal->record);
    return status == CARD_OK ? apply(journal) : status;
}
