#include "drivers/fat_space.h"

#include "base/bytes.h"
#include "drivers/fat_walk.h"

#define INFO_MARK 0x61417272U

enum { EXFAT_BITMAP = 0x81, INFO_MARK_AT = 484, INFO_FREE_AT = 488, INFO_NEXT_AT = 492 };

/* This is FAT32's summary of its free space. */
typedef struct {
    uint32_t free_count; /* UINT32_MAX if it is not known */
    uint32_t next_cluster;
    bool is_there;
} space_info;

static bool read_info(fat_volume *volume, space_info *info)
{
    uint8_t bytes[12] = {0};
    if (volume->info_offset != 0 &&
        !fat_read(volume, volume->info_offset + INFO_MARK_AT, bytes, sizeof bytes))
        return false;
    const bool is_there = obc_load_u32(bytes) == INFO_MARK;
    *info = (space_info){is_there ? obc_load_u32(bytes + 4) : UINT32_MAX, obc_load_u32(bytes + 8),
                         is_there};
    return true;
}

static card_status open_bitmap(fat_space *space, fat_volume *volume)
{
    fat_walk walk;
    uint8_t record[FAT_RECORD_BYTES];
    fat_walk_start(&walk, volume);
    do {
        if (fat_walk_record(&walk, record) != CARD_OK)
            return CARD_DAMAGED;
    } while (record[0] != EXFAT_BITMAP);
    fat_file_open(&space->bitmap, volume, obc_load_u32(record + 20), obc_load_u64(record + 24),
                  space->bitmap_runs, sizeof space->bitmap_runs / sizeof *space->bitmap_runs);
    return space->bitmap.size_bytes * 8 >= volume->cluster_count ? CARD_OK : CARD_DAMAGED;
}

/* Where the volume notes whether a cluster is free, and the 32 bits that are there now. */
typedef struct {
    uint64_t offset;
    uint32_t word;
    uint32_t mask; /* these bits are 0 if it is free */
} cluster_mark;

static bool read_mark(fat_space *space, fat_volume *volume, uint32_t cluster, cluster_mark *mark)
{
    const uint32_t bit = cluster - FAT_FIRST_CLUSTER;
    *mark = (cluster_mark){fat_link_offset(volume, cluster), 0, FAT_32_CLUSTER_MASK};
    if (volume->kind == FAT_EXTENDED) {
        mark->mask = 1U << bit % 32;
        if (!fat_file_locate(&space->bitmap, (uint64_t)(bit / 32) * 4, &mark->offset))
            return false;
    }
    return fat_read_word(volume, mark->offset, &mark->word);
}

card_status fat_space_open(fat_space *space, fat_volume *volume)
{
    space_info info;
    if (volume->table_copies == 0)
        return CARD_PROTECTED;
    if (!read_info(volume, &info) ||
        (volume->kind == FAT_EXTENDED && open_bitmap(space, volume) != CARD_OK))
        return CARD_DAMAGED;
    space->next_cluster =
        fat_has_cluster(volume, info.next_cluster) ? info.next_cluster : FAT_FIRST_CLUSTER;
    /* Searching the table of a full card would take seconds. */
    space->is_full = false;
    for (uint32_t left = info.free_count > 0 ? volume->cluster_count : 0; left > 0; left--) {
        const uint32_t cluster = FAT_FIRST_CLUSTER + left - 1;
        cluster_mark mark;
        if (!read_mark(space, volume, cluster, &mark))
            return CARD_DAMAGED;
        if ((mark.word & mark.mask) == 0)
            return fat_journal_open(&space->journal, volume, cluster);
    }
    return CARD_FULL;
}

/* FAT32 reserves the top four bits of a link. */
static bool add_link(fat_journal *journal, uint32_t cluster, uint32_t next)
{
    fat_volume *volume = journal->volume;
    const uint32_t mask = volume->kind == FAT_32 ? FAT_32_CLUSTER_MASK : UINT32_MAX;
    uint32_t word = 0;
    if (!fat_read_word(volume, fat_link_offset(volume, cluster), &word))
        return false;
    for (uint32_t copy = 0; copy < volume->table_copies; copy++)
        fat_journal_add_number(journal,
                               fat_link_offset(volume, cluster) + copy * volume->table_bytes,
                               (word & ~mask) | (next & mask), FAT_LINK_BYTES);
    return true;
}

/* No free cluster lies after the journal's. */
static card_status find_free(fat_space *space, uint32_t *cluster, cluster_mark *mark)
{
    const uint32_t count = space->journal.cluster - FAT_FIRST_CLUSTER;
    for (uint32_t tried = 0; tried < count && !space->is_full; tried++) {
        *cluster = FAT_FIRST_CLUSTER + (space->next_cluster - FAT_FIRST_CLUSTER + tried) % count;
        if (!read_mark(space, space->journal.volume, *cluster, mark))
            return CARD_DAMAGED;
        if ((mark->word & mark->mask) == 0)
            return CARD_OK;
    }
    space->is_full = true;
    return CARD_FULL;
}

/* exFAT's share of clusters in use is left as it is. It is only a hint, and lies in the boot
 * sector, which is too precious to write at the risk of a power cut. */
card_status fat_space_take(fat_space *space, uint32_t last_cluster, uint32_t *cluster)
{
    fat_journal *journal = &space->journal;
    fat_volume *volume = journal->volume;
    cluster_mark mark;
    space_info info;
    const card_status status = find_free(space, cluster, &mark);
    if (status != CARD_OK)
        return status;
    space->next_cluster = *cluster;
    if (volume->kind == FAT_EXTENDED)
        fat_journal_add_number(journal, mark.offset, mark.word | mark.mask, 4);
    if (!read_info(volume, &info) || !add_link(journal, *cluster, UINT32_MAX) ||
        (last_cluster != 0 && !add_link(journal, last_cluster, *cluster)))
        return CARD_DAMAGED;
    if (info.is_there) {
        uint8_t summary[8];
        obc_store_uint(summary, info.free_count - (info.free_count - 1 < volume->cluster_count), 4);
        obc_store_uint(summary + (INFO_NEXT_AT - INFO_FREE_AT), *cluster, 4);
        fat_journal_add(journal, volume->info_offset + INFO_FREE_AT, summary, sizeof summary);
    }
    fat_journal_add(journal, fat_cluster_offset(volume, *cluster), NULL, 0);
    return CARD_OK;
}

card_status fat_space_chain(fat_space *space, uint32_t first_cluster, uint32_t count)
{
    fat_volume *volume = space->journal.volume;
    card_status status = CARD_OK;
    for (uint32_t i = 0; i < count && status == CARD_OK; i++) {
        uint8_t link[FAT_LINK_BYTES];
        obc_store_uint(link, i + 1 < count ? first_cluster + i + 1 : UINT32_MAX, sizeof link);
        status = fat_write_bytes(volume, fat_link_offset(volume, first_cluster + i), link,
                                 sizeof link, space->journal.sector);
    }
    return status;
}
