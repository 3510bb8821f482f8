#include "raster/dash.h"

#include "raster/clip.h"
#include "raster/fill.h"
#include "raster/hairline.h"

void obc_dash_init(obc_dasher *dasher, const obc_pen *pen, uint32_t on_px, uint32_t off_px)
{
    *dasher = (obc_dasher){
        .pen = pen,
        .on_subpx = on_px * OBC_SUBPX,
        .period_subpx = (on_px + off_px) * OBC_SUBPX,
    };
}

void obc_dash_move_to(obc_dasher *dasher, obc_point point, uint64_t along_subpx)
{
    dasher->at = point;
    dasher->along_subpx = along_subpx;
    dasher->normal = (obc_point){0, 0};
}

static uint32_t phase_subpx(const obc_dasher *dasher, uint64_t along_subpx)
{
    /* The device divides 32 bits in hardware. */
    if (along_subpx <= UINT32_MAX)
        return (uint32_t)along_subpx % dasher->period_subpx;
    return (uint32_t)(along_subpx % dasher->period_subpx);
}

void obc_dash_join_cut(const obc_dasher *dasher)
{
    const obc_pen *pen = dasher->pen;
    const uint32_t phase = phase_subpx(dasher, dasher->along_subpx);
    /* A round join needs this much room to the end of its dash, or it would stick out. */
    const uint32_t clearance = pen->width_px > 1 ? (uint32_t)pen->radius_subpx : 0;
    if (phase >= clearance && phase + clearance < dasher->on_subpx)
        obc_pen_disc(pen, dasher->at);
}

/* The join is a bevel, because a disc would round off a dash that ends near the bend. */
static void join(const obc_dasher *dasher, obc_point normal)
{
    const obc_point at = dasher->at;
    const obc_point before = dasher->normal;
    if ((before.x | before.y) == 0 || !obc_box_holds(dasher->pen->reach, at) ||
        phase_subpx(dasher, dasher->along_subpx) >= dasher->on_subpx)
        return;
    if (dasher->pen->width_px == 1)
        obc_hairline_vertex(dasher->pen->canvas, at);
    else
        obc_fill_parallelogram(dasher->pen->canvas, (obc_point){at.x + before.x, at.y + before.y},
                               (obc_point){normal.x - before.x, normal.y - before.y},
                               (obc_point){-normal.x - before.x, -normal.y - before.y});
}

/* Returns how much of the segment's length lies before `part_way`, which is a point on it. */
static uint32_t share_of(uint32_t length, obc_point a, obc_point b, obc_point part_way)
{
    if (obc_point_equal(part_way, a))
        return 0;
    if (obc_point_equal(part_way, b))
        return length;
    const uint64_t part =
        (uint64_t)obc_separation(a.x, part_way.x) + obc_separation(a.y, part_way.y);
    const uint64_t whole = (uint64_t)obc_separation(a.x, b.x) + obc_separation(a.y, b.y);
    return (uint32_t)(length * part / whole);
}

static void draw_dashes(const obc_dasher *dasher, obc_point a, obc_point b, obc_point normal,
                        uint32_t phase, int32_t length)
{
    const int64_t x_q16 = obc_slope_q16(b.x - a.x, length);
    const int64_t y_q16 = obc_slope_q16(b.y - a.y, length);
    for (int64_t start = -(int64_t)phase; start < length; start += dasher->period_subpx) {
        const int64_t end = start + dasher->on_subpx;
        if (end <= 0)
            continue;
        obc_point from = a;
        obc_point to = b;
        if (start > 0)
            from = (obc_point){a.x + (int32_t)((x_q16 * start + 0x8000) >> 16),
                               a.y + (int32_t)((y_q16 * start + 0x8000) >> 16)};
        if (end < length)
            to = (obc_point){a.x + (int32_t)((x_q16 * end + 0x8000) >> 16),
                             a.y + (int32_t)((y_q16 * end + 0x8000) >> 16)};
        /* On a diagonal, a dot of one pixel could slip between the pixels' centres. */
        if (dasher->pen->width_px > 1)
            obc_pen_bar(dasher->pen, from, to, normal);
        else if (dasher->on_subpx > OBC_SUBPX)
            obc_hairline_segment(dasher->pen->canvas, from, to);
        else if (start >= 0)
            obc_canvas_pixel(dasher->pen->canvas, from.x >> OBC_SUBPX_BITS,
                             from.y >> OBC_SUBPX_BITS);
    }
}

