/* Even-odd polygon fill. In each row that it crosses, an edge flips the bits from its column to the
 * end of their word. Nothing is sorted, and a row may have any number of crossings. */
#include "raster/fill.h"

#include "raster/clip.h"

#define WORD_BITS ((uint32_t)sizeof(size_t) * 8)

/* Some rows of the polygon's box, within the mask. A row has a bit for the column after its last,
 * where all the edges further right end up. */
typedef struct {
    const obc_canvas *canvas;
    size_t *flips;
    uint32_t row_words;
    int32_t left_px;
    int32_t width_px;
    int32_t top_row;
    int32_t end_row;
} strip;

static void add_edge(const strip *restrict into, obc_point top, obc_point bottom)
{
    const int32_t first_row = obc_max(obc_first_centre(top.y), into->top_row);
    int32_t rows = obc_min(obc_first_centre(bottom.y), into->end_row) - first_row;
    if (rows <= 0)
        return;
    const uint32_t row_words = into->row_words;
    size_t *words = into->flips + (size_t)(first_row - into->top_row) * row_words;
    top.x -= into->left_px * OBC_SUBPX;
    bottom.x -= into->left_px * OBC_SUBPX;
    if (obc_max(top.x, bottom.x) <= 0) {
        for (; rows > 0; rows--, words += row_words)
            *words = ~*words;
        return;
    }
    obc_crossing crossing =
        obc_crossing_at(top, obc_slope_q16(bottom.x - top.x, bottom.y - top.y), first_row);
    for (; rows > 0; rows--, words += row_words) {
        const uint32_t column = (uint32_t)obc_clamp(crossing.x_q16 >> 16, 0, into->width_px);
        words[column / WORD_BITS] ^= SIZE_MAX << column % WORD_BITS;
        obc_crossing_step(&crossing);
    }
}

/* The same for an edge that lies within a strip of less than 2,047 columns. */
OBC_INLINE void add_inner_edge(const strip *into, const obc_point *top, const obc_point *bottom,
                               uint32_t row_words)
{
    const int32_t first_row = obc_first_centre(top->y);
    const int32_t end_row = obc_first_centre(bottom->y);
    if (first_row == end_row)
        return;
    const int32_t slope_q16 = (bottom->x - top->x) * 65536 / (bottom->y - top->y);
    uint32_t x_q16 =
        (uint32_t)((top->x - into->left_px * OBC_SUBPX) * (65536 / OBC_SUBPX) + 0x7FFF +
                   (slope_q16 * (obc_centre_subpx(first_row) - top->y) >> OBC_SUBPX_BITS));
    size_t *words = into->flips + (size_t)(first_row - into->top_row) * row_words;
    const size_t *const end = into->flips + (size_t)(end_row - into->top_row) * row_words;
    do {
        const uint32_t column = x_q16 >> 16;
        words[row_words == 1 ? 0 : column / WORD_BITS] ^= SIZE_MAX << column % WORD_BITS;
        words += row_words;
        x_q16 += (uint32_t)slope_q16;
    } while (words != end);
}

/* What lies beside the guard still decides what is inside, so it is pressed flat against it. */
static void add_far_edge(const strip *into, obc_point top, obc_point bottom)
{
    const obc_box guard = into->canvas->guard;
    if (top.y < guard.min.y)
        top = obc_cut_at_y(top, bottom, guard.min.y);
    if (bottom.y > guard.max.y)
        bottom = obc_cut_at_y(top, bottom, guard.max.y);
    const obc_point near_top = {obc_clamp(top.x, guard.min.x, guard.max.x), top.y};
    const obc_point near_bottom = {obc_clamp(bottom.x, guard.min.x, guard.max.x), bottom.y};
    if (near_top.x == near_bottom.x) {
        add_edge(into, near_top, near_bottom);
        return;
    }
    const obc_point enters = obc_cut_at_x(top, bottom, near_top.x);
    const obc_point leaves = obc_cut_at_x(top, bottom, near_bottom.x);
    add_edge(into, near_top, enters);
    add_edge(into, enters, leaves);
    add_edge(into, leaves, near_bottom);
}

