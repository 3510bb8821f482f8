/* A map's segments are a few pixels long, and a processor cannot predict a loop over so few. So
 * sixteen segments are set up at once, and each then adds up to sixteen spans to a list without a
 * branch. One long loop stores them. The arithmetic is that of capsule.c and hairline.c. */
#include "raster/stroke_avx512.h"

#include "base/lanes.h"

#ifdef OBC_AVX512
enum { LIST_SPANS = 256, STORE_BYTES = 64 };

typedef struct {
    uint32_t offsets[LIST_SPANS + OBC_LANES]; /* as if the surface held the whole frame */
    int32_t sizes_bytes[LIST_SPANS + OBC_LANES];
} span_list;

OBC_LANE_INLINE obc_lanes offsets_of(const obc_canvas *canvas, obc_lanes x_px, obc_lanes y_px)
{
    return obc_lanes_step(x_px << (canvas->pixel_bytes - 1), y_px,
                          obc_lanes_of((int32_t)canvas->stride_bytes));
}

OBC_LANE_INLINE void store_spans(const obc_canvas *restrict canvas, const span_list *restrict list,
                                 uint32_t count)
{
    const __m512i ink = _mm512_set1_epi32((int32_t)canvas->pattern);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *at = canvas->pixels + (list->offsets[i] - canvas->skipped_bytes);
        int32_t size = list->sizes_bytes[i];
        for (; __builtin_expect(size > STORE_BYTES, 0); size -= STORE_BYTES, at += STORE_BYTES)
            _mm512_storeu_si512(at, ink);
        _mm512_mask_storeu_epi8(at, _bzhi_u64(UINT64_MAX, (uint32_t)size), ink);
    }
}

typedef struct {
    obc_lanes top_x, top_y, height, slope_q16, lead, first_row, end_row;
} capsules;

OBC_LANE_INLINE obc_lanes leads_of(int32_t radius, obc_lanes across, obc_lanes height)
{
    const obc_lanes sum = obc_lanes_magnitude(across) + height;
    const obc_lanes index = obc_lanes_divide(obc_lanes_magnitude(across) * 32 + (sum >> 1), sum);
    const obc_lanes sines_q8 = (obc_lanes)_mm512_maskz_permutexvar_epi16(
        0x55555555, (__m512i)obc_lanes_min(index, obc_lanes_of(31)),
        _mm512_loadu_si512(obc_lead_sines_q8));
    const obc_lanes lead = (radius * sines_q8 + 128) >> 8;
    return obc_lanes_pick(obc_lanes_less(across, obc_lanes_of(0)), -lead, lead);
}

OBC_LANE_INLINE capsules capsules_of(const obc_pen *pen, obc_point_lanes a, obc_point_lanes b)
{
    const obc_choice is_backwards =
        obc_lanes_less(b.y, a.y) | (obc_lanes_less(b.x, a.x) & ~obc_lanes_less(a.y, b.y));
    const obc_point_lanes top = obc_points_pick(is_backwards, b, a);
    const obc_point_lanes bottom = obc_points_pick(is_backwards, a, b);
    const obc_lanes height = obc_lanes_max(bottom.y - top.y, obc_lanes_of(1));
    const int32_t radius = pen->radius_subpx;
    return (capsules){
        top.x + (OBC_SUBPX / 2 - 1),
        bottom.y - height,
        height,
        obc_lanes_divide((bottom.x - top.x) * 65536, height),
        leads_of(radius, bottom.x - top.x, bottom.y - top.y),
        obc_lanes_max(OBC_FIRST_CENTRE(top.y - radius), obc_lanes_of(pen->canvas->top_px)),
        obc_lanes_min(OBC_FIRST_CENTRE(bottom.y + radius), obc_lanes_of(pen->canvas->bottom_px))};
}

/* The pen's first 128 half chords, a byte each. */
typedef struct {
    __m512i low, high;
} chord_table;

OBC_LANE_INLINE __m512i load_chords(const uint16_t *from)
{
    return _mm512_inserti64x4(
        _mm512_castsi256_si512(_mm512_cvtepi16_epi8(_mm512_loadu_si512(from))),
        _mm512_cvtepi16_epi8(_mm512_loadu_si512(from + 32)), 1);
}

