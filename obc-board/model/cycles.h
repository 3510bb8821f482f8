/* The model's time: cycles of 128 MHz, of which an instruction takes one. */
#ifndef OBC_BOARD_MODEL_CYCLES_H
#define OBC_BOARD_MODEL_CYCLES_H

#include <stdint.h>

#define CYCLES_PER_US UINT64_C(128)
#define CYCLES_PER_MS (1000 * CYCLES_PER_US)
#define CYCLES_PER_SECOND (1000 * CYCLES_PER_MS)
#define NEVER UINT64_MAX

static inline double cycles_to_ns(uint64_t cycles)
{
    return (double)cycles * 1000 / CYCLES_PER_US;
}

#endif
