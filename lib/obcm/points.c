/* Decodes a feature's points and their marks. */
#include "base/lanes.h"
#include "obcm/chunk.h"

/* Reads the list of the rings' sizes, which leaves out the last ring. */
static bool read_rings(obc_cursor *body, obc_geometry *geometry)
{
    uint32_t end = 0;
    for (uint32_t rings = obc_cursor_varint(body); rings > 0; rings--) {
        const uint32_t size = obc_cursor_varint(body);
        if (size == 0 || size >= geometry->count - end)
            return false;
        end += size;
        geometry->marks[end - 1] |= OBC_MARK_RING_END;
    }
    return true;
}

static bool read_cuts(obc_cursor *body, obc_geometry *geometry)
{
    const uint32_t size = (geometry->count + 7) / 8;
    if (size > (size_t)(body->end - body->at))
        return false;
    for (uint32_t byte = 0; byte < size; byte++) {
        for (uint32_t bits = body->at[byte]; bits != 0; bits &= bits - 1) {
            const uint32_t i = 8 * byte + (uint32_t)__builtin_ctz(bits);
            if (i < geometry->count)
                geometry->marks[i] |= OBC_MARK_CUT;
        }
    }
    body->at += size;
    return true;
}

static bool read_extras(obc_cursor *body, obc_geometry *geometry)
{
    const uint32_t extras = obc_cursor_varint(body);
    if (extras & OBCM_EXTRA_FIRST_IS_CUT)
        geometry->marks[0] |= OBC_MARK_CUT;
    if (extras & OBCM_EXTRA_LAST_IS_CUT)
        geometry->marks[geometry->count - 1] |= OBC_MARK_CUT;
    if (extras & OBCM_EXTRA_ALONG)
        geometry->along_udeg = obc_cursor_varint(body);
    return (!(extras & OBCM_EXTRA_RINGS) || read_rings(body, geometry)) &&
           (!(extras & OBCM_EXTRA_CUTS) || read_cuts(body, geometry)) && !body->overrun;
}

/* One axis of the points, in microdegrees from the box's corner. It wraps round at the box's own
 * number of bits, so no delta needs more than that. */
typedef struct {
    uint32_t at_udeg;
    uint32_t size_udeg;
    uint32_t step_udeg;
    uint32_t bias_udeg;
    uint32_t wrap_udeg;
    uint32_t delta_mask;
} axis_reader;

OBC_INLINE axis_reader start_axis(uint32_t bits, obcm_axis_code code, int32_t size_steps,
                                  uint32_t shift)
{
    const uint32_t wrap = obc_low_bits(code.first_bits);
    const uint32_t delta_mask = obc_low_bits(code.delta_bits);
    return (axis_reader){(bits & wrap) << shift,
                         (uint32_t)size_steps << shift,
                         1U << shift,
                         ~(delta_mask / 2) << shift,
                         wrap << shift,
                         delta_mask};
}

OBC_INLINE void step_axis(axis_reader *axis, uint32_t bits)
{
    axis->at_udeg =
        (axis->at_udeg + axis->bias_udeg + (bits & axis->delta_mask) * axis->step_udeg) &
        axis->wrap_udeg;
}

static bool read_axes(const obcm_chunk *restrict chunk, const obcm_feature *restrict feature,
                      obc_point *restrict points)
{
    const uint8_t *const bytes = chunk->bytes;
    const obc_point min = feature->box_udeg.min;
    const obc_point *const end = points + feature->point_count;
    const obcm_axis_code x_code = obcm_axis_code_of(feature->size_steps.x, feature->delta_bits);
    const obcm_axis_code y_code = obcm_axis_code_of(feature->size_steps.y, feature->delta_bits);
    uint32_t bit = feature->first_point_bit;
    axis_reader x =
        start_axis(obc_load_bits(bytes, bit), x_code, feature->size_steps.x, chunk->grid.x_shift);
    axis_reader y = start_axis(obc_load_bits(bytes, bit + x_code.first_bits), y_code,
                               feature->size_steps.y, chunk->grid.y_shift);
    for (bit += x_code.first_bits + y_code.first_bits;
         x.at_udeg <= x.size_udeg && y.at_udeg <= y.size_udeg;
         bit += x_code.delta_bits + y_code.delta_bits) {
        *points = (obc_point){min.x + (int32_t)x.at_udeg, min.y + (int32_t)y.at_udeg};
        if (++points == end)
            return true;
        step_axis(&x, obc_load_bits(bytes, bit));
        step_axis(&y, obc_load_bits(bytes, bit + x_code.delta_bits));
    }
    return false;
}

