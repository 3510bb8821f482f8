/* The parts of Garmin's FIT format that courses and recorded rides share. A file is a header,
 * messages and a checksum. Each message is laid out by a definition that comes before it. */
#ifndef OBC_BASE_FIT_H
#define OBC_BASE_FIT_H

#include "obc/base.h"

#define OBC_FIT_HEADER_BYTES 14
#define OBC_FIT_CRC_BYTES 2
#define OBC_FIT_TEXT_BYTES 64
#define OBC_FIT_MOST_FIELDS 12
#define OBC_FIT_MOST_MESSAGE_BYTES (1 + 4 * OBC_FIT_MOST_FIELDS + OBC_FIT_TEXT_BYTES)
#define OBC_FIT_EPOCH_S 631065600 /* the last day of 1989, in seconds since 1970 */

/* The format fixes all these numbers. */
typedef enum {
    OBC_FIT_FILE_ID = 0,
    OBC_FIT_SESSION = 18,
    OBC_FIT_LAP = 19,
    OBC_FIT_RECORD = 20,
    OBC_FIT_EVENT = 21,
    OBC_FIT_LOCATION = 29,
    OBC_FIT_COURSE = 31,
    OBC_FIT_COURSE_POINT = 32,
    OBC_FIT_ACTIVITY = 34,
} obc_fit_message;

typedef enum {
    OBC_FIT_ENUM = 0,
    OBC_FIT_STRING = 7,
    OBC_FIT_UINT16 = 0x84,
    OBC_FIT_SINT32 = 0x85,
    OBC_FIT_UINT32 = 0x86,
} obc_fit_type;

enum {
    OBC_FIT_DEFINITION = 0x40, /* a bit of a message's first byte */
    OBC_FIT_TIMESTAMP = 253,   /* this field has the same number in nearly every message */
    OBC_FIT_MAKER_DEVELOPMENT = 255,
    OBC_FIT_SPORT_CYCLING = 2,
    OBC_FIT_EVENT_TIMER = 0,
    OBC_FIT_TIMER_START = 0,
    OBC_FIT_TIMER_STOP_ALL = 4,
};

/* A layout has at most one string, which is its last field. */
typedef struct {
    obc_fit_message message;
    uint8_t count;
    struct {
        uint8_t number;
        uint8_t type; /* an obc_fit_type */
    } fields[OBC_FIT_MOST_FIELDS];
} obc_fit_layout;

/* These two return where their bytes end. A definition holds until another takes its `slot`, which
 * is below 16. */
uint8_t *obc_fit_put_definition(uint8_t *at, uint32_t slot, const obc_fit_layout *layout);
uint8_t *obc_fit_put_message(uint8_t *at, uint32_t slot, const obc_fit_layout *layout,
                             const uint32_t *numbers, const char *text);

/* The header ends with its own checksum, which brings the file's back to 0. So the file's checksum
 * is that of its messages alone, and the header can be rewritten without changing it. */
void obc_fit_put_header(uint8_t *at, uint32_t message_bytes);

/* Start with a `crc` of 0. */
uint16_t obc_fit_crc(uint16_t crc, const uint8_t *bytes, size_t size);

uint32_t obc_fit_semicircles(int32_t angle_udeg);

/* `height_cm` may be OBCM_NO_HEIGHT. */
uint32_t obc_fit_altitude(int32_t height_cm);

#endif
