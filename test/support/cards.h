/* Stands in for what a device is joined to: SD cards, a satellite receiver, and a rider's eyes. */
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

/* Fills a FAT32 card.img with a hidden file, but for so many clusters. */
void card_fill(int free_clusters);

typedef enum { TABLE_MBR, TABLE_GPT } partition_table;

/* Moves the volume in card.img into a partition. */
void card_partition(partition_table table);

/* Returns a copy of the bytes of card.img, so changing them does not change the file. */
GBytes *card_load(void);

void card_save(GBytes *image, const char *path);

/* Has fsck check an image, and copies its files to the folder copied/ with The Sleuth Kit. */
void card_check_and_copy(const char *path, card_format kind);

/* Puts the sample in card/, as Helsinki.obcm and "Round the bay.obcr". */
void card_add_sample(void);

/* Makes a whole sentence of the body, by adding the dollar sign, the checksum and the line's
 * end. */
char *nmea_sentence(const char *body);

/* Returns a fix of a rider who moves at 10 knots, or who stands still if the course is negative. */
char *nmea_fix(double lat, double lon, double course_deg);

/* The same at so many seconds after RIDE_START_S, and at any speed. */
char *nmea_timed_fix(double lat, double lon, double course_deg, double speed_m_s, int time_s);

#define RIDE_START_S 1798286400 /* 2026-12-26 12:00 UTC */

/* What GPSBabel finds in a FIT file. */
typedef struct {
    int count;
    int first_s; /* after RIDE_START_S */
    int last_s;
    int longest_gap_s;
    double length_m;
} recorded_ride;

recorded_ride read_recording(const char *path);

/* Returns the hash of a panel's first rows, as a manifest would have it. */
const char *panel_hash(const uint8_t *pixels, int32_t height_px);
void panel_save(const uint8_t *pixels, int32_t height_px, const char *path);

/* Those rows must be what obc-render draws of card/Helsinki.obcm with these keys. Otherwise they
 * are left in panel.png. */
void expect_on_panel(const uint8_t *pixels, int32_t height_px, const char *keys);

#endif
