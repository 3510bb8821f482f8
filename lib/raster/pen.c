#include "raster/pen.h"

#include "raster/fill.h"
#include "raster/hairline.h"

void obc_pen_init(obc_pen *pen, const obc_canvas *canvas, int32_t width_px)
{
    const obc_box mask = {{canvas->left_px * OBC_SUBPX, canvas->top_px * OBC_SUBPX},
                          {canvas->right_px * OBC_SUBPX, canvas->bottom_px * OBC_SUBPX}};
    const int32_t radius = width_px * OBC_SUBPX / 2;
    pen->canvas = canvas;
    pen->width_px = width_px;
    pen->radius_subpx = radius;
    pen->reach = obc_box_grow(mask, radius);

    int32_t half_chord = radius;
    for (int32_t dy = 0; dy <= radius; dy++) {
        while (half_chord * half_chord + dy * dy > radius * radius)
            half_chord--;
        pen->half_chord_subpx[dy] = (uint16_t)half_chord;
    }
}

static int32_t with_sign_of(uint32_t magnitude, int32_t sign)
{
    return sign < 0 ? -(int32_t)magnitude : (int32_t)magnitude;
}

static obc_point normal_of(obc_point a, obc_point b, uint32_t radius)
{
    uint32_t dx = obc_separation(a.x, b.x);
    uint32_t dy = obc_separation(a.y, b.y);
    /* Scaled to 15 bits, a segment of any length gives its direction equally well. */
    const int32_t spare_bits = 32 - obc_bit_length(dx | dy | 1U);
    dx = dx << spare_bits >> 17;
    dy = dy << spare_bits >> 17;

    const uint32_t length = (uint32_t)obc_max((int32_t)obc_hypot15(dx, dy), 1);

    return (obc_point){with_sign_of((dy * radius + length / 2) / length, a.y - b.y),
                       with_sign_of((dx * radius + length / 2) / length, b.x - a.x)};
}

obc_point obc_pen_normal(const obc_pen *pen, obc_point a, obc_point b)
{
    return normal_of(a, b, (uint32_t)pen->radius_subpx);
}

obc_point obc_offset_vertex(obc_point before, obc_point vertex, obc_point after,
                            int32_t offset_subpx)
{
    const bool is_first = obc_point_equal(before, vertex);
    const bool is_last = obc_point_equal(vertex, after);
    if (is_first && is_last)
        return vertex;
    const uint32_t radius = obc_magnitude(offset_subpx);
    const obc_point in =
        is_first ? normal_of(vertex, after, radius) : normal_of(before, vertex, radius);
    const obc_point out = is_last ? in : normal_of(vertex, after, radius);
    const int32_t square = (int32_t)(radius * radius);
    const int32_t divisor = obc_max(square + in.x * out.x + in.y * out.y, (square + 1) / 2);
    const int64_t factor = (int64_t)offset_subpx * (int32_t)radius;
    return (obc_point){obc_clamp(vertex.x + (int32_t)obc_divide64((in.x + out.x) * factor, divisor),
                                 -OBC_MAX_SUBPX, OBC_MAX_SUBPX),
                       obc_clamp(vertex.y + (int32_t)obc_divide64((in.y + out.y) * factor, divisor),
                                 -OBC_MAX_SUBPX, OBC_MAX_SUBPX)};
}

void obc_pen_bar(const obc_pen *pen, obc_point a, obc_point b, obc_point normal)
{
    obc_fill_parallelogram(pen->canvas, (obc_point){a.x - normal.x, a.y - normal.y},
                           (obc_point){b.x - a.x, b.y - a.y},
                           (obc_point){2 * normal.x, 2 * normal.y});
}

void obc_pen_segment(const obc_pen *pen, obc_point a, obc_point b)
{
    if (!obc_pen_clip(pen, &a, &b))
        return;
    if (pen->width_px > 1) {
        obc_pen_capsule(pen, &a, &b);
        return;
    }
    obc_hairline_segment(pen->canvas, a, b);
    obc_hairline_vertex(pen->canvas, a);
    obc_hairline_vertex(pen->canvas, b);
}

void obc_pen_disc(const obc_pen *pen, obc_point centre)
{
    if (!obc_box_holds(pen->reach, centre))
        return;
    if (pen->width_px == 1)
        obc_hairline_vertex(pen->canvas, centre);
    else
        obc_pen_capsule(pen, &centre, &centre);
}
