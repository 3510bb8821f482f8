/* A map's edges cross a few rows each, and a processor cannot predict a loop over so few. So
 * sixteen edges are set up at once, and each is then followed through sixteen rows at once. The
 * bits of a row choose the bytes of a store. The arithmetic is that of raster/edge.h. */
#include "raster/fill_avx512.h"

#include "base/lanes.h"

#ifdef OBC_AVX512
enum { LIST_CROSSINGS = 512, SMALL_COLUMNS = 32, SMALL_ROWS = 48 };

OBC_LANE_INLINE obc_point least_of(__m512i points)
{
    const __m256i four =
        _mm256_min_epi32(_mm512_castsi512_si256(points), _mm512_extracti64x4_epi64(points, 1));
    const __m128i two =
        _mm_min_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    const __m128i one = _mm_min_epi32(two, _mm_unpackhi_epi64(two, two));
    return (obc_point){_mm_cvtsi128_si32(one), _mm_extract_epi32(one, 1)};
}

OBC_LANE_INLINE obc_box box_of(obc_path rings)
{
    const __m512i any = obc_point_in_all_lanes(rings.points[0]);
    __m512i least = any;
    __m512i greatest = any;
    for (uint32_t first = 0; first < rings.count; first += OBC_LANES) {
        const obc_choice chosen = obc_first_lanes(rings.count - first);
        const obc_point *points = rings.points + first;
        const __m512i low = _mm512_mask_loadu_epi64(any, (__mmask8)chosen, points);
        const __m512i high = _mm512_mask_loadu_epi64(any, (__mmask8)(chosen >> 8), points + 8);
        least = _mm512_min_epi32(least, _mm512_min_epi32(low, high));
        greatest = _mm512_max_epi32(greatest, _mm512_max_epi32(low, high));
    }
    const obc_point max = least_of(~greatest);
    return (obc_box){least_of(least), {~max.x, ~max.y}};
}

typedef struct {
    obc_point_lanes top;
    obc_point_lanes bottom;
    obc_choice chosen;
} edges;

/* Returns the edges that start at the vertices from `first`, and keeps `ring_start` up to date. */
OBC_LANE_INLINE edges edges_from(obc_path rings, uint32_t first, obc_point *ring_start)
{
    const obc_choice chosen = obc_first_lanes(rings.count - first);
    const int32_t last = (int32_t)(rings.count - 1 - first);
    const obc_point *points = rings.points + first;
    const obc_point_lanes a = obc_points_load(points, chosen);
    obc_point_lanes b = obc_points_next(a, points[obc_min(OBC_LANES, last)]);
    uint32_t ends = _mm_test_epi8_mask(_mm_maskz_loadu_epi8(chosen, rings.marks + first),
                                       _mm_set1_epi8(OBC_MARK_RING_END));
    for (ends |= last < OBC_LANES ? 1U << last : 0; ends != 0; ends &= ends - 1) {
        const obc_point_lanes start = {obc_lanes_of(ring_start->x), obc_lanes_of(ring_start->y)};
        b = obc_points_pick((obc_choice)(ends & -ends), start, b);
        *ring_start = points[obc_min(__builtin_ctz(ends) + 1, last)];
    }
    const obc_choice is_rising = obc_lanes_less(b.y, a.y);
    return (edges){obc_points_pick(is_rising, b, a), obc_points_pick(is_rising, a, b), chosen};
}

typedef struct {
    obc_lanes first_row, row_count, x_q16, step_q16;
} crossings;

/* The edges that are not `near` must lie left of the mask, and cross every row at column 0. */
OBC_LANE_INLINE crossings crossings_of(edges all, obc_choice near, int32_t top_row, int32_t end_row)
{
    const obc_lanes zero = {0};
    const obc_lanes first_row = obc_lanes_max(OBC_FIRST_CENTRE(all.top.y), obc_lanes_of(top_row));
    const obc_lanes slope_q16 = obc_lanes_divide(
        obc_lanes_pick(near, all.bottom.x - all.top.x, zero) * 65536, all.bottom.y - all.top.y);
    const obc_lanes advance_q20 =
        obc_lanes_step(zero, first_row * OBC_SUBPX + OBC_SUBPX / 2 - all.top.y, slope_q16);
    return (crossings){
        first_row, obc_lanes_min(OBC_FIRST_CENTRE(all.bottom.y), obc_lanes_of(end_row)) - first_row,
        obc_lanes_pick(near, all.top.x, zero) * (65536 / OBC_SUBPX) + 0x7FFF +
            (advance_q20 >> OBC_SUBPX_BITS),
        slope_q16};
}

