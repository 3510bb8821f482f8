/* A file's name, as folders hold it, in UTF-16. */
#ifndef FW_DRIVERS_FAT_NAME_H
#define FW_DRIVERS_FAT_NAME_H

#include "drivers/card.h"

#define FAT_NAME_UNITS 260 /* 255, rounded up to whole records */

typedef struct {
    uint16_t units[FAT_NAME_UNITS];
    uint32_t length;
} fat_name;

/* Puts `count` units at `position`, as far as there is room. */
void fat_name_put(fat_name *name, uint32_t position, const uint8_t *bytes, uint32_t count);

/* Takes the name from a record's short form, of eight and three characters. */
void fat_name_from_short(fat_name *name, const uint8_t *record);

/* Sets the entry's stem and ending. */
void fat_name_split(const fat_name *name, card_entry *entry);

#endif
