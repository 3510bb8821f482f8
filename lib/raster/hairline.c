#include "raster/hairline.h"

#include "raster/edge.h"

/* The state of a walk from pixel centre to pixel centre, along the segment's longer axis. */
typedef struct {
    int32_t at_px;
    int32_t end_px;
    int32_t across_q16;
    int32_t step_q16;
} walk;

/* Here x stands for the longer axis, whichever that is. On it the mask is [low_px, high_px). */
static inline walk start_walk(obc_point a, obc_point b, int32_t low_px, int32_t high_px)
{
    const obc_point from = a.x < b.x ? a : b;
    const obc_point to = a.x < b.x ? b : a;
    walk steps = {obc_max(obc_first_centre(from.x), low_px),
                  obc_min(obc_first_centre(to.x), high_px), 0, 0};
    if (steps.at_px < steps.end_px) {
        const int64_t slope_q16 = obc_slope_q16(to.y - from.y, to.x - from.x);
        const int64_t advance = slope_q16 * (obc_centre_subpx(steps.at_px) - from.x);
        steps.across_q16 = from.y * (65536 / OBC_SUBPX) + (int32_t)(advance >> OBC_SUBPX_BITS);
        steps.step_q16 = (int32_t)slope_q16;
    }
    return steps;
}

void obc_hairline_segment(const obc_canvas *restrict canvas, obc_point a, obc_point b)
{
    if (obc_separation(a.x, b.x) >= obc_separation(a.y, b.y)) {
        walk steps = start_walk(a, b, canvas->left_px, canvas->right_px);
        for (; steps.at_px < steps.end_px; steps.at_px++, steps.across_q16 += steps.step_q16)
            obc_canvas_pixel(canvas, steps.at_px, steps.across_q16 >> 16);
    } else {
        walk steps = start_walk((obc_point){a.y, a.x}, (obc_point){b.y, b.x}, canvas->top_px,
                                canvas->bottom_px);
        for (; steps.at_px < steps.end_px; steps.at_px++, steps.across_q16 += steps.step_q16)
            obc_canvas_pixel(canvas, steps.across_q16 >> 16, steps.at_px);
    }
}

/* The surface's memory, as if it held the whole frame. */
typedef struct {
    uint8_t *pixels;
    size_t skipped_bytes;
    int32_t stride_bytes;
    uint32_t pattern;
} memory;

OBC_INLINE void draw_inner_segment(memory to, obc_point a, obc_point b, uint32_t pixel_bytes)
{
    const bool is_steep = obc_magnitude(b.x - a.x) < obc_magnitude(b.y - a.y);
    int32_t along_bytes = (int32_t)pixel_bytes;
    int32_t across_bytes = to.stride_bytes;
    obc_swap_if(is_steep, &a.x, &a.y);
    obc_swap_if(is_steep, &b.x, &b.y);
    obc_swap_if(is_steep, &along_bytes, &across_bytes);
    const bool is_backwards = b.x < a.x;
    obc_swap_if(is_backwards, &a.x, &b.x);
    obc_swap_if(is_backwards, &a.y, &b.y);

    const int32_t first_px = obc_first_centre(a.x);
    int32_t left = obc_first_centre(b.x) - first_px;
    if (left == 0)
        return;
    const int32_t step_q16 = (int32_t)obc_slope_q16(b.y - a.y, b.x - a.x);
    int32_t across_q16 = a.y * (65536 / OBC_SUBPX) +
                         (step_q16 * (obc_centre_subpx(first_px) - a.x) >> OBC_SUBPX_BITS);
    size_t offset = (size_t)first_px * (size_t)along_bytes - to.skipped_bytes;
    do {
        obc_store_pixel(to.pixels + (offset + (size_t)(across_q16 >> 16) * (size_t)across_bytes),
                        pixel_bytes, to.pattern);
        offset += (size_t)along_bytes;
        across_q16 += step_q16;
    } while (--left != 0);
}

OBC_INLINE uint32_t draw_run(const obc_canvas *restrict canvas, const obc_point *restrict points,
                             uint32_t count, uint32_t pixel_bytes)
{
    const uint32_t width_px = (uint32_t)(canvas->right_px - canvas->left_px);
    const uint32_t height_px = (uint32_t)(canvas->bottom_px - canvas->top_px);
    const memory to = {canvas->pixels, canvas->skipped_bytes, (int32_t)canvas->stride_bytes,
                       canvas->pattern};
    for (uint32_t i = 0; i < count; i++) {
        const obc_point px = {points[i].x >> OBC_SUBPX_BITS, points[i].y >> OBC_SUBPX_BITS};
        if ((uint32_t)(px.x - canvas->left_px) >= width_px ||
            (uint32_t)(px.y - canvas->top_px) >= height_px)
            return i;
        if (obc_is_in_diamond(points[i]))
            obc_store_pixel(to.pixels + ((size_t)px.y * (size_t)to.stride_bytes +
                                         (size_t)px.x * pixel_bytes - to.skipped_bytes),
                            pixel_bytes, to.pattern);
        if (i > 0)
            draw_inner_segment(to, points[i - 1], points[i], pixel_bytes);
    }
    return count;
}

uint32_t obc_hairline_run(const obc_canvas *canvas, const obc_point *points, uint32_t count)
{
    if (canvas->left_px >= canvas->right_px || canvas->top_px >= canvas->bottom_px ||
        canvas->pixel_bytes == 0)
        return 0;
    return canvas->pixel_bytes == 1 ? draw_run(canvas, points, count, 1)
                                    : draw_run(canvas, points, count, 2);
}
