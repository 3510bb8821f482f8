#include "drivers/fat_volume.h"

#include "base/bytes.h"
#include "base/intmath.h"

#define END_OF_CHAIN 0xFFFFFFF8U /* and above */
#define MOST_CLUSTERS 0xFFFFFFF5U

enum {
    MBR_TABLE_AT = 446,
    MBR_ENTRY_BYTES = 16,
    MBR_ENTRIES = 4,
    MBR_TYPE_GPT = 0xEE,
    GPT_ENTRIES = 16, /* as many as are looked at */
};

/* The partition type "basic data". A Mac puts an EFI partition first, which is FAT32 too. */
static const uint8_t GPT_TYPE_DATA[] = {0xA2, 0xA0, 0xD0, 0xEB, 0xE5, 0xB9, 0x33, 0x44,
                                        0x87, 0xC0, 0x68, 0xB6, 0xB7, 0x26, 0x99, 0xC7};

static bool is_power_of_two(uint32_t value)
{
    return value > 0 && (value & (value - 1)) == 0;
}

static card_status check_layout(fat_volume *volume, uint64_t table_bytes)
{
    volume->table_bytes = table_bytes;
    return volume->cluster_count <= MOST_CLUSTERS &&
                   fat_has_cluster(volume, volume->root_cluster) &&
                   table_bytes / FAT_LINK_BYTES >=
                       (uint64_t)volume->cluster_count + FAT_FIRST_CLUSTER
               ? CARD_OK
               : CARD_DAMAGED;
}

static card_status parse_exfat(fat_volume *volume, uint64_t start)
{
    const uint8_t *boot = volume->sector;
    const uint32_t sector_shift = boot[108];
    volume->kind = FAT_EXTENDED;
    volume->cluster_shift = sector_shift + boot[109];
    if (sector_shift < 9 || sector_shift > 12 || volume->cluster_shift > 25)
        return CARD_DAMAGED;
    const uint64_t table_bytes = (uint64_t)obc_load_u32(boot + 84) << sector_shift;
    const uint32_t active_table = boot[106] & 1U;
    volume->table_offset =
        start + ((uint64_t)obc_load_u32(boot + 80) << sector_shift) + active_table * table_bytes;
    volume->heap_offset = start + ((uint64_t)obc_load_u32(boot + 88) << sector_shift);
    /* Two tables mean the transactional kind of exFAT, whose rules we do not keep. */
    volume->table_copies = boot[110] == 1;
    volume->info_offset = 0;
    volume->cluster_count = obc_load_u32(boot + 92);
    volume->root_cluster = obc_load_u32(boot + 96);
    return check_layout(volume, table_bytes);
}

static card_status parse_fat32(fat_volume *volume, uint64_t start)
{
    const uint8_t *boot = volume->sector;
    const uint32_t sector_bytes = obc_load_u16(boot + 11);
    const uint32_t cluster_sectors = boot[13];
    const uint32_t table_count = boot[16];
    /* FAT12 and FAT16 have a root folder of a fixed size, and a 16-bit size for the table. */
    if (!is_power_of_two(sector_bytes) || sector_bytes < FAT_SECTOR_BYTES || table_count == 0 ||
        !is_power_of_two(cluster_sectors) || obc_load_u16(boot + 17) != 0 ||
        obc_load_u16(boot + 22) != 0)
        return CARD_UNKNOWN_FORMAT;

    const uint64_t table_bytes = (uint64_t)obc_load_u32(boot + 36) * sector_bytes;
    const uint64_t first_table = start + (uint64_t)obc_load_u16(boot + 14) * sector_bytes;
    const uint32_t active_table = boot[40] & 0x80U ? boot[40] & 0x0FU : 0;
    const uint32_t sectors =
        obc_load_u16(boot + 19) ? obc_load_u16(boot + 19) : obc_load_u32(boot + 32);
    const uint64_t end = start + (uint64_t)sectors * sector_bytes;
    volume->kind = FAT_32;
    volume->cluster_shift = (uint32_t)obc_bit_length(sector_bytes * cluster_sectors) - 1;
    volume->table_offset = first_table + active_table * table_bytes;
    volume->table_copies = boot[40] & 0x80U ? 1 : table_count;
    const uint32_t info_sector = obc_load_u16(boot + 48);
    volume->info_offset = info_sector > 0 && info_sector < obc_load_u16(boot + 14)
                              ? start + (uint64_t)info_sector * sector_bytes
                              : 0;
    volume->heap_offset = first_table + table_count * table_bytes;
    volume->cluster_count = (uint32_t)((end - volume->heap_offset) >> volume->cluster_shift);
    volume->root_cluster = obc_load_u32(boot + 44);
    return volume->heap_offset < end ? check_layout(volume, table_bytes) : CARD_DAMAGED;
}