/* An edge right of the strip is not needed: an unpaired crossing fills to the row's end. */
OBC_INLINE void add_any_edge(const strip *into, const obc_point *top, const obc_point *bottom)
{
    const obc_box *guard = &into->canvas->guard;
    if (bottom->y <= into->top_row * OBC_SUBPX || top->y >= into->end_row * OBC_SUBPX ||
        obc_min(top->x, bottom->x) >= (into->left_px + into->width_px) * OBC_SUBPX)
        return;
    if (obc_box_holds(*guard, *top) && obc_box_holds(*guard, *bottom))
        add_edge(into, *top, *bottom);
    else
        add_far_edge(into, *top, *bottom);
}

typedef enum { REACH_ONE_WORD, REACH_STRIP, REACH_ANY } reach;

OBC_INLINE void add_rings(const strip *restrict into, obc_path rings, reach extent)
{
    const obc_point *ring_start = rings.points;
    const obc_point *const last = rings.points + rings.count - 1;
    const uint8_t *marks = rings.marks;
    for (const obc_point *at = rings.points; at <= last; at++, marks++) {
        const obc_point *next = at + 1;
        if (at == last || *marks & OBC_MARK_RING_END) {
            next = ring_start;
            ring_start = at + 1;
        }
        const ptrdiff_t swap = (next - at) & -(ptrdiff_t)(next->y < at->y);
        if (extent == REACH_ANY)
            add_any_edge(into, at + swap, next - swap);
        else
            add_inner_edge(into, at + swap, next - swap,
                           extent == REACH_ONE_WORD ? 1 : into->row_words);
    }
}

static int32_t lowest_bit(size_t word)
{
    return __builtin_ctzl(word);
}

static void paint_spans(const obc_canvas *restrict canvas, const strip *restrict rows)
{
    const size_t *words = rows->flips;
    for (int32_t row = rows->top_row; row < rows->end_row; row++) {
        int32_t from_px = -1;
        int32_t word_px = rows->left_px;
        for (const size_t *end = words + rows->row_words; words < end;
             words++, word_px += (int32_t)WORD_BITS) {
            for (size_t word = *words ^ *words << 1; word != 0; word &= word - 1) {
                if (from_px < 0) {
                    from_px = word_px + lowest_bit(word);
                    word &= word - 1;
                    if (word == 0)
                        break;
                }
                obc_canvas_inner_span(canvas, row, from_px, word_px + lowest_bit(word));
                from_px = -1;
            }
        }
        if (from_px >= 0 && from_px < rows->left_px + rows->width_px)
            obc_canvas_inner_span(canvas, row, from_px, rows->left_px + rows->width_px);
    }
}

#ifdef OBC_VECTOR_BYTES
#define BYTE_OF_BIT(bits, n) ((uint64_t)((bits) >> (n)&1U) * 0xFFU << 8 * (n))
#define BYTES_OF(bits)                                                                             \
    (BYTE_OF_BIT(bits, 0) | BYTE_OF_BIT(bits, 1) | BYTE_OF_BIT(bits, 2) | BYTE_OF_BIT(bits, 3) |   \
     BYTE_OF_BIT(bits, 4) | BYTE_OF_BIT(bits, 5) | BYTE_OF_BIT(bits, 6) | BYTE_OF_BIT(bits, 7))
#define BYTES_OF_4(from)                                                                           \
    BYTES_OF(from), BYTES_OF((from) + 1), BYTES_OF((from) + 2), BYTES_OF((from) + 3)
#define BYTES_OF_16(from)                                                                          \
    BYTES_OF_4(from), BYTES_OF_4((from) + 4), BYTES_OF_4((from) + 8), BYTES_OF_4((from) + 12)
#define BYTES_OF_64(from)                                                                          \
    BYTES_OF_16(from), BYTES_OF_16((from) + 16), BYTES_OF_16((from) + 32), BYTES_OF_16((from) + 48)

