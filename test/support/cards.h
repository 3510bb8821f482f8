/* Makes images of SD cards, and the sentences that a satellite receiver sends. */
#ifndef TEST_SUPPORT_CARDS_H
#define TEST_SUPPORT_CARDS_H

#include "support/harness.h"

typedef enum {
    CARD_FAT32,
    CARD_FAT32_FRAGMENTED,
    CARD_EXFAT, /* its files are contiguous, and so have no chain */
    CARD_EXFAT_FRAGMENTED,
} card_format;

/* Writes card.img with the files of the folder card/, and has fsck check it. For exFAT, the folder
 * must have no subfolders. */
void card_write(card_format kind);

typedef enum { TABLE_MBR, TABLE_GPT } partition_table;

/* Moves the volume in card.img into a partition. */
void card_partition(partition_table table);

/* Returns a copy of the bytes of card.img, so changing them does not change the file. */
GBytes *card_load(void);

/* Puts the sample in card/, as Helsinki.obcm and "Round the bay.obcr". */
void card_add_sample(void);

/* Makes a whole sentence of the body, by adding the dollar sign, the checksum and the line's
 * end. */
char *nmea_sentence(const char *body);

/* Returns a fix of a rider who moves at 10 knots, or who stands still if the course is negative. */
char *nmea_fix(double lat, double lon, double course_deg);

#endif
