#include "drivers/decimal.h"

#define ROOM_FOR_A_DIGIT INT64_C(100000000000000000)

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool append(int64_t *value, char digit)
{
    if (*value >= ROOM_FOR_A_DIGIT)
        return false;
    *value = *value * 10 + (digit - '0');
    return true;
}

bool decimal_read(const char **text, uint32_t places, int64_t *value)
{
    const char *at = *text;
    const bool is_negative = *at == '-';
    at += is_negative || *at == '+';
    bool is_good = is_digit(*at) || (*at == '.' && is_digit(at[1]));
    *value = 0;
    while (is_digit(*at))
        is_good &= append(value, *at++);
    at += *at == '.';
    for (uint32_t place = 0; place < places; place++)
        is_good &= is_digit(*at) ? append(value, *at++) : append(value, '0');
    while (is_digit(*at))
        at++;
    if (is_negative)
        *value = -*value;
    *text = at;
    return is_good;
}

int32_t hex_digit_value(char character)
{
    const int32_t lower = character | 0x20;
    if (is_digit(character))
        return character - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}