/* Returns the columns of one side of a capsule, in rows that lie `down` from its top. */
OBC_LANE_INLINE obc_lanes side_px(const capsules *all, uint32_t i, chord_table chords,
                                  obc_lanes down, int32_t sign)
{
    const obc_lanes centre = obc_lanes_clamp(down + sign * all->lead[i], 0, all->height[i]);
    const obc_lanes half = (obc_lanes)_mm512_maskz_permutex2var_epi8(
        UINT64_C(0x1111111111111111), chords.low, (__m512i)obc_lanes_magnitude(down - centre),
        chords.high);
    return (all->top_x[i] + (all->slope_q16[i] * centre >> 16) + sign * half) >> OBC_SUBPX_BITS;
}

OBC_LANE_INLINE void draw_capsules(const obc_pen *restrict pen, obc_point_lanes a,
                                   obc_point_lanes b, uint32_t chosen)
{
    const obc_canvas canvas = *pen->canvas;
    const capsules all = capsules_of(pen, a, b);
    const chord_table chords = {load_chords(pen->half_chord_subpx),
                                load_chords(pen->half_chord_subpx + 64)};
    span_list list;
    uint32_t count = 0;
    for (chosen &= obc_lanes_less(all.first_row, all.end_row); chosen != 0; chosen &= chosen - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(chosen);
        for (int32_t row = all.first_row[i]; row < all.end_row[i]; row += OBC_LANES) {
            const obc_lanes rows = row + OBC_LANE_NUMBERS;
            const obc_lanes down = rows * OBC_SUBPX + OBC_SUBPX / 2 - all.top_y[i];
            const obc_lanes from = obc_lanes_clamp(side_px(&all, i, chords, down, -1),
                                                   canvas.left_px, canvas.right_px);
            const obc_lanes to =
                obc_lanes_min(side_px(&all, i, chords, down, 1), obc_lanes_of(canvas.right_px));
            obc_lanes_store(list.offsets + count, offsets_of(&canvas, from, rows));
            obc_lanes_store(list.sizes_bytes + count, obc_lanes_max(to - from, obc_lanes_of(0))
                                                          << (canvas.pixel_bytes - 1));
            count += (uint32_t)obc_min(all.end_row[i] - row, OBC_LANES);
            if (count > LIST_SPANS) {
                store_spans(&canvas, &list, count);
                count = 0;
            }
        }
    }
    store_spans(&canvas, &list, count);
}

/* Adds those of the chosen pixels that are inside the mask, and returns how many that is. */
OBC_LANE_INLINE uint32_t add_pixels(const obc_canvas *canvas, uint32_t *offsets, obc_lanes x_px,
                                    obc_lanes y_px, obc_choice chosen)
{
    chosen &= obc_lanes_within(x_px, canvas->left_px, canvas->right_px) &
              obc_lanes_within(y_px, canvas->top_px, canvas->bottom_px);
    _mm512_storeu_si512(
        offsets, _mm512_maskz_compress_epi32(chosen, (__m512i)offsets_of(canvas, x_px, y_px)));
    return (uint32_t)__builtin_popcount(chosen);
}

OBC_LANE_INLINE uint32_t add_vertices(const obc_canvas *canvas, uint32_t *offsets,
                                      obc_point_lanes at, obc_choice chosen)
{
    const obc_lanes distance = obc_lanes_magnitude((at.x & (OBC_SUBPX - 1)) - OBC_SUBPX / 2) +
                               obc_lanes_magnitude((at.y & (OBC_SUBPX - 1)) - OBC_SUBPX / 2);
    return add_pixels(canvas, offsets, at.x >> OBC_SUBPX_BITS, at.y >> OBC_SUBPX_BITS,
                      chosen & obc_lanes_less(distance, obc_lanes_of(OBC_SUBPX / 2 + 1)));
}

OBC_LANE_INLINE void store_pixels(const obc_canvas *restrict canvas,
                                  const uint32_t *restrict offsets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        obc_store_pixel(canvas->pixels + (offsets[i] - canvas->skipped_bytes), canvas->pixel_bytes,
                        canvas->pattern);
}

/* Each walk has its first pixel and its step on both axes, one of which steps by whole pixels. */
typedef struct {
    obc_point_lanes first_q16, step_q16;
    obc_lanes length_px;
} walks;

OBC_LANE_INLINE obc_point_lanes transposed(obc_choice chosen, obc_point_lanes points)
{
    return obc_points_pick(chosen, (obc_point_lanes){points.y, points.x}, points);
}

