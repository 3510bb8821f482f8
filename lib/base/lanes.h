/* Eight numbers that AVX2 works on at once. C's operators apply to each lane. A comparison gives a
 * choice, which has all the bits set in each lane where it holds. */
#ifndef OBC_BASE_LANES_H
#define OBC_BASE_LANES_H

#include "base/geometry.h"
#include "base/processor.h"

#ifdef OBC_AVX2
#include <immintrin.h>

#define OBC_LANES 8
#define OBC_LANE_INLINE OBC_AVX2 OBC_INLINE
#define OBC_LANE_NUMBERS ((obc_lanes){0, 1, 2, 3, 4, 5, 6, 7})

typedef int32_t obc_lanes __attribute__((vector_size(32)));
typedef uint32_t obc_wrapping_lanes __attribute__((vector_size(32)));
typedef obc_lanes obc_choice;

typedef struct {
    obc_lanes x;
    obc_lanes y;
} obc_point_lanes;

OBC_LANE_INLINE obc_lanes obc_lanes_of(int32_t value)
{
    return (obc_lanes)_mm256_set1_epi32(value);
}

OBC_LANE_INLINE obc_choice obc_first_lanes(uint32_t count)
{
    return OBC_LANE_NUMBERS < (int32_t)count;
}

/* Returns a bit for each lane. */
OBC_LANE_INLINE uint32_t obc_choice_bits(obc_choice chosen)
{
    return (uint32_t)_mm256_movemask_ps((__m256)chosen);
}

OBC_LANE_INLINE obc_lanes obc_lanes_min(obc_lanes a, obc_lanes b)
{
    return (obc_lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

OBC_LANE_INLINE obc_lanes obc_lanes_max(obc_lanes a, obc_lanes b)
{
    return (obc_lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

OBC_LANE_INLINE obc_lanes obc_lanes_clamp(obc_lanes values, int32_t low, int32_t high)
{
    return obc_lanes_min(obc_lanes_max(values, obc_lanes_of(low)), obc_lanes_of(high));
}

OBC_LANE_INLINE obc_lanes obc_lanes_magnitude(obc_lanes values)
{
    return (obc_lanes)_mm256_abs_epi32((__m256i)values);
}

OBC_LANE_INLINE obc_lanes obc_lanes_pick(obc_choice chosen, obc_lanes yes, obc_lanes no)
{
    return (obc_lanes)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)chosen);
}

OBC_LANE_INLINE obc_point_lanes obc_points_pick(obc_choice chosen, obc_point_lanes yes,
                                                obc_point_lanes no)
{
    return (obc_point_lanes){obc_lanes_pick(chosen, yes.x, no.x),
                             obc_lanes_pick(chosen, yes.y, no.y)};
}

/* Returns start + factors * step, which wraps where it is too large. */
OBC_LANE_INLINE obc_lanes obc_lanes_step(obc_lanes start, obc_lanes factors, obc_lanes step)
{
    return (obc_lanes)((obc_wrapping_lanes)start +
                       (obc_wrapping_lanes)factors * (obc_wrapping_lanes)step);
}

OBC_LANE_INLINE __m128i obc_half_divide(__m128i dividends, __m128i divisors)
{
    return _mm256_cvttpd_epi32(_mm256_cvtepi32_pd(dividends) / _mm256_cvtepi32_pd(divisors));
}

/* Returns exactly what C's division does, since doubles have bits to spare. A divisor below 1 gives
 * a meaningless lane. */
OBC_LANE_INLINE obc_lanes obc_lanes_divide(obc_lanes dividends, obc_lanes divisors)
{
    const __m256i above = (__m256i)dividends;
    const __m256i below = (__m256i)obc_lanes_max(divisors, obc_lanes_of(1));
    return (obc_lanes)_mm256_setr_m128i(
        obc_half_divide(_mm256_castsi256_si128(above), _mm256_castsi256_si128(below)),
        obc_half_divide(_mm256_extracti128_si256(above, 1), _mm256_extracti128_si256(below, 1)));
}

OBC_LANE_INLINE obc_lanes obc_lanes_load(const void *at)
{
    return (obc_lanes)_mm256_loadu_si256(at);
}

OBC_LANE_INLINE void obc_lanes_store(void *at, obc_lanes values)
{
    _mm256_storeu_si256(at, (__m256i)values);
}

/* Returns the point four times over, laid out as in an array. */
OBC_LANE_INLINE obc_lanes obc_four_points_of(obc_point point)
{
    return (obc_lanes)_mm256_set1_epi64x(
        (int64_t)((uint64_t)(uint32_t)point.y << 32 | (uint32_t)point.x));
}

/* Most shuffles work within each half of a vector. These two bring the right halves together. */
OBC_LANE_INLINE __m256i obc_low_halves(__m256i a, __m256i b)
{
    return _mm256_inserti128_si256(a, _mm256_castsi256_si128(b), 1);
}

OBC_LANE_INLINE __m256i obc_high_halves(__m256i a, __m256i b)
{
    return _mm256_permute2x128_si256(a, b, 0x31);
}

/* Reads up to four points as they lie in an array, and makes the other lanes 0. */
OBC_LANE_INLINE __m256i obc_four_points_load(const obc_point *points, int32_t count)
{
    return _mm256_maskload_epi32((const void *)points, (__m256i)((OBC_LANE_NUMBERS >> 1) < count));
}

OBC_LANE_INLINE obc_point_lanes obc_points_split(__m256i first_four, __m256i next_four)
{
    const __m256 low = (__m256)obc_low_halves(first_four, next_four);
    const __m256 high = (__m256)obc_high_halves(first_four, next_four);
    return (obc_point_lanes){(obc_lanes)_mm256_shuffle_ps(low, high, 0x88),
                             (obc_lanes)_mm256_shuffle_ps(low, high, 0xDD)};
}

/* Reads up to eight points, and makes the other lanes 0. */
OBC_LANE_INLINE obc_point_lanes obc_points_load(const obc_point *points, uint32_t count)
{
    return obc_points_split(obc_four_points_load(points, (int32_t)count),
                            obc_four_points_load(points + (count > 4 ? 4 : 0), (int32_t)count - 4));
}

OBC_LANE_INLINE void obc_points_store(obc_point *points, obc_point_lanes from)
{
    const __m256i low = _mm256_unpacklo_epi32((__m256i)from.x, (__m256i)from.y);
    const __m256i high = _mm256_unpackhi_epi32((__m256i)from.x, (__m256i)from.y);
    obc_lanes_store(points, (obc_lanes)obc_low_halves(low, high));
    obc_lanes_store(points + 4, (obc_lanes)obc_high_halves(low, high));
}

/* Gives each lane the value of the next, and the last one `after`. */
OBC_LANE_INLINE obc_lanes obc_lanes_next(obc_lanes values, int32_t after)
{
    const __m256i ahead =
        _mm256_permute2x128_si256((__m256i)values, _mm256_set1_epi32(after), 0x21);
    return (obc_lanes)_mm256_alignr_epi8(ahead, (__m256i)values, 4);
}

OBC_LANE_INLINE obc_point_lanes obc_points_next(obc_point_lanes points, obc_point after)
{
    return (obc_point_lanes){obc_lanes_next(points.x, after.x), obc_lanes_next(points.y, after.y)};
}

OBC_LANE_INLINE obc_choice obc_points_inside(obc_point_lanes points, obc_box box)
{
    return ~((points.x < box.min.x) | (points.x > box.max.x) | (points.y < box.min.y) |
             (points.y > box.max.y));
}
#endif

#endif
