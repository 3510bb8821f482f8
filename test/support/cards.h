/* Images of cards, and what a satellite receiver says. */
#ifndef TEST_SUPPORT_CARDS_H
#define TEST_SUPPORT_CARDS_H

#include "support/harness.h"

typedef enum {
    CARD_FAT32,
    CARD_FAT32_FRAGMENTED,
    CARD_EXFAT, /* its files are contiguous, and so have no chain */
    CARD_EXFAT_FRAGMENTED,
} card_format;

/* Writes card.img with the files of the folder card/, and has fsck check it. On exFAT the folder
 * must be flat. */
void card_write(card_format kind);

typedef enum { TABLE_MBR, TABLE_GPT } partition_table;

/* Moves the volume in card.img into a partition. */
void card_partition(partition_table table);

/* The bytes of card.img; changing them does not change the file. */
GBytes *card_load(void);

/* Puts the sample in card/, as Helsinki.obcm and "Round the bay.obcr". */
void card_add_sample(void);

/* Adds the dollar sign, the checksum and the line's end. */
char *nmea_sentence(const char *body);

/* At 10 knots, or standing if the course is negative. */
char *nmea_fix(double lat, double lon, double course_deg);

#endif
