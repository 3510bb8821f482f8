/* A map's segments are a few pixels long, and a processor cannot predict a loop over so few. So
 * eight segments are set up at once, and each then adds up to eight spans to a list without a
 * branch. One long loop stores them. The arithmetic is that of capsule.c and hairline.c. */
#include "raster/stroke_avx2.h"

#include "base/lanes.h"
#include "raster/hairline.h"

#ifdef OBC_AVX2
enum { LIST_SPANS = 128 };

/* A span is stored in a window of one vector, which is moved left if the mask has no room for it.
 */
typedef struct {
    uint32_t offsets[LIST_SPANS + OBC_LANES]; /* of the window, as if the surface held the frame */
    int32_t from_bytes[LIST_SPANS + OBC_LANES];
    int32_t to_bytes[LIST_SPANS + OBC_LANES];
} span_list;

OBC_LANE_INLINE void store_spans(const obc_canvas *restrict canvas, const span_list *restrict list,
                                 uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *at = canvas->pixels + (list->offsets[i] - canvas->skipped_bytes);
        const uint32_t from = (uint32_t)list->from_bytes[i];
        const uint32_t to = (uint32_t)list->to_bytes[i];
        if (__builtin_expect(to > OBC_VECTOR_BYTES, 0))
            obc_store_pattern(at, to, canvas->pattern);
        else
            obc_blend_pattern(at, obc_first_bytes(to) & ~obc_first_bytes(from), canvas->pattern);
    }
}

typedef struct {
    obc_lanes top_x, top_y, height, slope_q16, lead, first_row, end_row;
} capsules;

OBC_LANE_INLINE obc_lanes leads_of(int32_t radius, obc_lanes across, obc_lanes height)
{
    const obc_lanes sum = obc_lanes_magnitude(across) + height;
    const obc_lanes index = obc_lanes_divide(obc_lanes_magnitude(across) * 32 + (sum >> 1), sum);
    /* This reads two sines for each. The last two are the same. */
    const obc_lanes sines_q8 = (obc_lanes)_mm256_i32gather_epi32(
        (const void *)obc_lead_sines_q8, (__m256i)obc_lanes_min(index, obc_lanes_of(31)), 2);
    const obc_lanes lead = (radius * (sines_q8 & UINT16_MAX) + 128) >> 8;
    return obc_lanes_pick(across < 0, -lead, lead);
}