void obc_dash_line_to(obc_dasher *dasher, obc_point point, uint64_t along_subpx)
{
    const obc_pen *pen = dasher->pen;
    if (obc_point_equal(point, dasher->at)) {
        dasher->along_subpx = along_subpx;
        return;
    }
    obc_point a = dasher->at;
    obc_point b = point;
    if (obc_outcode(pen->reach, a) & obc_outcode(pen->reach, b) ||
        !obc_clip_segment(pen->canvas->guard, &a, &b) || obc_point_equal(a, b)) {
        obc_dash_move_to(dasher, point, along_subpx);
        return;
    }

    /* A hairline has no sides; it only needs to remember that a segment came before. */
    const obc_point normal = pen->width_px > 1 ? obc_pen_normal(pen, a, b) : (obc_point){1, 0};
    const uint64_t gained = along_subpx - dasher->along_subpx;
    const uint32_t length = gained < INT32_MAX ? (uint32_t)gained : INT32_MAX;
    const uint32_t skipped = share_of(length, dasher->at, point, a);
    const uint32_t reached = share_of(length, dasher->at, point, b);
    join(dasher, normal);
    draw_dashes(dasher, a, b, normal, phase_subpx(dasher, dasher->along_subpx + skipped),
                reached > skipped ? (int32_t)(reached - skipped) : 1);
    obc_dash_move_to(dasher, point, along_subpx);
    dasher->normal = normal;
}

/* `half` is the vector from the arrow's middle to its tip. */
static void draw_arrow(const obc_pen *pen, obc_point middle, obc_point half, obc_point normal)
{
    const obc_canvas *canvas = pen->canvas;
    const obc_point tip = {middle.x + half.x, middle.y + half.y};
    const obc_point tail = {middle.x - half.x, middle.y - half.y};
    if (!obc_box_holds(canvas->guard, tip) || !obc_box_holds(canvas->guard, tail))
        return;
    const obc_point back = {-normal.y * 3 / 2, normal.x * 3 / 2};
    const obc_point ends[] = {tail,
                              {tip.x + back.x + normal.x, tip.y + back.y + normal.y},
                              {tip.x + back.x - normal.x, tip.y + back.y - normal.y}};
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        if (pen->width_px < 8) {
            obc_hairline_segment(canvas, ends[i], tip);
        } else if (!obc_point_equal(ends[i], tip)) {
            const obc_point side = obc_pen_normal(pen, ends[i], tip);
            obc_pen_bar(pen, ends[i], tip, (obc_point){side.x / 4, side.y / 4});
        }
    }
}

void obc_dash_arrows_to(obc_dasher *dasher, obc_point point, uint64_t along_subpx)
{
    const obc_dasher start = *dasher;
    obc_point a = start.at;
    obc_point b = point;
    obc_dash_move_to(dasher, point, along_subpx);
    if (!obc_clip_segment(start.pen->canvas->guard, &a, &b) || obc_point_equal(a, b))
        return;
    const uint64_t gained = along_subpx - start.along_subpx;
    const uint32_t whole = gained < INT32_MAX ? (uint32_t)gained : INT32_MAX;
    const uint32_t skipped = share_of(whole, start.at, point, a);
    const int64_t length = (int64_t)share_of(whole, start.at, point, b) - skipped;
    /* The first arrow comes half a period in, so that it is clear of the junction where its line
     * starts. */
    const uint32_t phase =
        phase_subpx(&start, start.along_subpx + skipped + start.period_subpx / 2);
    const int32_t drawn = (int32_t)obc_hypot(obc_separation(a.x, b.x), obc_separation(a.y, b.y));
    const obc_point half = obc_point_between((obc_point){0, 0}, (obc_point){b.x - a.x, b.y - a.y},
                                             start.on_subpx / 2, obc_max(drawn, 1));
    for (int64_t at = phase > 0 ? start.period_subpx - phase : 0; at < length;
         at += start.period_subpx)
        draw_arrow(start.pen, obc_point_between(a, b, at, length), half,
                   obc_pen_normal(start.pen, a, b));
}
