/* NMEA 0183 from a satellite receiver of any make: RMC, or GGA from one that sends no RMC. */
#ifndef FW_DRIVERS_NMEA_H
#define FW_DRIVERS_NMEA_H

#include "obc/base.h"

/* The standard allows 82 bytes, but precise receivers send more. */
#define NMEA_SENTENCE_BYTES 120

typedef struct {
    obc_point position_udeg;
    int32_t course_mdeg;
    uint32_t speed_mm_s;
    int32_t height_cm; /* above the sea */
    /* Seconds since 1970, in UTC, or 0. Without RMC there is no date, and days count from 2000. */
    uint32_t time_s;
    bool is_valid; /* otherwise the receiver says that it has no position */
    bool has_course;
    bool has_speed;
    bool has_height;
} gps_fix;

typedef enum {
    NMEA_NOTHING,
    NMEA_SENTENCE, /* one with a good checksum, and no news of the position */
    NMEA_FIX,
} nmea_result;

/* Starts as all zero. */
typedef struct {
    char sentence[NMEA_SENTENCE_BYTES];
    uint32_t length; /* 0 between sentences */
    uint32_t gga_to_ignore;
    uint32_t time_s;      /* of the last fix that had one */
    uint32_t height_uses; /* by how many more fixes the last height may be used */
    int32_t height_cm;
} nmea_parser;

/* Sets `fix` when it returns NMEA_FIX. Anything but a whole sentence is passed over. */
nmea_result nmea_take(nmea_parser *parser, uint8_t byte, gps_fix *fix);

#endif
