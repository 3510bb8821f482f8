#include "base/calendar.h"

enum { FIRST_YEAR = 1970, LAST_YEAR = 2105 };

static uint32_t days_in_month(uint32_t year, uint32_t month)
{
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (uint32_t)(month == 2 && year % 4 == 0 && year != 2100);
}

static uint32_t days_before_year(uint32_t year)
{
    return (year - FIRST_YEAR) * 365 + (year - FIRST_YEAR + 1) / 4 - (year > 2100);
}

uint32_t obc_time_from_date(obc_date date)
{
    /* A leap second is the 60th. */
    if (date.year < FIRST_YEAR || date.year > LAST_YEAR || date.month - 1 >= 12 ||
        date.day - 1 >= days_in_month(date.year, date.month) || date.hour > 23 ||
        date.minute > 59 || date.second > 60)
        return 0;
    uint32_t days = days_before_year(date.year) + date.day - 1;
    for (uint32_t month = 1; month < date.month; month++)
        days += days_in_month(date.year, month);
    return days * OBC_SECONDS_PER_DAY + date.hour * 3600 + date.minute * 60 + date.second;
}

obc_date obc_date_from_time(uint32_t time_s)
{
    const uint32_t days = time_s / OBC_SECONDS_PER_DAY;
    obc_date date = {FIRST_YEAR + days / 366, 1,          1, time_s / 3600 % 24,
                     time_s / 60 % 60,        time_s % 60};
    date.year += days_before_year(date.year + 1) <= days;
    date.day += days - days_before_year(date.year);
    for (; date.day > days_in_month(date.year, date.month); date.month++)
        date.day -= days_in_month(date.year, date.month);
    return date;
}