static card_status try_volume(fat_volume *volume, uint64_t first_sector)
{
    const uint8_t *boot = volume->sector;
    const uint64_t start = first_sector * FAT_SECTOR_BYTES;
    volume->start_offset = start;
    if (!fat_read(volume, start, volume->sector, FAT_SECTOR_BYTES))
        return CARD_DAMAGED;
    if (obc_load_u16(boot + 510) != 0xAA55)
        return CARD_UNKNOWN_FORMAT;
    return __builtin_memcmp(boot + 3, "EXFAT   ", 8) == 0 ? parse_exfat(volume, start)
                                                          : parse_fat32(volume, start);
}

static card_status try_gpt(fat_volume *volume)
{
    uint8_t header[88];
    if (!fat_read(volume, FAT_SECTOR_BYTES, header, sizeof header) ||
        __builtin_memcmp(header, "EFI PART", 8) != 0)
        return CARD_DAMAGED;
    card_status status = CARD_UNKNOWN_FORMAT;
    for (uint64_t i = 0; i < GPT_ENTRIES && status == CARD_UNKNOWN_FORMAT; i++) {
        uint8_t entry[40];
        if (!fat_read(volume,
                      obc_load_u64(header + 72) * FAT_SECTOR_BYTES + i * obc_load_u32(header + 84),
                      entry, sizeof entry))
            return CARD_DAMAGED;
        if (__builtin_memcmp(entry, GPT_TYPE_DATA, sizeof GPT_TYPE_DATA) == 0)
            status = try_volume(volume, obc_load_u64(entry + 32));
    }
    return status;
}

/* A partition's type is not trusted: formatting it again often leaves the old one. */
static card_status try_partitions(fat_volume *volume)
{
    uint8_t table[MBR_ENTRIES][MBR_ENTRY_BYTES];
    if (!fat_read(volume, MBR_TABLE_AT, table, sizeof table))
        return CARD_DAMAGED;
    card_status status = CARD_UNKNOWN_FORMAT;
    for (uint32_t i = 0; i < MBR_ENTRIES && status == CARD_UNKNOWN_FORMAT; i++) {
        const uint8_t *entry = table[i];
        const bool is_entry = (entry[0] & 0x7FU) == 0 && entry[4] != 0;
        if (is_entry)
            status = entry[4] == MBR_TYPE_GPT ? try_gpt(volume)
                                              : try_volume(volume, obc_load_u32(entry + 8));
    }
    return status;
}

card_status fat_mount(fat_volume *volume, fat_disk disk)
{
    volume->disk = disk;
    volume->sector_offset = 0;
    const card_status whole = try_volume(volume, 0);
    if (whole != CARD_UNKNOWN_FORMAT || obc_load_u16(volume->sector + 510) != 0xAA55)
        return whole;
    return try_partitions(volume);
}

bool fat_read_word(fat_volume *volume, uint64_t offset, uint32_t *word)
{
    const uint64_t sector_offset = offset - offset % FAT_SECTOR_BYTES;
    if (sector_offset != volume->sector_offset) {
        volume->sector_offset = 0;
        if (!fat_read(volume, sector_offset, volume->sector, FAT_SECTOR_BYTES))
            return false;
        volume->sector_offset = sector_offset;
    }
    *word = obc_load_u32(volume->sector + offset % FAT_SECTOR_BYTES);
    return true;
}

card_status fat_write_sector(fat_volume *volume, uint64_t offset, const uint8_t *sector)
{
    if (offset == volume->sector_offset)
        volume->sector_offset = 0;
    return fat_holds(volume, offset) ? volume->disk.write(volume->disk.context, offset, sector)
                                     : CARD_DAMAGED;
}

card_status fat_write_bytes(fat_volume *volume, uint64_t offset, const uint8_t *bytes,
                            uint32_t size, uint8_t *scratch)
{
    const uint64_t sector_offset = offset - offset % FAT_SECTOR_BYTES;
    if (!fat_read(volume, sector_offset, scratch, FAT_SECTOR_BYTES))
        return CARD_DAMAGED;
    __builtin_memcpy(scratch + offset % FAT_SECTOR_BYTES, bytes, size);
    return fat_write_sector(volume, sector_offset, scratch);
}

card_status fat_next_cluster(fat_volume *volume, uint32_t *cluster)
{
    const uint32_t mask = volume->kind == FAT_32 ? FAT_32_CLUSTER_MASK : UINT32_MAX;
    uint32_t next = 0;
    if (!fat_read_word(volume, fat_link_offset(volume, *cluster), &next))
        return CARD_DAMAGED;
    next &= mask;
    if (!fat_has_cluster(volume, next))
        return next >= (END_OF_CHAIN & mask) ? CARD_END : CARD_DAMAGED;
    *cluster = next;
    return CARD_OK;
}
