#include "base/mercator.h"

#include <stddef.h>

#include "base/ground.h"

/* With c as the distance to the pole, the northing is -ln(c) - ln(tan(c / 2) / c). Each term is a
 * polynomial that was fitted at Chebyshev's nodes, in 2^48ths of the equator. */
int64_t obc_northing(int32_t lat_udeg)
{
    /* ln(1.5 + x), for x within a half of 0 */
    static const int64_t logarithm[] = {
        -16029486340,   25801250538,   -26728621595,   43819606418,    -78091116104,
        130123263988,   -218452004126, 374494149947,   -655484766155,  1179872121218,
        -2212253473743, 4424506968597, -9955140867056, 29865422600677, 18164080204879};
    /* the second term, in powers of the square of c / 2^26 microdegrees */
    static const int64_t rest[] = {334455,        -340586,         9041178,     50273836,
                                   467389905,     4163597542,      39524518611, 409849518698,
                                   5121452951990, -831313805720482};
    const int64_t ln_2 = 31051700207255;

    const int32_t c =
        OBC_POLE_UDEG - (int32_t)obc_magnitude(
                            obc_clamp(lat_udeg, -OBC_MERCATOR_EDGE_UDEG, OBC_MERCATOR_EDGE_UDEG));
    const int32_t exponent = obc_bit_length((uint32_t)c) - 1;
    const int32_t x_q30 = (c << (30 - exponent)) - OBC_ONE_Q30 / 2 * 3;
    int64_t first = logarithm[0];
    /* While the sum is below 2^41, it can lose eight bits and take one multiplication. */
    enum { SMALL_POWERS = 10 };
    for (size_t i = 1; i < SMALL_POWERS; i++)
        first = ((first >> 8) * x_q30 >> 22) + logarithm[i];
    for (size_t i = SMALL_POWERS; i < sizeof logarithm / sizeof *logarithm; i++)
        first = obc_times_q30(first, x_q30) + logarithm[i];
    int64_t second = rest[0];
    /* The square is rounded, which only the small terms can bear. */
    enum { SMALL_TERMS = 7 };
    const int64_t square_q30 = (int64_t)c * c >> 22;
    for (size_t i = 1; i < SMALL_TERMS; i++)
        second = (second * (square_q30 >> 1) >> 29) + rest[i];
    for (size_t i = SMALL_TERMS; i < sizeof rest / sizeof *rest; i++)
        second = obc_times_q30(obc_times_q30(second, c << 4), c << 4) + rest[i];
    const int64_t northing = (128 - first - exponent * ln_2 - second) >> (48 - OBC_PLANE_BITS);
    return lat_udeg < 0 ? -northing : northing;
}

int32_t obc_longitude_at(int64_t easting)
{
    const int64_t most = INT64_C(5) << OBC_PLANE_BITS;
    const uint32_t shift = OBC_PLANE_BITS - 9;
    const int64_t udeg =
        (obc_clamp64(easting, -most, most) * 703125 + (INT64_C(1) << (shift - 1))) >> shift;
    return (int32_t)obc_clamp64(udeg, -(1 << 30), 1 << 30);
}

int32_t obc_latitude_at(int64_t northing)
{
    const int64_t wanted = northing < 0 ? -northing : northing;
    int32_t below = 0;
    int32_t above = OBC_MERCATOR_EDGE_UDEG;
    if (wanted > obc_northing(above))
        return northing < 0 ? -OBC_POLE_UDEG : OBC_POLE_UDEG;
    while (above - below > 1) {
        const int32_t middle = (below + above) / 2;
        *(obc_northing(middle) < wanted ? &below : &above) = middle;
    }
    const int32_t nearer = 2 * wanted < obc_northing(below) + obc_northing(above) ? below : above;
    return northing < 0 ? -nearer : nearer;
}