/* Returns an edge's columns in the rows that are so many after its first. */
OBC_LANE_INLINE obc_lanes columns_of(const crossings *all, uint32_t i, obc_lanes steps)
{
    return obc_lanes_step(obc_lanes_of(all->x_q16[i]), steps, obc_lanes_of(all->step_q16[i])) >> 16;
}

/* Most polygons are so small that a lane holds a row, and they need no strip. */
OBC_LANE_INLINE void fill_small(const obc_canvas *restrict canvas, obc_path rings, obc_box box_px)
{
    obc_point ring_start = rings.points[0];
    const edges sides = edges_from(rings, 0, &ring_start);
    const crossings all = crossings_of(sides, sides.chosen, 0, OBC_MAX_FRAME_SIDE_PX);
    const obc_lanes row_counts = obc_lanes_max(all.row_count, (obc_lanes){0});
    const __m512i ink = _mm512_set1_epi32((int32_t)canvas->pattern);
    uint8_t *at = obc_canvas_address(canvas, box_px.min.x, box_px.min.y);
    for (int32_t row = box_px.min.y; row < box_px.max.y; row += OBC_LANES) {
        __m512i inside = _mm512_setzero_si512();
        for (uint32_t i = 0; i < rings.count; i++) {
            const obc_lanes steps = row + OBC_LANE_NUMBERS - all.first_row[i];
            const __m512i flips = _mm512_sllv_epi32(
                _mm512_set1_epi32(-1),
                (__m512i)obc_lanes_max(columns_of(&all, i, steps) - box_px.min.x, (obc_lanes){0}));
            inside = _mm512_mask_xor_epi32(inside, obc_lanes_within(steps, 0, row_counts[i]),
                                           inside, flips);
        }
        const obc_wrapping_lanes rows =
            (obc_wrapping_lanes)inside &
            _bzhi_u32(UINT32_MAX, (uint32_t)(box_px.max.x - box_px.min.x));
        for (int32_t i = 0; i < obc_min(box_px.max.y - row, OBC_LANES);
             i++, at += canvas->stride_bytes) {
            if (canvas->pixel_bytes == 1)
                _mm256_mask_storeu_epi8(at, rows[i], _mm512_castsi512_si256(ink));
            else
                _mm512_mask_storeu_epi16(at, rows[i], ink);
        }
    }
}

OBC_LANE_INLINE void flip_all(size_t *restrict flips, const uint32_t *restrict bits, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        flips[bits[i] / OBC_STRIP_WORD_BITS] ^= SIZE_MAX << bits[i] % OBC_STRIP_WORD_BITS;
}

/* The crossings go into a list without a branch, and one long loop flips their bits. */
OBC_LANE_INLINE void add_crossings(const obc_strip *restrict into, const crossings *all,
                                   uint32_t chosen)
{
    const obc_lanes row_bits = obc_lanes_of((int32_t)(into->row_words * OBC_STRIP_WORD_BITS));
    const obc_lanes first_bit =
        obc_lanes_step((obc_lanes){0}, all->first_row - into->top_row, row_bits);
    uint32_t bits[LIST_CROSSINGS + OBC_LANES];
    uint32_t count = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(chosen);
        for (int32_t done = 0; done < all->row_count[i]; done += OBC_LANES) {
            const obc_lanes steps = done + OBC_LANE_NUMBERS;
            obc_lanes_store(
                bits + count,
                first_bit[i] + steps * row_bits +
                    obc_lanes_clamp(columns_of(all, i, steps) - into->left_px, 0, into->width_px));
            count += (uint32_t)obc_min(all->row_count[i] - done, OBC_LANES);
            if (count > LIST_CROSSINGS) {
                flip_all(into->flips, bits, count);
                count = 0;
            }
        }
    }
    flip_all(into->flips, bits, count);
}

