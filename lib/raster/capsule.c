/* Draws a capsule, which is a stroke's segment with its round ends, as one span a row.
 *
 * The shape is all that the pen's disc covers on its way. In any row, the disc that reaches
 * furthest to one side is centred a fixed number of rows away, or else at an end. That distance is
 * called the lead. Since the reach is at its maximum there, a small error in the lead hardly moves
 * the edge. */
#include "raster/pen.h"

enum { LEAST_STRAIGHT_ROWS = 6 };

const uint16_t obc_lead_sines_q8[33] = {0,   8,   17,  26,  36,  47,  58,  69,  81,  93,  106,
                                        119, 132, 145, 157, 169, 181, 192, 202, 211, 220, 227,
                                        233, 238, 243, 247, 249, 252, 253, 255, 255, 256, 256};

typedef struct {
    obc_point top;
    int32_t height;
    int32_t slope_q16;
    int32_t lead; /* of the right side; the left side's is its negative */
} capsule;

/* Returns radius * across / length, without working out the length. */
static int32_t lead_of(int32_t radius, int32_t across, int32_t height)
{
    const uint32_t sum = obc_magnitude(across) + (uint32_t)height;
    const uint32_t index = (obc_magnitude(across) * 32 + sum / 2) / (sum + (sum == 0));
    const int32_t lead = (radius * obc_lead_sines_q8[index] + 128) >> 8;
    return across < 0 ? -lead : lead;
}

/* This says where the rows go. If `pixel_bytes` is 0, each is cut to the mask. Any other value
 * promises that they lie inside the mask, with room for a vector after them. */
typedef struct {
    const obc_canvas *canvas;
    uint8_t *left_of_row;
    uint32_t pattern;
    uint32_t stride_bytes;
    int32_t row;
} row_writer;

OBC_INLINE void write_row(row_writer *out, int32_t from_px, int32_t to_px, uint32_t pixel_bytes)
{
    if (pixel_bytes == 0) {
        obc_canvas_span(out->canvas, out->row, from_px, to_px);
    } else {
        obc_store_roomy(out->left_of_row + (size_t)from_px * pixel_bytes,
                        (uint32_t)obc_max(to_px - from_px, 0) * pixel_bytes, out->pattern);
        out->left_of_row += out->stride_bytes;
    }
    out->row++;
}

/* Returns the column of one side, in a row that lies `down` from the top. */
OBC_INLINE int32_t side_px(const uint16_t *half_chords, const capsule *shape, int32_t down,
                           int32_t sign)
{
    const int32_t wanted = down + sign * shape->lead;
#ifdef __thumb__
    /* The device's branches are cheap. */
    if (wanted <= 0)
        return (shape->top.x + sign * half_chords[obc_magnitude(down)]) >> OBC_SUBPX_BITS;
    if (wanted < shape->height)
        return (shape->top.x + (shape->slope_q16 * wanted >> 16) +
                sign * half_chords[obc_magnitude(shape->lead)]) >>
               OBC_SUBPX_BITS;
    const int32_t centre = shape->height;
#else
    const int32_t centre = obc_clamp(wanted, 0, shape->height);
#endif
    return (shape->top.x + (shape->slope_q16 * centre >> 16) +
            sign * half_chords[obc_magnitude(down - centre)]) >>
           OBC_SUBPX_BITS;
}

OBC_INLINE void fill_round_rows(row_writer *out, const uint16_t *half_chords, const capsule *shape,
                                int32_t end_row, uint32_t pixel_bytes)
{
    for (int32_t down = obc_centre_subpx(out->row) - shape->top.y; out->row < end_row;
         down += OBC_SUBPX)
        write_row(out, side_px(half_chords, shape, down, -1), side_px(half_chords, shape, down, 1),
                  pixel_bytes);
}

/* This is a faster way to the same pixels, for the rows between the two round ends. With twelve
 * fraction bits any column fits, and a row's step stays exact. */
