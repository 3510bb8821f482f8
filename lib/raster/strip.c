#include "raster/strip.h"

static int32_t lowest_bit(size_t word)
{
    return __builtin_ctzl(word);
}

static void paint_spans(const obc_canvas *restrict canvas, const obc_strip *restrict rows)
{
    const size_t *words = rows->flips;
    for (int32_t row = rows->top_row; row < rows->end_row; row++) {
        int32_t from_px = -1;
        int32_t word_px = rows->left_px;
        for (const size_t *end = words + rows->row_words; words < end;
             words++, word_px += (int32_t)OBC_STRIP_WORD_BITS) {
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

/* Returns a bit for each of a word's pixels, which is set where the stencil has a hole. */
static size_t holes_from(uint32_t holes, int32_t left_px, int32_t bit_px)
{
    if (bit_px == 1)
        return ((holes * 0x101U) >> left_px % 8 & 0xFFU) * (SIZE_MAX / 0xFF);
    size_t word = 0;
    for (int32_t i = 0; i < (int32_t)OBC_STRIP_WORD_BITS; i++)
        word |= (size_t)(holes >> (left_px + i) / bit_px % 8 & 1U) << i;
    return word;
}

/* Paints the pixels whose bits are set, four bytes at a time. */
OBC_INLINE void blend_bits(uint8_t *at, size_t bits, uint32_t pattern, uint32_t pixel_bytes)
{
    static const uint32_t bytes_by_bits[2][16] = {
        {0, 0xFF, 0xFF00, 0xFFFF, 0xFF0000, 0xFF00FF, 0xFFFF00, 0xFFFFFF, 0xFF000000, 0xFF0000FF,
         0xFF00FF00, 0xFF00FFFF, 0xFFFF0000, 0xFFFF00FF, 0xFFFFFF00, 0xFFFFFFFF},
        {0, 0xFFFF, 0xFFFF0000, 0xFFFFFFFF}};
    const uint32_t group_px = 4 / pixel_bytes;
    const uint32_t empty_groups = (uint32_t)lowest_bit(bits) / group_px;
    at += (size_t)empty_groups * 4;
    for (bits >>= empty_groups * group_px; bits != 0; bits >>= group_px, at += 4) {
        uint32_t word = 0;
        __builtin_memcpy(&word, at, sizeof word);
        word ^= (word ^ pattern) & bytes_by_bits[pixel_bytes - 1][bits & ((1U << group_px) - 1)];
        __builtin_memcpy(at, &word, sizeof word);
    }
}

static void paint_bits(const obc_canvas *canvas, int32_t left_px, int32_t row, size_t bits)
{
    /* Only groups that lie wholly inside the mask may be read and written back. */
    const size_t grouped =
        canvas->pixel_bytes == 0 ? 0 : bits & low_bits((canvas->right_px - left_px) & ~3);
    if (grouped != 0 && canvas->pixel_bytes == 1)
        blend_bits(obc_canvas_address(canvas, left_px, row), grouped, canvas->pattern, 1);
    else if (grouped != 0)
        blend_bits(obc_canvas_address(canvas, left_px, row), grouped, canvas->pattern, 2);
    for (bits ^= grouped; bits != 0; bits &= bits - 1)
        obc_canvas_pixel(canvas, left_px + lowest_bit(bits), row);
}

static void paint_through(const obc_strip *restrict rows, obc_stencil stencil)
{
    const size_t *words = rows->flips;
    const int32_t end_px = rows->left_px + rows->width_px;
    for (int32_t row = rows->top_row; row < rows->end_row; row++) {
        const uint32_t holes = stencil.rows[row / stencil.bit_px % 8];
        size_t carry = 0;
        int32_t left_px = rows->left_px;
        for (const size_t *end = words + rows->row_words; words < end;
             words++, left_px += (int32_t)OBC_STRIP_WORD_BITS) {
            const size_t inside = *words ^ carry;
            carry = 0 - (inside >> (OBC_STRIP_WORD_BITS - 1));
            if (inside != 0)
                paint_bits(rows->canvas, left_px, row,
                           inside & low_bits(end_px - left_px) &
                               holes_from(holes, left_px, stencil.bit_px));
        }
    }
}

/* Whole vectors need room in the mask. For a wide and simple polygon, spans are quicker. */
void obc_strip_fit(obc_strip *rows, uint32_t point_count)
{
#ifdef OBC_VECTOR_BYTES
    enum { NARROW_BYTES = 64, BYTES_PER_POINT = 3 };
    const obc_canvas *canvas = rows->canvas;
    const int32_t width_px = (rows->width_px + OBC_VECTOR_BYTES - 1) & -OBC_VECTOR_BYTES;
    rows->takes_vectors =
        canvas->pixel_bytes > 0 && width_px <= canvas->right_px - canvas->left_px &&
        (uint32_t)width_px * canvas->pixel_bytes <= NARROW_BYTES + BYTES_PER_POINT * point_count;
    if (rows->takes_vectors) {
        rows->left_px = obc_min(rows->left_px, canvas->right_px - width_px);
        rows->width_px = width_px;
    }
#else
    (void)point_count;
#endif
    rows->row_words = (uint32_t)rows->width_px / OBC_STRIP_WORD_BITS + 1;
}

void obc_strip_paint(const obc_strip *rows, obc_stencil stencil)
{
    if (stencil.rows)
        paint_through(rows, stencil);
#ifdef OBC_VECTOR_BYTES
    else if (rows->takes_vectors && rows->canvas->pixel_bytes == 1)
        paint_vectors(rows->canvas, rows, 1);
    else if (rows->takes_vectors)
        paint_vectors(rows->canvas, rows, 2);
#endif
    else
        paint_spans(rows->canvas, rows);
}
