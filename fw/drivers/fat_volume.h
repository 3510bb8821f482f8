/* A FAT32 or exFAT volume: where it is on the disk, and its chains of clusters. */
#ifndef FW_DRIVERS_FAT_VOLUME_H
#define FW_DRIVERS_FAT_VOLUME_H

#include "drivers/card.h"

#define FAT_SECTOR_BYTES 512
#define FAT_FIRST_CLUSTER 2

typedef enum { FAT_32, FAT_EXTENDED } fat_kind;

typedef struct {
    bool (*read)(void *context, uint64_t offset, void *buffer, uint32_t size);
    void *context;
} fat_disk;

typedef struct {
    fat_disk disk;
    fat_kind kind;
    uint32_t cluster_shift; /* a cluster has 2^shift bytes */
    uint32_t cluster_count;
    uint32_t root_cluster;
    uint64_t table_offset;
    uint64_t heap_offset;
    uint64_t sector_offset; /* of the piece of the table in `sector`; 0 for none */
    uint8_t sector[FAT_SECTOR_BYTES];
} fat_volume;

/* Finds a volume that fills the disk, or else the first one in an MBR or a GPT. */
card_status fat_mount(fat_volume *volume, fat_disk disk);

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

#endif
