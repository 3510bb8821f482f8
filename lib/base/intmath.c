#include "base/intmath.h"

#include <stddef.h>

#include "base/bytes.h"

static int32_t multiply_q30(int32_t a, int32_t b)
{
    return (int32_t)((int64_t)a * b >> 30);
}

/* The coefficients start with that of the highest power. */
static int32_t polynomial_q30(const int32_t *coefficients, size_t count, int32_t x)
{
    int32_t sum = coefficients[0];
#pragma GCC unroll 8
    for (size_t i = 1; i < count; i++)
        sum = multiply_q30(sum, x) + coefficients[i];
    return sum;
}

int32_t obc_cos_q30(obc_angle angle)
{
    /* Taylor's series of cos(t * pi / 2), in powers of t squared. */
    static const int32_t series[] = {506,       -27060,      987048,     -22401992,
                                     272375560, -1324675879, OBC_ONE_Q30};
    const uint32_t half_turn = 2 * OBC_QUARTER_TURN;
    const uint32_t folded = angle > half_turn ? 0U - angle : angle;
    if (folded == OBC_QUARTER_TURN)
        return 0;

    const int32_t t = (int32_t)(folded > OBC_QUARTER_TURN ? half_turn - folded : folded);
    const int32_t cosine =
        polynomial_q30(series, sizeof series / sizeof *series, multiply_q30(t, t));
    return folded > OBC_QUARTER_TURN ? -cosine : cosine;
}

int32_t obc_sin_q30(obc_angle angle)
{
    return obc_cos_q30(angle - OBC_QUARTER_TURN);
}

int32_t obc_log2_q16(float value)
{
    const uint32_t bits = obc_float_bits(value);
    int32_t logarithm = (int32_t)(bits >> 23) - 127;
    uint32_t mantissa_q30 = ((bits & 0x7FFFFFU) | 0x800000U) << 7;

    /* Squaring doubles the logarithm, which brings its next bit in front of the point. */
#pragma GCC unroll 4
    for (int32_t i = 0; i < 16; i++) {
        mantissa_q30 = (uint32_t)((uint64_t)mantissa_q30 * mantissa_q30 >> 30);
        const uint32_t carry = mantissa_q30 >> 31;
        mantissa_q30 >>= carry;
        logarithm = logarithm * 2 + (int32_t)carry;
    }
    return logarithm;
}

uint32_t obc_exp2_q16(int32_t exponent_q16)
{
    /* Taylor's series of 2^f. */
    static const int32_t series[] = {16377,    165394,    1431680,   10327387,
                                     59597083, 257941248, 744261118, OBC_ONE_Q30};
    const int32_t fraction_q30 = (exponent_q16 & 0xFFFF) << 14;
    const uint64_t power_q30 =
        (uint32_t)polynomial_q30(series, sizeof series / sizeof *series, fraction_q30);
    return (uint32_t)(power_q30 << 2 >> (16 - (exponent_q16 >> 16)));
}
