/* A FAT32 or exFAT volume: where it is on the disk, and its chains of clusters. */
#ifndef FW_DRIVERS_FAT_VOLUME_H
#define FW_DRIVERS_FAT_VOLUME_H

#include "drivers/card.h"

#define FAT_SECTOR_BYTES 512
#define FAT_FIRST_CLUSTER 2
#define FAT_LINK_BYTES 4
#define FAT_32_CLUSTER_MASK 0x0FFFFFFFU

typedef enum { FAT_32, FAT_EXTENDED } fat_kind;

typedef struct {
    bool (*read)(void *context, uint64_t offset, void *buffer, uint32_t size);
    card_status (*write)(void *context, uint64_t offset, const uint8_t *sector);
    void *context;
} fat_disk;

typedef struct {
    fat_disk disk;
    fat_kind kind;
    uint32_t cluster_shift; /* a cluster has 2^shift bytes */
    uint32_t cluster_count;
    uint32_t root_cluster;
    uint64_t start_offset;
    uint64_t info_offset; /* of FAT32's count of free clusters; 0 for none */
    uint64_t table_offset;
    uint64_t table_bytes;
    uint32_t table_copies; /* that follow each other from there; 0 if it cannot be written */
    uint64_t heap_offset;
    uint64_t sector_offset; /* of the piece of the table or bitmap in `sector`; 0 for none */
    uint8_t sector[FAT_SECTOR_BYTES];
} fat_volume;

/* Finds a volume that fills the disk, or else the first one in an MBR or a GPT. */
card_status fat_mount(fat_volume *volume, fat_disk disk);

static inline bool fat_read(const fat_volume *volume, uint64_t offset, void *buffer, uint32_t size)
{
    return volume->disk.read(volume->disk.context, offset, buffer, size);
}

/* Reads 32 aligned bits of the table or the bitmap, through a cache of one sector. */
bool fat_read_word(fat_volume *volume, uint64_t offset, uint32_t *word);

card_status fat_write_sector(fat_volume *volume, uint64_t offset, const uint8_t *sector);

/* The bytes lie within one sector, for which `scratch` has room. */
card_status fat_write_bytes(fat_volume *volume, uint64_t offset, const uint8_t *bytes,
                            uint32_t size, uint8_t *scratch);

/* Moves on to the next cluster of a chain. Returns CARD_END after the last. */
card_status fat_next_cluster(fat_volume *volume, uint32_t *cluster);

static inline bool fat_has_cluster(const fat_volume *volume, uint32_t cluster)
{
    return cluster - FAT_FIRST_CLUSTER < volume->cluster_count;
}

static inline uint64_t fat_cluster_offset(const fat_volume *volume, uint32_t cluster)
{
    return volume->heap_offset + ((uint64_t)(cluster - FAT_FIRST_CLUSTER) << volume->cluster_shift);
}

static inline uint32_t fat_cluster_at(const fat_volume *volume, uint64_t offset)
{
    return FAT_FIRST_CLUSTER + (uint32_t)((offset - volume->heap_offset) >> volume->cluster_shift);
}

static inline uint64_t fat_link_offset(const fat_volume *volume, uint32_t cluster)
{
    return volume->table_offset + (uint64_t)cluster * FAT_LINK_BYTES;
}

/* Tells whether an offset lies in the volume, after its boot sector. */
static inline bool fat_holds(const fat_volume *volume, uint64_t offset)
{
    return offset >= volume->start_offset + FAT_SECTOR_BYTES &&
           offset < fat_cluster_offset(volume, FAT_FIRST_CLUSTER + volume->cluster_count);
}

#endif
