/* Reads decimal numbers without floating point. */
#ifndef OBC_BASE_DECIMAL_H
#define OBC_BASE_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

/* Reads a number such as -12.5 at `*text`, in units of 10^-places, and moves past it. Further
 * places are dropped. False if there is no digit, or the result would have more than 18. */
bool obc_decimal_read(const char **text, uint32_t places, int64_t *value);

/* -1 if it is not a hexadecimal digit. */
int32_t obc_hex_digit(char character);

#endif
