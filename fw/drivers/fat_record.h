/* The records that folders are made of, as far as reading and writing share them. */
#ifndef FW_DRIVERS_FAT_RECORD_H
#define FW_DRIVERS_FAT_RECORD_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FAT_RECORD_BYTES = 32,
    FAT_ATTRIBUTE_FOLDER = 0x10,
    FAT_ATTRIBUTES_OF_LONG_NAME = 0x0F,
    FAT_32_DELETED = 0xE5,
    FAT_32_LAST_PART = 0x40,
    FAT_32_PART_UNITS = 13,
    EXFAT_FILE = 0x85,
    EXFAT_STREAM = 0xC0,
    EXFAT_NAME = 0xC1,
    EXFAT_NO_CHAIN = 0x02,
    EXFAT_PART_UNITS = 15,
};

static inline uint8_t fat_short_name_checksum(const uint8_t *record)
{
    uint8_t sum = 0;
    for (uint32_t i = 0; i < 11; i++)
        sum = (uint8_t)((sum << 7 | sum >> 1) + record[i]);
    return sum;
}

static inline uint16_t exfat_sum(uint16_t sum, uint8_t byte)
{
    return (uint16_t)((uint16_t)(sum << 15 | sum >> 1) + byte);
}

/* A set's first record holds the sum, which does not count. */
static inline uint16_t exfat_sum_record(uint16_t sum, const uint8_t *record, bool is_first)
{
    for (uint32_t i = 0; i < FAT_RECORD_BYTES; i++)
        sum = is_first && i / 2 == 1 ? sum : exfat_sum(sum, record[i]);
    return sum;
}

#endif