/* Nearly every box is so small that a word holds a point, in steps from the box's corner: x in its
 * low half and y in its high one. Two spare bits in each keep a sum from carrying into the other.
 */
enum { MOST_PACKED_BITS = 14 };
#define SPARE_BITS 0x80008000U

typedef struct {
    uint32_t at;
    uint32_t size;
    uint32_t wrap;
    uint32_t delta_masks;
    uint32_t bias;
    uint32_t bit; /* of the next deltas */
    uint32_t x_bits;
    uint32_t point_bits;
} packed_reader;

OBC_INLINE packed_reader start_packed(const obcm_chunk *chunk, const obcm_feature *feature)
{
    const obcm_axis_code x = obcm_axis_code_of(feature->size_steps.x, feature->delta_bits);
    const obcm_axis_code y = obcm_axis_code_of(feature->size_steps.y, feature->delta_bits);
    const uint32_t bit = feature->first_point_bit;
    const uint32_t wrap = obc_low_bits(y.first_bits) << 16 | obc_low_bits(x.first_bits);
    const uint32_t masks = obc_low_bits(y.delta_bits) << 16 | obc_low_bits(x.delta_bits);
    return (packed_reader){(obc_load_bits(chunk->bytes, bit + x.first_bits) << 16 |
                            (obc_load_bits(chunk->bytes, bit) & UINT16_MAX)) &
                               wrap,
                           (uint32_t)(feature->size_steps.y << 16 | feature->size_steps.x),
                           wrap,
                           masks,
                           ~(masks >> 1) & wrap,
                           bit + x.first_bits + y.first_bits,
                           x.delta_bits,
                           x.delta_bits + y.delta_bits};
}

static bool read_packed(const obcm_chunk *restrict chunk, const obcm_feature *restrict feature,
                        obc_point *restrict points)
{
    const uint8_t *const bytes = chunk->bytes;
    const obc_point min = feature->box_udeg.min;
    const obc_point step = {1 << chunk->grid.x_shift, 1 << chunk->grid.y_shift};
    const obc_point *const end = points + feature->point_count;
    for (packed_reader from = start_packed(chunk, feature);
         ((from.size - from.at) & SPARE_BITS) == 0; from.bit += from.point_bits) {
        *points = (obc_point){min.x + (int32_t)(from.at & UINT16_MAX) * step.x,
                              min.y + (int32_t)(from.at >> 16) * step.y};
        if (++points == end)
            return true;
        const uint32_t bits = obc_load_bits(bytes, from.bit);
        const uint32_t deltas =
            (bits >> from.x_bits << 16 | (bits & UINT16_MAX)) & from.delta_masks;
        from.at = (from.at + from.bias + deltas) & from.wrap;
    }
    return false;
}

#ifdef OBC_AVX2
/* The loads for eight points may reach this far past the first of them. */
enum { LOADED_BYTES = 32 };

/* Each lane gets the sum of itself and those before it, in each of its halves. */
OBC_LANE_INLINE __m256i running_sums(__m256i halves)
{
    halves = _mm256_add_epi16(halves, _mm256_slli_si256(halves, 4));
    halves = _mm256_add_epi16(halves, _mm256_slli_si256(halves, 8));
    return _mm256_add_epi16(
        halves, obc_low_halves(_mm256_setzero_si256(), _mm256_shuffle_epi32(halves, 0xFF)));
}

/* Does what obc_load_bits does, for eight fields that follow each other. */
OBC_LANE_INLINE obc_wrapping_lanes load_fields(const uint8_t *bytes, uint32_t first_bit,
                                               uint32_t field_bits)
{
    const uint32_t middle_bit = first_bit + 4 * field_bits;
    const __m256i halves = _mm256_loadu2_m128i((const void *)(bytes + middle_bit / 8),
                                               (const void *)(bytes + first_bit / 8));
    const obc_lanes offsets =
        obc_lanes_pick(obc_first_lanes(4), obc_lanes_of((int32_t)(first_bit % 8)),
                       obc_lanes_of((int32_t)(middle_bit % 8))) +
        (OBC_LANE_NUMBERS & 3) * (int32_t)field_bits;
    const obc_lanes order = (offsets >> 3) * 0x01010101 + 0x03020100;
    return (obc_wrapping_lanes)_mm256_shuffle_epi8(halves, (__m256i)order) >>
           (obc_wrapping_lanes)(offsets & 7);
}