OBC_INLINE void fill_straight_rows(row_writer *out, const uint16_t *half_chords,
                                   const capsule *shape, int32_t end_row, uint32_t pixel_bytes)
{
    const int32_t down = obc_centre_subpx(out->row) - shape->top.y;
    const int32_t half = half_chords[obc_magnitude(shape->lead)];
    int32_t left_q12 =
        (shape->top.x - half) * 4096 + (shape->slope_q16 * (down - shape->lead) >> 4);
    int32_t right_q12 =
        (shape->top.x + half) * 4096 + (shape->slope_q16 * (down + shape->lead) >> 4);
    for (; out->row < end_row; left_q12 += shape->slope_q16, right_q12 += shape->slope_q16)
        write_row(out, left_q12 >> 16, right_q12 >> 16, pixel_bytes);
}

OBC_INLINE void fill_rows(const obc_pen *pen, const capsule *shape, int32_t row, int32_t end_row,
                          uint32_t pixel_bytes)
{
    const obc_canvas *canvas = pen->canvas;
    row_writer out = {canvas,
                      pixel_bytes > 0 ? obc_canvas_address(canvas, canvas->left_px, row) : NULL,
                      canvas->pattern, canvas->stride_bytes, row};
    capsule placed = *shape;
    placed.top.x += OBC_SUBPX / 2 - 1 - (pixel_bytes > 0 ? canvas->left_px * OBC_SUBPX : 0);
    const int32_t end_reach = (int32_t)obc_magnitude(shape->lead);
    if (shape->height > 2 * end_reach + LEAST_STRAIGHT_ROWS * OBC_SUBPX) {
        const int32_t first = obc_max(obc_first_centre(shape->top.y + end_reach), row);
        const int32_t end =
            obc_min(obc_first_centre(shape->top.y + shape->height - end_reach), end_row);
        if (first < end) {
            fill_round_rows(&out, pen->half_chord_subpx, &placed, first, pixel_bytes);
            fill_straight_rows(&out, pen->half_chord_subpx, &placed, end, pixel_bytes);
        }
    }
    fill_round_rows(&out, pen->half_chord_subpx, &placed, end_row, pixel_bytes);
}

static void fill_capsule(const obc_pen *pen, const obc_point *from, const obc_point *to)
{
    const obc_canvas *canvas = pen->canvas;
    const bool is_backwards = (to->y - from->y) * 2 - (to->x < from->x) < 0;
    const obc_point a = *(is_backwards ? to : from);
    const obc_point b = *(is_backwards ? from : to);
    const int32_t row = obc_max(obc_first_centre(a.y - pen->radius_subpx), canvas->top_px);
    const int32_t end_row = obc_min(obc_first_centre(b.y + pen->radius_subpx), canvas->bottom_px);

    /* A horizontal segment is tilted by one subpixel, so that it has a slope. */
    const int32_t top = a.y - (a.y == b.y);
    const capsule shape = {{a.x, top},
                           b.y - top,
                           (b.x - a.x) * 65536 / (b.y - top),
                           lead_of(pen->radius_subpx, b.x - a.x, b.y - a.y)};
    const bool is_roomy =
        obc_min(a.x, b.x) - pen->radius_subpx > canvas->left_px * OBC_SUBPX &&
        obc_max(a.x, b.x) + pen->radius_subpx < (canvas->right_px - OBC_ROOMY_PX) * OBC_SUBPX;
    if (row >= end_row)
        return;
    if (!is_roomy || canvas->pixel_bytes == 0)
        fill_rows(pen, &shape, row, end_row, 0);
    else if (canvas->pixel_bytes == 1)
        fill_rows(pen, &shape, row, end_row, 1);
    else
        fill_rows(pen, &shape, row, end_row, 2);
}

__attribute__((noinline)) static void fill_parts(const obc_pen *pen, obc_point a, obc_point b,
                                                 uint32_t parts_left)
{
    for (; parts_left > 0; parts_left--) {
        const obc_point to = obc_point_between(a, b, 1, parts_left);
        fill_capsule(pen, &a, &to);
        a = to;
    }
}

void obc_pen_capsule(const obc_pen *pen, const obc_point *a, const obc_point *b)
{
    const uint32_t extent = obc_magnitude(b->x - a->x) | obc_magnitude(b->y - a->y);
    if (extent < OBC_LONGEST_CAPSULE_SUBPX)
        fill_capsule(pen, a, b);
    else
        fill_parts(pen, *a, *b, extent / OBC_LONGEST_CAPSULE_SUBPX + 1);
}