/* An edge that needs clipping, or is very long, is left to the plain code. */
OBC_LANE_INLINE void add_edges(const obc_strip *restrict into, edges all)
{
    const obc_point_lanes a = all.top;
    const obc_point_lanes b = all.bottom;
    const obc_choice is_left =
        obc_lanes_less(obc_lanes_max(a.x, b.x), obc_lanes_of(into->left_px * OBC_SUBPX));
    const obc_choice is_near = obc_points_inside(a, into->canvas->guard) &
                               obc_points_inside(b, into->canvas->guard) &
                               obc_lanes_within(b.x - a.x, -32767, 32768);
    const crossings rows = crossings_of(all, is_near, into->top_row, into->end_row);
    const obc_choice shown =
        all.chosen & obc_lanes_less((obc_lanes){0}, rows.row_count) &
        obc_lanes_less(obc_lanes_min(a.x, b.x),
                       obc_lanes_of((into->left_px + into->width_px) * OBC_SUBPX));
    add_crossings(into, &rows, shown & (is_near | is_left));
    for (uint32_t hard = shown & ~(is_near | is_left); hard != 0; hard &= hard - 1) {
        const int32_t i = __builtin_ctz(hard);
        obc_strip_add_edge(into, (obc_point){a.x[i], a.y[i]}, (obc_point){b.x[i], b.y[i]});
    }
}

OBC_LANE_INLINE void store_word(uint8_t *at, uint64_t inside, __m512i ink, uint32_t pixel_bytes)
{
    if (pixel_bytes == 1) {
        _mm512_mask_storeu_epi8(at, inside, ink);
    } else {
        _mm512_mask_storeu_epi16(at, (uint32_t)inside, ink);
        _mm512_mask_storeu_epi16(at + 64, (uint32_t)(inside >> 32), ink);
    }
}

OBC_LANE_INLINE void paint(obc_strip rows, obc_stencil stencil, uint32_t pixel_bytes)
{
    const size_t stride_bytes = rows.canvas->stride_bytes;
    const __m512i ink = _mm512_set1_epi32((int32_t)rows.canvas->pattern);
    const uint64_t last_columns =
        _bzhi_u64(UINT64_MAX, (uint32_t)rows.width_px % OBC_STRIP_WORD_BITS);
    const size_t *words = rows.flips;
    uint8_t *left = obc_canvas_address(rows.canvas, rows.left_px, rows.top_row);
    for (int32_t row = rows.top_row; row < rows.end_row; row++, left += stride_bytes) {
        const uint64_t holes =
            stencil.rows ? obc_stencil_word((obc_stencil){stencil.rows, 1}, rows.left_px, row)
                         : UINT64_MAX;
        uint64_t carry = 0;
        uint8_t *at = left;
        for (uint32_t i = 1; i < rows.row_words; i++, at += OBC_STRIP_WORD_BITS * pixel_bytes) {
            const uint64_t inside = *words++ ^ carry;
            carry = 0 - (inside >> (OBC_STRIP_WORD_BITS - 1));
            store_word(at, inside & holes, ink, pixel_bytes);
        }
        store_word(at, (*words++ ^ carry) & holes & last_columns, ink, pixel_bytes);
    }
}

OBC_AVX512 void obc_fill_avx512(const obc_canvas *canvas, obc_fill_scratch *scratch,
                                const obc_path *rings, obc_stencil stencil)
{
    const obc_box box = box_of(*rings);
    obc_strip rows;
    const int32_t end_row = obc_strip_start(&rows, canvas, scratch, box);
    if (rings->count <= OBC_LANES && !stencil.rows && rows.width_px <= SMALL_COLUMNS &&
        box.max.x - box.min.x < 2 * SMALL_COLUMNS * OBC_SUBPX &&
        box.max.y - box.min.y < SMALL_ROWS * OBC_SUBPX) {
        if (rows.top_row < end_row)
            fill_small(
                canvas, *rings,
                (obc_box){{rows.left_px, rows.top_row}, {rows.left_px + rows.width_px, end_row}});
        return;
    }
    while (obc_strip_next(&rows, end_row)) {
        obc_point ring_start = rings->points[0];
        for (uint32_t first = 0; first < rings->count; first += OBC_LANES)
            add_edges(&rows, edges_from(*rings, first, &ring_start));
        if (canvas->pixel_bytes == 1)
            paint(rows, stencil, 1);
        else
            paint(rows, stencil, 2);
    }
}
#endif
