#include "raster/hairline.h"

#include "raster/edge.h"

/* A walk over the centres along the segment's longer axis. */
typedef struct {
    int32_t at_px;
    int32_t end_px;
    int32_t across_q16;
    int32_t step_q16;
} walk;

/* The points' x is the longer axis, on which the mask is [low_px, high_px). */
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

void obc_hairline_segment(const obc_canvas *canvas, obc_point a, obc_point b)
{
    const obc_canvas target = *canvas;
    if (obc_separation(a.x, b.x) >= obc_separation(a.y, b.y)) {
        walk steps = start_walk(a, b, target.left_px, target.right_px);
        for (; steps.at_px < steps.end_px; steps.at_px++, steps.across_q16 += steps.step_q16)
            obc_canvas_pixel(&target, steps.at_px, steps.across_q16 >> 16);
    } else {
        walk steps = start_walk((obc_point){a.y, a.x}, (obc_point){b.y, b.x}, target.top_px,
                                target.bottom_px);
        for (; steps.at_px < steps.end_px; steps.at_px++, steps.across_q16 += steps.step_q16)
            obc_canvas_pixel(&target, steps.across_q16 >> 16, steps.at_px);
    }
}
