/* Dates in UTC, from 1970 to 2105. A time is in seconds since the start of 1970. */
#ifndef OBC_BASE_CALENDAR_H
#define OBC_BASE_CALENDAR_H

#include <stdint.h>

#define OBC_SECONDS_PER_DAY 86400

typedef struct {
    uint32_t year;
    uint32_t month; /* these two count from 1 */
    uint32_t day;
    uint32_t hour;
    uint32_t minute;
    uint32_t second;
} obc_date;

/* Gives 0 if a field is out of its range. */
uint32_t obc_time_from_date(obc_date date);

obc_date obc_date_from_time(uint32_t time_s);

#endif