/* `points` must have room for a whole number of vectors. */
OBC_AVX2 static bool read_packed_avx2(const obcm_chunk *restrict chunk,
                                      const obcm_feature *restrict feature,
                                      obc_point *restrict points)
{
    const packed_reader from = start_packed(chunk, feature);
    const obc_point min = feature->box_udeg.min;
    const obcm_grid grid = chunk->grid;
    __m256i start = _mm256_set1_epi32((int32_t)from.at);
    obc_lanes outside = {0};
    for (uint32_t first = 0; first < feature->point_count; first += OBC_LANES) {
        /* Eight fields take a whole number of bytes. */
        const obc_wrapping_lanes bits = load_fields(
            chunk->bytes + (size_t)first / OBC_LANES * from.point_bits, from.bit, from.point_bits);
        const __m256i deltas =
            (__m256i)(((bits >> from.x_bits << 16 | (bits & UINT16_MAX)) & from.delta_masks) +
                      from.bias);
        const __m256i sums = running_sums(deltas);
        const obc_wrapping_lanes at =
            (obc_wrapping_lanes)_mm256_add_epi16(sums, _mm256_sub_epi16(start, deltas)) & from.wrap;
        const __m256i totals = _mm256_shuffle_epi32(sums, 0xFF);
        start = _mm256_add_epi16(start, obc_high_halves(totals, totals));
        outside |= (obc_lanes)(from.size - at) & obc_first_lanes(feature->point_count - first);
        obc_points_store(
            points + first,
            (obc_point_lanes){(obc_lanes)((uint32_t)min.x + ((at & UINT16_MAX) << grid.x_shift)),
                              (obc_lanes)((uint32_t)min.y + (at >> 16 << grid.y_shift))});
    }
    return _mm256_testz_si256((__m256i)outside, _mm256_set1_epi32((int32_t)SPARE_BITS));
}
#endif

static bool read_points(const obcm_chunk *chunk, const obcm_feature *feature,
                        const obc_geometry *into)
{
    if (2 * feature->delta_bits > OBCM_MAX_SIDE_BITS ||
        (feature->size_steps.x | feature->size_steps.y) >> MOST_PACKED_BITS != 0)
        return read_axes(chunk, feature, into->points);
#ifdef OBC_AVX2
    if (obc_has_avx2() && into->count + OBC_LANES <= into->capacity &&
        chunk->next + LOADED_BYTES <= chunk->end)
        return read_packed_avx2(chunk, feature, into->points);
#endif
    return read_packed(chunk, feature, into->points);
}

/* Where there is room, this writes whole words. They are soon read as words, and a processor stalls
 * if it must put one together from smaller stores. */
static void mark_one_ring(const obc_geometry *geometry)
{
    uint8_t *const marks = geometry->marks;
    const uint32_t last = geometry->count - 1;
    if (last < 4 * sizeof(size_t) && geometry->capacity >= 4 * sizeof(size_t) &&
        __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        const size_t word = (size_t)OBC_MARK_RING_END << last % sizeof word * 8;
        __builtin_memset(marks, 0, 4 * sizeof word);
        __builtin_memcpy(marks + last / sizeof word * sizeof word, &word, sizeof word);
    } else {
        __builtin_memset(marks, 0, last);
        marks[last] = OBC_MARK_RING_END;
    }
}

obc_status obcm_feature_decode(const obcm_chunk *chunk, const obcm_feature *feature,
                               obc_geometry *geometry, obc_cursor *rest)
{
    const uint32_t count = feature->point_count;
    if (count > geometry->capacity)
        return OBC_ERR_CAPACITY;
    geometry->count = count;
    geometry->along_udeg = 0;
    mark_one_ring(geometry);
    *rest = feature->extras;
    if (feature->extras.at && !read_extras(rest, geometry))
        return OBC_ERR_MALFORMED;
    return read_points(chunk, feature, geometry) ? OBC_OK : OBC_ERR_MALFORMED;
}
