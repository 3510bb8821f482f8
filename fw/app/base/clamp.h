#ifndef FW_APP_BASE_CLAMP_H
#define FW_APP_BASE_CLAMP_H

#include <stdint.h>

static inline int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    if (value < least)
        return least;
    return value > most ? most : value;
}

#endif
