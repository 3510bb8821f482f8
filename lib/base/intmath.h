/* Integer mathematics that gives the same bits on every target.
 *
 * A name ending in _qN is a fixed-point number with N fraction bits. The library relies on >> of a
 * negative number rounding down, as it does in GCC and Clang. */
#ifndef OBC_BASE_INTMATH_H
#define OBC_BASE_INTMATH_H

#include <stdbool.h>
#include <stdint.h>

_Static_assert((-3 >> 1) == -2, "right shifts must be arithmetic");

/* This is for the bodies of the hottest loops, which a compiler would think too long to inline. */
#define OBC_INLINE static inline __attribute__((always_inline))

#define OBC_ONE_Q30 (INT32_C(1) << 30)

/* A full turn is 2^32, so angles wrap by themselves. */
typedef uint32_t obc_angle;
#define OBC_QUARTER_TURN (UINT32_C(1) << 30)

static inline int32_t obc_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t obc_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t obc_clamp(int32_t value, int32_t low, int32_t high)
{
    return obc_min(obc_max(value, low), high);
}

/* Clamps a value to a signed number of so many bits, which must be a constant. */
#ifdef __ARM_FEATURE_SAT
#define OBC_SATURATE(value, bits) ((int32_t)__builtin_arm_ssat(value, bits))
#else
#define OBC_SATURATE(value, bits) obc_clamp(value, -(1 << ((bits)-1)), (1 << ((bits)-1)) - 1)
#endif

static inline int64_t obc_clamp64(int64_t value, int64_t low, int64_t high)
{
    if (value < low)
        return low;
    return value > high ? high : value;
}

/* The device has no instruction for a 64-bit division, which is seldom needed. */
OBC_INLINE int64_t obc_divide64(int64_t dividend, int64_t divisor)
{
    if (dividend == (int32_t)dividend && (uint64_t)divisor <= INT32_MAX)
        return (int32_t)dividend / (int32_t)divisor;
    return dividend / divisor;
}

/* On processors where a mispredicted branch is costly, this swaps without one. */
static inline void obc_swap_if(bool is_wanted, int32_t *a, int32_t *b)
{
#ifdef __thumb__
    const int32_t difference = is_wanted ? *a ^ *b : 0;
#else
    const int32_t difference = (*a ^ *b) & -(int32_t)is_wanted;
#endif
    *a ^= difference;
    *b ^= difference;
}

static inline uint32_t obc_magnitude(int32_t value)
{
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

/* Returns |a - b|, which can need all 32 bits. */
static inline uint32_t obc_separation(int32_t a, int32_t b)
{
    return a > b ? (uint32_t)a - (uint32_t)b : (uint32_t)b - (uint32_t)a;
}

/* Returns the number of bits that `value` needs, which is 0 for 0. */
static inline int32_t obc_bit_length(uint32_t value)
{
    return value ? 32 - __builtin_clz(value) : 0;
}

/* Returns the length of (x, y), to within one. Both must be below 2^15. */
static inline uint32_t obc_hypot15(uint32_t x, uint32_t y)
{
    const uint32_t square = x * x + y * y;
    /* This guess is within 7 %, so two Newton steps are enough. */
    uint32_t root = x > y ? x + (3 * y >> 3) : y + (3 * x >> 3);
    if (root == 0)
        return 0;
    root = (root + square / root + 1) >> 1;
    return (root + square / root + 1) >> 1;
}

/* Returns the length of (x, y), of which the top 14 bits are right. */
static inline uint32_t obc_hypot(uint32_t x, uint32_t y)
{
    const int32_t shift = obc_max(obc_bit_length(x | y) - 15, 0);
    return x | y ? obc_hypot15(x >> shift, y >> shift) << shift : 0;
}

static inline obc_angle obc_angle_from_mdeg(int32_t mdeg)
{
    return (obc_angle)(((int64_t)(mdeg % 360000 + 360000) << 32) / 360000);
}

/* The result is exact at quarter turns, and within 2^-26 elsewhere. */
int32_t obc_cos_q30(obc_angle angle);
int32_t obc_sin_q30(obc_angle angle);

/* The value must be a positive, normal float. */
int32_t obc_log2_q16(float value);

/* Returns 2 to the power of `exponent_q16`, which must lie between -16 and 15. */
uint32_t obc_exp2_q16(int32_t exponent_q16);

#endif