OBC_LANE_INLINE capsules capsules_of(const obc_pen *pen, obc_point_lanes a, obc_point_lanes b)
{
    const obc_choice is_backwards = (b.y < a.y) | ((b.x < a.x) & (a.y == b.y));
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

/* Returns the columns of one side of a capsule, in rows that lie `down` from its top. The numbers
 * are so small that a float's root gives exactly the half chord of the pen's table. */
OBC_LANE_INLINE obc_lanes side_px(const capsules *all, uint32_t i, float radius_squared,
                                  obc_lanes down, int32_t sign)
{
    const obc_lanes centre = obc_lanes_clamp(down + sign * all->lead[i], 0, all->height[i]);
    const __m256 rise = _mm256_cvtepi32_ps((__m256i)(down - centre));
    const obc_lanes half = (obc_lanes)_mm256_cvttps_epi32(
        _mm256_sqrt_ps(_mm256_max_ps(radius_squared - rise * rise, _mm256_setzero_ps())));
    return (all->top_x[i] + (all->slope_q16[i] * centre >> 16) + sign * half) >> OBC_SUBPX_BITS;
}

OBC_LANE_INLINE void draw_capsules(const obc_pen *restrict pen, obc_point_lanes a,
                                   obc_point_lanes b, uint32_t chosen, uint32_t pixel_bytes)
{
    const obc_canvas canvas = *pen->canvas;
    const capsules all = capsules_of(pen, a, b);
    const float radius_squared = (float)(pen->radius_subpx * pen->radius_subpx);
    const int32_t scale = (int32_t)pixel_bytes;
    const obc_lanes last_window = obc_lanes_of(canvas.right_px - OBC_VECTOR_BYTES / scale);
    span_list list;
    uint32_t count = 0;
    for (chosen &= obc_choice_bits(all.first_row < all.end_row); chosen; chosen &= chosen - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(chosen);
        for (int32_t row = all.first_row[i]; row < all.end_row[i]; row += OBC_LANES) {
            const obc_lanes rows = row + OBC_LANE_NUMBERS;
            const obc_lanes down = rows * OBC_SUBPX + OBC_SUBPX / 2 - all.top_y[i];
            const obc_lanes from = obc_lanes_clamp(side_px(&all, i, radius_squared, down, -1),
                                                   canvas.left_px, canvas.right_px);
            const obc_lanes to =
                obc_lanes_max(obc_lanes_min(side_px(&all, i, radius_squared, down, 1),
                                            obc_lanes_of(canvas.right_px)),
                              from);
            const obc_lanes window = obc_lanes_min(from, last_window);
            obc_lanes_store(
                list.offsets + count,
                obc_lanes_step(window * scale, rows, obc_lanes_of((int32_t)canvas.stride_bytes)));
            obc_lanes_store(list.from_bytes + count, (from - window) * scale);
            obc_lanes_store(list.to_bytes + count, (to - window) * scale);
            count += (uint32_t)obc_min(all.end_row[i] - row, OBC_LANES);
            if (count > LIST_SPANS) {
                store_spans(&canvas, &list, count);
                count = 0;
            }
        }
    }
    store_spans(&canvas, &list, count);
}

OBC_LANE_INLINE void store_pixels(const obc_canvas *restrict canvas,
                                  const uint32_t *restrict offsets, uint32_t count,
                                  uint32_t pixel_bytes)
{
    for (uint32_t i = 0; i < count; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.*): vectors have filled the list */
        obc_store_pixel(canvas->pixels + (offsets[i] - canvas->skipped_bytes), pixel_bytes,
                        canvas->pattern);
}

/* Each walks by whole pixels along its longer axis, and the offsets are in bytes. */
typedef struct {
    obc_lanes first_offset, along_bytes, across_bytes, across_q16, slope_q16, length_px;
} walks;

OBC_LANE_INLINE obc_point_lanes transposed(obc_choice chosen, obc_point_lanes points)
{
    return obc_points_pick(chosen, (obc_point_lanes){points.y, points.x}, points);
}

OBC_LANE_INLINE walks walks_of(obc_point_lanes a, obc_point_lanes b, obc_point_lanes step_bytes)
{
    const obc_choice is_steep = obc_lanes_magnitude(b.x - a.x) < obc_lanes_magnitude(b.y - a.y);
    a = transposed(is_steep, a);
    b = transposed(is_steep, b);
    step_bytes = transposed(is_steep, step_bytes);
    const obc_point_lanes from = obc_points_pick(b.x < a.x, b, a);
    const obc_point_lanes to = obc_points_pick(b.x < a.x, a, b);
    const obc_lanes first_px = OBC_FIRST_CENTRE(from.x);
    const obc_lanes slope_q16 = obc_lanes_divide((to.y - from.y) * 65536, to.x - from.x);
    const obc_lanes across_q16 =
        from.y * (65536 / OBC_SUBPX) +
        (slope_q16 * (first_px * OBC_SUBPX + OBC_SUBPX / 2 - from.x) >> OBC_SUBPX_BITS);
    return (walks){obc_lanes_step((obc_lanes){0}, first_px, step_bytes.x),
                   step_bytes.x,
                   step_bytes.y,
                   across_q16,
                   slope_q16,
                   OBC_FIRST_CENTRE(to.x) - first_px};
}

/* The segments must be inside the mask. The vertex at the end of each is left out. */
OBC_LANE_INLINE void draw_hairlines(const obc_pen *restrict pen, obc_point_lanes a,
                                    obc_point_lanes b, uint32_t chosen, uint32_t pixel_bytes)
{
    const obc_canvas canvas = *pen->canvas;
    const obc_point_lanes step_bytes = {obc_lanes_of((int32_t)pixel_bytes),
                                        obc_lanes_of((int32_t)canvas.stride_bytes)};
    const walks all = walks_of(a, b, step_bytes);
    const obc_lanes vertices = obc_lanes_step((a.x >> OBC_SUBPX_BITS) * (int32_t)pixel_bytes,
                                              a.y >> OBC_SUBPX_BITS, step_bytes.y);
    const uint32_t in_diamond =
        obc_choice_bits(obc_lanes_magnitude((a.x & (OBC_SUBPX - 1)) - OBC_SUBPX / 2) +
                            obc_lanes_magnitude((a.y & (OBC_SUBPX - 1)) - OBC_SUBPX / 2) <=
                        OBC_SUBPX / 2);
    uint32_t offsets[LIST_SPANS + 1 + OBC_LANES];
    uint32_t count = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(chosen);
        offsets[count] = (uint32_t)vertices[i];
        count += in_diamond >> i & 1U;
        int32_t done = 0;
        do {
            const obc_lanes steps = done + OBC_LANE_NUMBERS;
            const obc_lanes across = (all.across_q16[i] + steps * all.slope_q16[i]) >> 16;
            const obc_lanes along = obc_lanes_step(obc_lanes_of(all.first_offset[i]), steps,
                                                   obc_lanes_of(all.along_bytes[i]));
            obc_lanes_store(offsets + count,
                            obc_lanes_step(along, across, obc_lanes_of(all.across_bytes[i])));
            count += (uint32_t)obc_min(all.length_px[i] - done, OBC_LANES);
            if (count > LIST_SPANS) {
                store_pixels(&canvas, offsets, count, pixel_bytes);
                count = 0;
            }
        } while ((done += OBC_LANES) < all.length_px[i]);
    }
    store_pixels(&canvas, offsets, count, pixel_bytes);
}

