/* Sixteen numbers that AVX-512 works on at once. C's operators apply to each lane. A choice of
 * lanes is a word with a bit for each. */
#ifndef OBC_BASE_LANES_H
#define OBC_BASE_LANES_H

#include "base/geometry.h"
#include "base/processor.h"

#ifdef OBC_AVX512
#include <immintrin.h>

#define OBC_LANES 16
#define OBC_LANE_INLINE OBC_AVX512 OBC_INLINE
#define OBC_LANE_NUMBERS ((obc_lanes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

typedef int32_t obc_lanes __attribute__((vector_size(64)));
typedef uint32_t obc_wrapping_lanes __attribute__((vector_size(64)));
typedef __mmask16 obc_choice;

typedef struct {
    obc_lanes x;
    obc_lanes y;
} obc_point_lanes;

OBC_LANE_INLINE obc_lanes obc_lanes_of(int32_t value)
{
    return (obc_lanes)_mm512_set1_epi32(value);
}

OBC_LANE_INLINE obc_choice obc_first_lanes(uint32_t count)
{
    return (obc_choice)_bzhi_u32(UINT32_MAX, count < OBC_LANES ? count : OBC_LANES);
}

OBC_LANE_INLINE obc_lanes obc_lanes_min(obc_lanes a, obc_lanes b)
{
    return (obc_lanes)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

OBC_LANE_INLINE obc_lanes obc_lanes_max(obc_lanes a, obc_lanes b)
{
    return (obc_lanes)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

OBC_LANE_INLINE obc_lanes obc_lanes_clamp(obc_lanes values, int32_t low, int32_t high)
{
    return obc_lanes_min(obc_lanes_max(values, obc_lanes_of(low)), obc_lanes_of(high));
}

OBC_LANE_INLINE obc_lanes obc_lanes_magnitude(obc_lanes values)
{
    return (obc_lanes)_mm512_abs_epi32((__m512i)values);
}

OBC_LANE_INLINE obc_choice obc_lanes_less(obc_lanes a, obc_lanes b)
{
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

/* Chooses the lanes in [low, high). */
OBC_LANE_INLINE obc_choice obc_lanes_within(obc_lanes values, int32_t low, int32_t high)
{
    return _mm512_cmplt_epu32_mask((__m512i)((obc_wrapping_lanes)values - (uint32_t)low),
                                   (__m512i)obc_lanes_of(high - low));
}

OBC_LANE_INLINE obc_lanes obc_lanes_pick(obc_choice chosen, obc_lanes yes, obc_lanes no)
{
    return (obc_lanes)_mm512_mask_blend_epi32(chosen, (__m512i)no, (__m512i)yes);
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

/* Returns exactly what C's division does, since doubles have bits to spare. A divisor of 0 gives a
 * meaningless lane. */
OBC_LANE_INLINE obc_lanes obc_lanes_divide(obc_lanes dividends, obc_lanes divisors)
{
    typedef double reals __attribute__((vector_size(128)));
    return __builtin_convertvector(
        __builtin_convertvector(dividends, reals) /
            __builtin_convertvector(obc_lanes_max(divisors, obc_lanes_of(1)), reals),
        obc_lanes);
}

OBC_LANE_INLINE void obc_lanes_store(void *at, obc_lanes values)
{
    _mm512_storeu_si512(at, (__m512i)values);
}

OBC_LANE_INLINE __m512i obc_point_in_all_lanes(obc_point point)
{
    return _mm512_set1_epi64((int64_t)((uint64_t)(uint32_t)point.y << 32 | (uint32_t)point.x));
}

/* Reads the chosen points, and makes the other lanes 0. */
OBC_LANE_INLINE obc_point_lanes obc_points_load(const obc_point *points, obc_choice chosen)
{
    const __m512i low = _mm512_maskz_loadu_epi64((__mmask8)chosen, points);
    const __m512i high = _mm512_maskz_loadu_epi64((__mmask8)(chosen >> 8), points + 8);
    return (obc_point_lanes){
        (obc_lanes)_mm512_permutex2var_epi32(low, (__m512i)(2 * OBC_LANE_NUMBERS), high),
        (obc_lanes)_mm512_permutex2var_epi32(low, (__m512i)(2 * OBC_LANE_NUMBERS + 1), high)};
}

OBC_LANE_INLINE void obc_points_store(obc_point *points, obc_point_lanes from)
{
    const obc_lanes order = (OBC_LANE_NUMBERS >> 1) + (OBC_LANE_NUMBERS & 1) * OBC_LANES;
    _mm512_storeu_si512(
        points, _mm512_permutex2var_epi32((__m512i)from.x, (__m512i)order, (__m512i)from.y));
    _mm512_storeu_si512(points + 8, _mm512_permutex2var_epi32((__m512i)from.x, (__m512i)(order + 8),
                                                              (__m512i)from.y));
}

/* Gives each lane the point of the next, and the last one `after`. */
OBC_LANE_INLINE obc_point_lanes obc_points_next(obc_point_lanes points, obc_point after)
{
    return (obc_point_lanes){
        (obc_lanes)_mm512_alignr_epi32(_mm512_set1_epi32(after.x), (__m512i)points.x, 1),
        (obc_lanes)_mm512_alignr_epi32(_mm512_set1_epi32(after.y), (__m512i)points.y, 1)};
}

OBC_LANE_INLINE obc_choice obc_points_inside(obc_point_lanes points, obc_box box)
{
    return obc_lanes_within(points.x, box.min.x, box.max.x + 1) &
           obc_lanes_within(points.y, box.min.y, box.max.y + 1);
}
#endif

#endif
