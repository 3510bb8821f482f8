/* Reads decimal numbers without floating point. */
#ifndef FW_DRIVERS_DECIMAL_H
#define FW_DRIVERS_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

/* Reads a number such as -12.5 at `*text`, in units of 10^-places, and moves past it. Further
 * places are dropped. Returns false if there is no digit, or if the result would have more than
 * 18. */
bool decimal_read(const char **text, uint32_t places, int64_t *value);

/* Returns -1 if the character is not a hexadecimal digit. */
int32_t hex_digit_value(char character);

#endif