/* Chooses the segments that have both ends beyond one side of [low, high]. */
OBC_LANE_INLINE obc_choice beyond(obc_lanes a, obc_lanes b, int32_t low, int32_t high)
{
    return (obc_lanes_max(a, b) < low) | (obc_lanes_min(a, b) > high);
}

/* A segment that needs clipping, or is very long, is left to the plain code. */
OBC_LANE_INLINE void stroke(const obc_pen *pen, const obc_point *points, uint32_t count,
                            uint32_t pixel_bytes)
{
    const obc_canvas *canvas = pen->canvas;
    const obc_box reach = pen->reach;
    const obc_box mask = {{canvas->left_px * OBC_SUBPX, canvas->top_px * OBC_SUBPX},
                          {canvas->right_px * OBC_SUBPX - 1, canvas->bottom_px * OBC_SUBPX - 1}};
    const obc_box limits = pen->width_px == 1 ? mask : canvas->guard;
    for (uint32_t first = 0; first + 1 < count; first += OBC_LANES) {
        const uint32_t segments = (uint32_t)obc_min((int32_t)(count - 1 - first), OBC_LANES);
        obc_point_lanes a = obc_points_load(points + first, segments + 1);
        obc_point_lanes b = obc_points_next(a, points[first + segments]);
        const obc_choice shown = obc_first_lanes(segments) &
                                 ~beyond(a.x, b.x, reach.min.x, reach.max.x) &
                                 ~beyond(a.y, b.y, reach.min.y, reach.max.y);
        if (obc_choice_bits(shown) == 0)
            continue;
        const obc_choice easy = shown & obc_points_inside(a, limits) &
                                obc_points_inside(b, limits) &
                                ((obc_lanes_magnitude(b.x - a.x) | obc_lanes_magnitude(b.y - a.y)) <
                                 OBC_LONGEST_CAPSULE_SUBPX);
        a = (obc_point_lanes){a.x & easy, a.y & easy};
        b = (obc_point_lanes){b.x & easy, b.y & easy};
        if (obc_choice_bits(easy) != 0 && pen->width_px == 1)
            draw_hairlines(pen, a, b, obc_choice_bits(easy), pixel_bytes);
        else if (obc_choice_bits(easy) != 0)
            draw_capsules(pen, a, b, obc_choice_bits(easy), pixel_bytes);
        for (uint32_t hard = obc_choice_bits(shown ^ easy); hard != 0; hard &= hard - 1) {
            const obc_point *start = points + first + __builtin_ctz(hard);
            obc_pen_segment(pen, start[0], start[1]);
        }
    }
    if (pen->width_px == 1)
        obc_hairline_vertex(canvas, points[count - 1]);
}

OBC_AVX2 void obc_stroke_avx2(const obc_pen *pen, const obc_point *points, uint32_t count)
{
    if (pen->canvas->pixel_bytes == 1)
        stroke(pen, points, count, 1);
    else
        stroke(pen, points, count, 2);
}
#endif
