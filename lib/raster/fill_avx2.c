/* A map's edges cross a few rows each, and a processor cannot predict a loop over so few. So eight
 * edges are set up at once, and each is then followed through eight rows at once. The arithmetic
 * is that of raster/edge.h. */
#include "raster/fill_avx2.h"

#include "base/lanes.h"

#ifdef OBC_AVX2
enum { LIST_CROSSINGS = 256, SMALL_POINTS = 2 * OBC_LANES, SMALL_COLUMNS = 32, SMALL_ROWS = 32 };

OBC_LANE_INLINE obc_point least_of(obc_lanes four_points)
{
    const __m128i two = _mm_min_epi32(_mm256_castsi256_si128((__m256i)four_points),
                                      _mm256_extracti128_si256((__m256i)four_points, 1));
    const __m128i one = _mm_min_epi32(two, _mm_unpackhi_epi64(two, two));
    return (obc_point){_mm_cvtsi128_si32(one), _mm_extract_epi32(one, 1)};
}

OBC_LANE_INLINE obc_box box_of(obc_path rings)
{
    const obc_lanes any = obc_four_points_of(rings.points[0]);
    obc_lanes least = any;
    obc_lanes greatest = any;
    for (uint32_t first = 0; first < rings.count; first += OBC_LANES) {
        for (uint32_t part = first; part < first + OBC_LANES; part += 4) {
            const uint32_t i = part < rings.count ? part : first;
            const int32_t left = (int32_t)(rings.count - i);
            const obc_lanes points =
                obc_lanes_pick((OBC_LANE_NUMBERS >> 1) < left,
                               (obc_lanes)obc_four_points_load(rings.points + i, left), any);
            least = obc_lanes_min(least, points);
            greatest = obc_lanes_max(greatest, points);
        }
    }
    const obc_point max = least_of(~greatest);
    return (obc_box){least_of(least), {~max.x, ~max.y}};
}

typedef struct {
    obc_point_lanes top;
    obc_point_lanes bottom;
    obc_choice chosen;
} edges;

/* Returns a bit for each of up to eight marks that ends a ring. */
OBC_LANE_INLINE uint32_t ring_ends(const uint8_t *marks, uint32_t count)
{
    uint64_t bytes = 0;
    if (count >= OBC_LANES)
        __builtin_memcpy(&bytes, marks, sizeof bytes);
    else
        for (uint32_t i = 0; i < count; i++)
            bytes |= (uint64_t)marks[i] << 8 * i;
    return (uint32_t)_pext_u64(bytes, UINT64_MAX / 0xFF * OBC_MARK_RING_END);
}

/* Returns the edges that start at the vertices from `first`, and keeps `ring_start` up to date. */
OBC_LANE_INLINE edges edges_from(obc_path rings, uint32_t first, obc_point *ring_start)
{
    const int32_t last = (int32_t)(rings.count - 1 - first);
    const obc_point *points = rings.points + first;
    const obc_point_lanes a = obc_points_load(points, rings.count - first);
    obc_point_lanes b = obc_points_next(a, points[obc_min(OBC_LANES, last)]);
    uint32_t ends = ring_ends(rings.marks + first, rings.count - first);
    for (ends |= (uint32_t)last < OBC_LANES ? 1U << (uint32_t)last : 0; ends != 0;
         ends &= ends - 1) {
        const obc_point_lanes start = {obc_lanes_of(ring_start->x), obc_lanes_of(ring_start->y)};
        b = obc_points_pick(OBC_LANE_NUMBERS == __builtin_ctz(ends), start, b);
        *ring_start = points[obc_min(__builtin_ctz(ends) + 1, last)];
    }
    return (edges){obc_points_pick(b.y < a.y, b, a), obc_points_pick(b.y < a.y, a, b),
                   obc_first_lanes(rings.count - first)};
}

typedef struct {
    obc_lanes first_row, row_count, x_q16, step_q16;
} crossings;

