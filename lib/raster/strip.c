#include "raster/strip.h"

static int32_t lowest_bit(size_t word)
{
    return __builtin_ctzl(word);
}

/* Here and below, a `pixel_bytes` of 0 stands for any surface, and the others are quicker. */
OBC_INLINE void paint_span(const obc_strip *rows, uint8_t *left, int32_t row, int32_t from_px,
                           int32_t to_px, uint32_t pattern, uint32_t pixel_bytes)
{
    if (pixel_bytes == 0)
        obc_canvas_inner_span(rows->canvas, row, rows->left_px + from_px, rows->left_px + to_px);
    else
        obc_store_pattern(left + (size_t)from_px * pixel_bytes,
                          (uint32_t)(to_px - from_px) * pixel_bytes, pattern);
}

OBC_INLINE void paint_spans(const obc_strip *restrict rows, uint32_t pixel_bytes)
{
    const uint32_t pattern = rows->canvas->pattern;
    const size_t *words = rows->flips;
    for (int32_t row = rows->top_row; row < rows->end_row; row++) {
        uint8_t *const left =
            pixel_bytes > 0 ? obc_canvas_address(rows->canvas, rows->left_px, row) : NULL;
        const size_t *const end = words + rows->row_words;
        int32_t from_px = -1;
        int32_t word_px = 0;
        do {
            for (size_t word = *words ^ *words << 1; word != 0; word &= word - 1) {
                if (from_px < 0) {
                    from_px = word_px + lowest_bit(word);
                    word &= word - 1;
                    if (word == 0)
                        break;
                }
                paint_span(rows, left, row, from_px, word_px + lowest_bit(word), pattern,
                           pixel_bytes);
                from_px = -1;
            }
            word_px += (int32_t)OBC_STRIP_WORD_BITS;
        } while (++words != end);
        if (from_px >= 0 && from_px < rows->width_px)
            paint_span(rows, left, row, from_px, rows->width_px, pattern, pixel_bytes);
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

/* Spreads 16 bits over one byte each, or 8 bits over two bytes each. */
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

/* This paints the same pixels as spans would, with no branch that depends on the outline. */
OBC_INLINE void paint_vectors(const obc_canvas *canvas, const obc_strip *rows, uint32_t pixel_bytes)
{
    const uint32_t pattern = canvas->pattern;
    const size_t stride_bytes = canvas->stride_bytes;
    const size_t row_words = rows->row_words;
    const size_t row_count = (size_t)(rows->end_row - rows->top_row);
    const size_t width_px = (size_t)rows->width_px;
    size_t *const flips = rows->flips;
    uint8_t *const corner = obc_canvas_address(canvas, rows->left_px, rows->top_row);
    for (size_t word = 1; word * sizeof *flips * 8 < width_px; word++) {
        for (size_t *at = flips + word; at < flips + row_count * row_words; at += row_words)
            *at ^= 0 - (at[-1] >> (OBC_STRIP_WORD_BITS - 1));
    }
    for (size_t x = 0; x < width_px; x += OBC_VECTOR_BYTES / pixel_bytes) {
        const uint8_t *bits = (const uint8_t *)flips;
        const uint8_t *const end = bits + row_count * row_words * sizeof *flips;
        for (size_t at = x * pixel_bytes; bits != end;
             bits += row_words * sizeof *flips, at += stride_bytes)
            obc_blend_pattern(corner + at, bytes_of(bits + x / 8, pixel_bytes), pattern);
    }
}

#endif

/* Returns a word whose lowest `count` bits are set, for any count. */
static size_t low_bits(int32_t count)
{
    return count >= (int32_t)OBC_STRIP_WORD_BITS ? SIZE_MAX : ((size_t)1 << obc_max(count, 0)) - 1;
}

/* Returns four bytes, which are set for the pixels that the lowest bits choose. */
OBC_INLINE uint32_t bytes_by_bits(size_t bits, uint32_t pixel_bytes)
{
    static const uint32_t bytes[2][16] = {{0, 0xFF, 0xFF00, 0xFFFF, 0xFF0000, 0xFF00FF, 0xFFFF00,
                                           0xFFFFFF, 0xFF000000, 0xFF0000FF, 0xFF00FF00, 0xFF00FFFF,
                                           0xFFFF0000, 0xFFFF00FF, 0xFFFFFF00, 0xFFFFFFFF},
                                          {0, 0xFFFF, 0xFFFF0000, 0xFFFFFFFF}};
    return bytes[pixel_bytes - 1][bits & ((1U << 4 / pixel_bytes) - 1)];
}

/* Paints the pixels whose bits are set, of which there is at least one, four bytes at a time. */
OBC_INLINE void blend_bits(uint8_t *at, size_t bits, uint32_t pattern, uint32_t pixel_bytes)
{
    const uint32_t group_px = 4 / pixel_bytes;
    const uint32_t empty_groups = (uint32_t)lowest_bit(bits) / group_px;
    at += (size_t)empty_groups * 4;
    bits >>= empty_groups * group_px;
    do {
        obc_blend_word(at, bytes_by_bits(bits, pixel_bytes), pattern);
        at += 4;
    } while ((bits >>= group_px) != 0);
}

/* This is a faster way for a whole word of bits that repeat every eight pixels. */
OBC_INLINE void blend_repeating(uint8_t *at, size_t bits, uint32_t pattern, uint32_t pixel_bytes)
{
#pragma GCC unroll 16
    for (uint32_t px = 0; px < OBC_STRIP_WORD_BITS; px += 4 / pixel_bytes, at += 4)
        obc_blend_word(at, bytes_by_bits(bits >> px % 8, pixel_bytes), pattern);
}

/* The stencil's bits are single pixels, and the strip's columns are whole groups of four. */
OBC_INLINE void blend_through(const obc_strip *restrict rows, const uint8_t *stencil_rows,
                              uint32_t pixel_bytes)
{
    const uint32_t pattern = rows->canvas->pattern;
    const size_t last_columns = low_bits(rows->width_px % (int32_t)OBC_STRIP_WORD_BITS);
    const size_t *words = rows->flips;
    const size_t stride_bytes = rows->canvas->stride_bytes;
    uint8_t *const corner = obc_canvas_address(rows->canvas, rows->left_px, rows->top_row);
    size_t offset = 0;
    for (int32_t row = rows->top_row; row < rows->end_row; row++, offset += stride_bytes) {
        const size_t *const end = words + rows->row_words;
        const size_t holes = obc_stencil_word((obc_stencil){stencil_rows, 1}, rows->left_px, row);
        uint8_t *at = corner + offset;
        for (size_t carry = 0;; at += (size_t)OBC_STRIP_WORD_BITS * pixel_bytes) {
            size_t inside = *words++ ^ carry;
            carry = 0 - (inside >> (OBC_STRIP_WORD_BITS - 1));
            inside &= words == end ? last_columns : SIZE_MAX;
            if (inside == SIZE_MAX)
                blend_repeating(at, holes, pattern, pixel_bytes);
            else if (inside & holes)
                blend_bits(at, inside & holes, pattern, pixel_bytes);
            if (words == end)
                break;
        }
    }
}

static void paint_through(const obc_strip *restrict rows, obc_stencil stencil)
{
    const obc_canvas *canvas = rows->canvas;
    const size_t *words = rows->flips;
    const int32_t end_px = rows->left_px + rows->width_px;
    for (int32_t row = rows->top_row; row < rows->end_row; row++) {
        size_t carry = 0;
        int32_t left_px = rows->left_px;
        for (const size_t *end = words + rows->row_words; words < end;
             words++, left_px += (int32_t)OBC_STRIP_WORD_BITS) {
            size_t bits = *words ^ carry;
            carry = 0 - (bits >> (OBC_STRIP_WORD_BITS - 1));
            if (bits != 0)
                bits &= low_bits(end_px - left_px) & obc_stencil_word(stencil, left_px, row);
            for (; bits != 0; bits &= bits - 1)
                obc_canvas_pixel(canvas, left_px + lowest_bit(bits), row);
        }
    }
}

/* Whole vectors need room in the mask, and so do the groups of four pixels that a stencil is
 * painted in. For a wide and simple polygon, spans are quicker than vectors. */
void obc_strip_fit(obc_strip *rows, uint32_t point_count, obc_stencil stencil)
{
    const obc_canvas *canvas = rows->canvas;
    int32_t group_px = stencil.rows && stencil.bit_px == 1 ? 4 : 1;
#ifdef OBC_VECTOR_BYTES
    enum { NARROW_BYTES = 64, BYTES_PER_POINT = 3 };
    if (!stencil.rows && (uint32_t)rows->width_px * canvas->pixel_bytes <=
                             NARROW_BYTES + BYTES_PER_POINT * point_count)
        group_px = OBC_VECTOR_BYTES;
#else
    (void)point_count;
#endif
    rows->is_grouped = group_px > 1 && canvas->pixel_bytes > 0 && obc_strip_widen(rows, group_px);
}

OBC_INLINE void paint_bytes(const obc_strip *rows, obc_stencil stencil, uint32_t pixel_bytes)
{
    if (stencil.rows)
        blend_through(rows, stencil.rows, pixel_bytes);
#ifdef OBC_VECTOR_BYTES
    else if (rows->is_grouped)
        paint_vectors(rows->canvas, rows, pixel_bytes);
#endif
    else
        paint_spans(rows, pixel_bytes);
}

void obc_strip_paint(const obc_strip *rows, obc_stencil stencil)
{
    if (stencil.rows && !rows->is_grouped)
        paint_through(rows, stencil);
    else if (rows->canvas->pixel_bytes == 1)
        paint_bytes(rows, stencil, 1);
    else if (rows->canvas->pixel_bytes == 2)
        paint_bytes(rows, stencil, 2);
    else
        paint_spans(rows, 0);
}