/* A byte for each of 16 bits, or two for each of 8. */
OBC_INLINE obc_vector bytes_of(const uint8_t *bits, uint32_t pixel_bytes)
{
    typedef uint64_t halves __attribute__((vector_size(OBC_VECTOR_BYTES)));
    static const uint64_t widened[256] = {BYTES_OF_64(0U), BYTES_OF_64(64U), BYTES_OF_64(128U),
                                          BYTES_OF_64(192U)};
    if (pixel_bytes == 1)
        return (obc_vector)(halves){widened[bits[0]], widened[bits[1]]};
    const obc_vector low = (obc_vector)(halves){widened[bits[0]], 0};
    return __builtin_shufflevector(low, low, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
}

/* The same pixels, with no branch that depends on the outline. */
OBC_INLINE void paint_vectors(const obc_canvas *canvas, const strip *rows, uint32_t pixel_bytes)
{
    const uint32_t pattern = canvas->pattern;
    const size_t stride_bytes = canvas->stride_bytes;
    const size_t row_words = rows->row_words;
    const size_t row_count = (size_t)(rows->end_row - rows->top_row);
    const size_t width_px = (size_t)rows->width_px;
    size_t *const flips = rows->flips;
    uint8_t *const corner = obc_canvas_address(canvas, rows->left_px, rows->top_row);
    for (size_t word = 1; word * WORD_BITS < width_px; word++) {
        for (size_t *at = flips + word; at < flips + row_count * row_words; at += row_words)
            *at ^= 0 - (at[-1] >> (WORD_BITS - 1));
    }
    for (size_t x = 0; x < width_px; x += OBC_VECTOR_BYTES / pixel_bytes) {
        const uint8_t *bits = (const uint8_t *)flips;
        const uint8_t *const end = bits + row_count * row_words * sizeof *flips;
        for (size_t at = x * pixel_bytes; bits != end;
             bits += row_words * sizeof *flips, at += stride_bytes)
            obc_blend_pattern(corner + at, bytes_of(bits + x / 8, pixel_bytes), pattern);
    }
}

/* Widens the strip to whole vectors, if the mask has room. For a wide and simple polygon, spans
 * are quicker. */
static bool fit_vectors(strip *rows, uint32_t point_count)
{
    enum { NARROW_PX = 64, PX_PER_POINT = 3 };
    const obc_canvas *canvas = rows->canvas;
    const int32_t width_px = (rows->width_px + OBC_VECTOR_BYTES - 1) & -OBC_VECTOR_BYTES;
    if (canvas->pixel_bytes == 0 || width_px > canvas->right_px - canvas->left_px ||
        (uint32_t)width_px * canvas->pixel_bytes > NARROW_PX + PX_PER_POINT * point_count)
        return false;
    rows->left_px = obc_min(rows->left_px, canvas->right_px - width_px);
    rows->width_px = width_px;
    return true;
}
#endif

void obc_fill_polygon(const obc_canvas *canvas, obc_fill_scratch *scratch, obc_path rings)
{
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < rings.count; i++)
        box = obc_box_add(box, rings.points[i]);
    if (rings.count == 0)
        return;
    const obc_box whole_px = {{obc_first_centre(box.min.x), obc_first_centre(box.min.y)},
                              {obc_first_centre(box.max.x), obc_first_centre(box.max.y)}};
    const obc_box shown_px =
        obc_box_intersection(whole_px, (obc_box){{canvas->left_px, canvas->top_px},
                                                 {canvas->right_px, canvas->bottom_px}});
    if (shown_px.min.x >= shown_px.max.x || shown_px.min.y >= shown_px.max.y)
        return;
    strip rows = {canvas, scratch->flips, 0, shown_px.min.x, shown_px.max.x - shown_px.min.x,
                  0,      shown_px.min.y};
#ifdef OBC_VECTOR_BYTES
    const bool takes_vectors = fit_vectors(&rows, rings.count);
#endif
    rows.row_words = (uint32_t)rows.width_px / WORD_BITS + 1;
    const int32_t most_rows =
        (int32_t)((uint32_t)(sizeof scratch->flips / sizeof(size_t)) / rows.row_words);
    while (rows.end_row < shown_px.max.y) {
        rows.top_row = rows.end_row;
        rows.end_row = obc_min(rows.top_row + most_rows, shown_px.max.y);
        __builtin_memset(rows.flips, 0,
                         (size_t)(rows.end_row - rows.top_row) * rows.row_words * sizeof(size_t));
        if (rows.width_px >= 2047 ||
            !obc_box_covers((obc_box){{rows.left_px, rows.top_row},
                                      {rows.left_px + rows.width_px, rows.end_row}},
                            whole_px))
            add_rings(&rows, rings, REACH_ANY);
        else if (rows.row_words == 1)
            add_rings(&rows, rings, REACH_ONE_WORD);
        else
            add_rings(&rows, rings, REACH_STRIP);
#ifdef OBC_VECTOR_BYTES
        if (takes_vectors) {
            if (canvas->pixel_bytes == 1)
                paint_vectors(canvas, &rows, 1);
            else
                paint_vectors(canvas, &rows, 2);
            continue;
        }
#endif
        paint_spans(canvas, &rows);
    }
}