/* The edges that are not `near` must lie left of the mask, and cross every row at column 0. */
OBC_LANE_INLINE crossings crossings_of(edges all, obc_choice near, int32_t top_row, int32_t end_row)
{
    const obc_lanes first_row = obc_lanes_max(OBC_FIRST_CENTRE(all.top.y), obc_lanes_of(top_row));
    const obc_lanes slope_q16 =
        obc_lanes_divide(((all.bottom.x - all.top.x) & near) * 65536, all.bottom.y - all.top.y);
    const obc_lanes advance_q20 = obc_lanes_step(
        (obc_lanes){0}, first_row * OBC_SUBPX + OBC_SUBPX / 2 - all.top.y, slope_q16);
    return (crossings){
        first_row, obc_lanes_min(OBC_FIRST_CENTRE(all.bottom.y), obc_lanes_of(end_row)) - first_row,
        (all.top.x & near) * (65536 / OBC_SUBPX) + 0x7FFF + (advance_q20 >> OBC_SUBPX_BITS),
        slope_q16};
}

/* Returns an edge's columns in the rows that are so many after its first. */
OBC_LANE_INLINE obc_lanes columns_of(const crossings *all, uint32_t i, obc_lanes steps)
{
    return obc_lanes_step(obc_lanes_of(all->x_q16[i]), steps, obc_lanes_of(all->step_q16[i])) >> 16;
}

/* Paints those of 32 bytes whose pixels have their bits set. */
OBC_LANE_INLINE void blend_bits(uint8_t *at, uint32_t bits, __m256i ink, uint32_t pixel_bytes)
{
    const uint64_t ones = UINT64_MAX / 0xFF;
    const __m256i tests = pixel_bytes == 1
                              ? _mm256_set1_epi64x((int64_t)0x8040201008040201)
                              : _mm256_setr_epi64x(0x0808040402020101, (int64_t)0x8080404020201010,
                                                   0x0808040402020101, (int64_t)0x8080404020201010);
    const __m256i spread = _mm256_shuffle_epi8(
        _mm256_set1_epi32((int32_t)bits),
        _mm256_setr_epi64x(0, (int64_t)(1 / pixel_bytes * ones), (int64_t)(2 / pixel_bytes * ones),
                           (int64_t)(3 / pixel_bytes * ones)));
    obc_lanes_store(at, (obc_lanes)_mm256_blendv_epi8((__m256i)obc_lanes_load(at), ink,
                                                      _mm256_cmpeq_epi8(spread & tests, tests)));
}

OBC_LANE_INLINE void blend_32_pixels(uint8_t *at, uint32_t bits, __m256i ink, uint32_t pixel_bytes)
{
    blend_bits(at, bits, ink, pixel_bytes);
    if (pixel_bytes == 2)
        blend_bits(at + 32, bits >> 16, ink, pixel_bytes);
}