OBC_LANE_INLINE walks walks_of(obc_point_lanes a, obc_point_lanes b)
{
    const obc_choice is_steep =
        obc_lanes_less(obc_lanes_magnitude(b.x - a.x), obc_lanes_magnitude(b.y - a.y));
    a = transposed(is_steep, a);
    b = transposed(is_steep, b);
    const obc_point_lanes from = obc_points_pick(obc_lanes_less(b.x, a.x), b, a);
    const obc_point_lanes to = obc_points_pick(obc_lanes_less(b.x, a.x), a, b);
    const obc_lanes first_px = OBC_FIRST_CENTRE(from.x);
    const obc_lanes slope_q16 = obc_lanes_divide((to.y - from.y) * 65536, to.x - from.x);
    const obc_lanes across_q16 =
        from.y * (65536 / OBC_SUBPX) +
        (slope_q16 * (first_px * OBC_SUBPX + OBC_SUBPX / 2 - from.x) >> OBC_SUBPX_BITS);
    return (walks){transposed(is_steep, (obc_point_lanes){first_px * 65536, across_q16}),
                   transposed(is_steep, (obc_point_lanes){obc_lanes_of(65536), slope_q16}),
                   OBC_FIRST_CENTRE(to.x) - first_px};
}

OBC_LANE_INLINE void draw_hairlines(const obc_pen *restrict pen, obc_point_lanes a,
                                    obc_point_lanes b, uint32_t chosen)
{
    const obc_canvas canvas = *pen->canvas;
    const walks all = walks_of(a, b);
    uint32_t offsets[LIST_SPANS + OBC_LANES];
    uint32_t count = add_vertices(&canvas, offsets, a, (obc_choice)chosen);
    count += add_vertices(&canvas, offsets + count, b, (obc_choice)(chosen & ~(chosen >> 1)));
    for (chosen &= obc_lanes_less(obc_lanes_of(0), all.length_px); chosen; chosen &= chosen - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(chosen);
        for (int32_t done = 0; done < all.length_px[i]; done += OBC_LANES) {
            const obc_lanes steps = done + OBC_LANE_NUMBERS;
            count += add_pixels(&canvas, offsets + count,
                                (all.first_q16.x[i] + steps * all.step_q16.x[i]) >> 16,
                                (all.first_q16.y[i] + steps * all.step_q16.y[i]) >> 16,
                                obc_lanes_less(steps, obc_lanes_of(all.length_px[i])));
            if (count > LIST_SPANS) {
                store_pixels(&canvas, offsets, count);
                count = 0;
            }
        }
    }
    store_pixels(&canvas, offsets, count);
}

/* Chooses the segments that have both ends beyond one side of [low, high]. */
OBC_LANE_INLINE obc_choice beyond(obc_lanes a, obc_lanes b, int32_t low, int32_t high)
{
    return obc_lanes_less(obc_lanes_max(a, b), obc_lanes_of(low)) |
           obc_lanes_less(obc_lanes_of(high), obc_lanes_min(a, b));
}

OBC_AVX512 void obc_stroke_avx512(const obc_pen *pen, const obc_point *points, uint32_t count)
{
    const obc_box reach = pen->reach;
    for (uint32_t first = 0; first + 1 < count; first += OBC_LANES) {
        const uint32_t segments = (uint32_t)obc_min((int32_t)(count - 1 - first), OBC_LANES);
        obc_point_lanes a = obc_points_load(points + first, obc_first_lanes(segments + 1));
        obc_point_lanes b = obc_points_next(a, points[first + segments]);
        const obc_choice shown = obc_first_lanes(segments) &
                                 ~beyond(a.x, b.x, reach.min.x, reach.max.x) &
                                 ~beyond(a.y, b.y, reach.min.y, reach.max.y);
        const obc_choice easy =
            shown & obc_points_inside(a, pen->canvas->guard) &
            obc_points_inside(b, pen->canvas->guard) &
            obc_lanes_less(obc_lanes_magnitude(b.x - a.x) | obc_lanes_magnitude(b.y - a.y),
                           obc_lanes_of(OBC_LONGEST_CAPSULE_SUBPX));
        a = obc_points_pick(easy, a, (obc_point_lanes){0});
        b = obc_points_pick(easy, b, (obc_point_lanes){0});
        if (easy != 0 && pen->width_px == 1)
            draw_hairlines(pen, a, b, easy);
        else if (easy != 0)
            draw_capsules(pen, a, b, easy);
        for (uint32_t hard = shown ^ easy; hard != 0; hard &= hard - 1) {
            const obc_point *start = points + first + __builtin_ctz(hard);
            obc_pen_segment(pen, start[0], start[1]);
        }
    }
}
#endif