/* Most polygons are so small that a lane holds a row, and they need no strip. */
OBC_LANE_INLINE void fill_small(const obc_canvas *restrict canvas, obc_path rings, obc_box box_px,
                                uint32_t pixel_bytes)
{
    crossings all[SMALL_POINTS / OBC_LANES];
    obc_point ring_start = rings.points[0];
    for (uint32_t first = 0; first < rings.count; first += OBC_LANES) {
        const edges sides = edges_from(rings, first, &ring_start);
        all[first / OBC_LANES] = crossings_of(sides, sides.chosen, 0, OBC_MAX_FRAME_SIDE_PX);
    }
    const int32_t left_px = obc_min(box_px.min.x, canvas->right_px - SMALL_COLUMNS);
    const __m256i ink = _mm256_set1_epi32((int32_t)canvas->pattern);
    const size_t stride_bytes = canvas->stride_bytes;
    uint8_t *at = obc_canvas_address(canvas, left_px, box_px.min.y);
    for (int32_t row = box_px.min.y; row < box_px.max.y; row += OBC_LANES) {
        obc_lanes inside = {0};
        for (uint32_t edge = 0; edge < rings.count; edge++) {
            const crossings *some = &all[edge / OBC_LANES];
            const uint32_t i = edge % OBC_LANES;
            const obc_lanes steps = row + OBC_LANE_NUMBERS - some->first_row[i];
            const obc_lanes columns =
                obc_lanes_max(columns_of(some, i, steps) - left_px, (obc_lanes){0});
            inside ^= (obc_lanes)_mm256_sllv_epi32(
                (__m256i)(~(steps < 0) & (steps < some->row_count[i])), (__m256i)columns);
        }
        for (int32_t i = 0; i < obc_min(box_px.max.y - row, OBC_LANES); i++, at += stride_bytes)
            blend_32_pixels(at, (uint32_t)inside[i], ink, pixel_bytes);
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
    const obc_choice shown =
        all.chosen &
        (obc_lanes_max(OBC_FIRST_CENTRE(a.y), obc_lanes_of(into->top_row)) <
         obc_lanes_min(OBC_FIRST_CENTRE(b.y), obc_lanes_of(into->end_row))) &
        (obc_lanes_min(a.x, b.x) < (into->left_px + into->width_px) * OBC_SUBPX);
    if (obc_choice_bits(shown) == 0)
        return;
    const obc_choice is_left = obc_lanes_max(a.x, b.x) < into->left_px * OBC_SUBPX;
    const obc_choice is_near = obc_points_inside(a, into->canvas->guard) &
                               obc_points_inside(b, into->canvas->guard) &
                               (obc_lanes_magnitude(b.x - a.x) < 32768);
    const crossings rows = crossings_of(all, is_near, into->top_row, into->end_row);
    add_crossings(into, &rows, obc_choice_bits(shown & (is_near | is_left)));
    for (uint32_t hard = obc_choice_bits(shown & ~(is_near | is_left)); hard; hard &= hard - 1) {
        const int32_t i = __builtin_ctz(hard);
        obc_strip_add_edge(into, (obc_point){a.x[i], a.y[i]}, (obc_point){b.x[i], b.y[i]});
    }
}

/* The strip's columns must be whole groups of 32, and any stencil's bits single pixels. */
OBC_LANE_INLINE void paint(obc_strip rows, obc_stencil stencil, uint32_t pixel_bytes)
{
    const size_t stride_bytes = rows.canvas->stride_bytes;
    const __m256i ink = _mm256_set1_epi32((int32_t)rows.canvas->pattern);
    const size_t whole_words = (size_t)rows.width_px / 64;
    const size_t *words = rows.flips;
    uint8_t *left = obc_canvas_address(rows.canvas, rows.left_px, rows.top_row);
    for (int32_t row = rows.top_row; row < rows.end_row;
         row++, left += stride_bytes, words += rows.row_words) {
        const uint64_t holes =
            stencil.rows ? obc_stencil_word((obc_stencil){stencil.rows, 1}, rows.left_px, row)
                         : UINT64_MAX;
        uint64_t carry = 0;
        uint8_t *at = left;
        for (size_t i = 0; i < whole_words; i++, at += (size_t)64 * pixel_bytes) {
            const uint64_t inside = words[i] ^ carry;
            carry = 0 - (inside >> 63);
            if (inside == 0)
                continue;
            blend_32_pixels(at, (uint32_t)(inside & holes), ink, pixel_bytes);
            blend_32_pixels(at + (size_t)32 * pixel_bytes, (uint32_t)((inside & holes) >> 32), ink,
                            pixel_bytes);
        }
        if (rows.width_px % 64 != 0)
            blend_32_pixels(at, (uint32_t)((words[whole_words] ^ carry) & holes), ink, pixel_bytes);
    }
}

OBC_AVX2 void obc_fill_avx2(const obc_canvas *canvas, obc_fill_scratch *scratch,
                            const obc_path *rings, obc_stencil stencil)
{
    const obc_box box = box_of(*rings);
    obc_strip rows;
    const int32_t end_row = obc_strip_start(&rows, canvas, scratch, box);
    if (rings->count <= SMALL_POINTS && !stencil.rows && rows.width_px <= SMALL_COLUMNS &&
        box.max.x - box.min.x < 2 * SMALL_COLUMNS * OBC_SUBPX &&
        box.max.y - box.min.y < SMALL_ROWS * OBC_SUBPX) {
        const obc_box box_px = {{rows.left_px, rows.top_row},
                                {rows.left_px + rows.width_px, end_row}};
        if (rows.top_row < end_row && canvas->pixel_bytes == 1)
            fill_small(canvas, *rings, box_px, 1);
        else if (rows.top_row < end_row)
            fill_small(canvas, *rings, box_px, 2);
        return;
    }
    const bool paints_here = stencil.bit_px <= 1 && obc_strip_widen(&rows, 32);
    if (!paints_here)
        obc_strip_fit(&rows, rings->count, stencil);
    while (obc_strip_next(&rows, end_row)) {
        obc_point ring_start = rings->points[0];
        for (uint32_t first = 0; first < rings->count; first += OBC_LANES)
            add_edges(&rows, edges_from(*rings, first, &ring_start));
        if (!paints_here)
            obc_strip_paint(&rows, stencil);
        else if (canvas->pixel_bytes == 1)
            paint(rows, stencil, 1);
        else
            paint(rows, stencil, 2);
    }
}
#endif
