#include "obcm/chunk.h"

obc_status obcm_chunk_open(obcm_chunk *chunk, obcm_cache *cache, obcm_grid grid, obcm_block block)
{
    const obc_status status = obcm_cache_get(cache, block, OBCM_BLOCK_CHUNK, &chunk->bytes);
    if (status != OBC_OK)
        return status;
    if (block.size < OBCM_CHUNK_HEADER_BYTES + OBCM_RUN_HEADER_BYTES)
        return OBC_ERR_STRUCTURE;

    const obc_point limit = {OBCM_MAX_COORDINATE_UDEG >> grid.x_shift,
                             OBCM_MAX_COORDINATE_UDEG >> grid.y_shift};
    const obc_point origin = {obc_load_i32(chunk->bytes + 4), obc_load_i32(chunk->bytes + 8)};
    if (obc_magnitude(origin.x) >= (uint32_t)limit.x ||
        obc_magnitude(origin.y) >= (uint32_t)limit.y || chunk->bytes[12] > OBCM_MAX_PLACE_BYTES)
        return OBC_ERR_STRUCTURE;
    chunk->next = OBCM_CHUNK_HEADER_BYTES;
    chunk->end = block.size - OBCM_RUN_HEADER_BYTES;
    chunk->grid = grid;
    chunk->origin_steps = origin;
    chunk->room_steps = (obc_point){limit.x - origin.x, limit.y - origin.y};
    chunk->place_bytes = chunk->bytes[12];
    chunk->left_in_run = 0;
    return OBC_OK;
}

static obc_status abandon(obcm_chunk *chunk)
{
    chunk->next = chunk->end;
    chunk->left_in_run = 0;
    return OBC_ERR_MALFORMED;
}

/* One axis of a feature's points. */
typedef struct {
    uint32_t first_bits;
    uint32_t delta_bits;
} axis_code;

static inline axis_code code_of(int32_t size_steps, uint32_t delta_bits)
{
    const uint32_t bits = (uint32_t)obc_bit_length((uint32_t)size_steps | 1U);
    return (axis_code){bits, bits < delta_bits ? bits : delta_bits};
}

static bool find_extras(obcm_chunk *chunk, obc_cursor *extras)
{
    *extras = (obc_cursor){chunk->bytes + chunk->next, chunk->bytes + chunk->end, false};
    const uint32_t size = obc_cursor_varint(extras);
    if (extras->overrun || size > (size_t)(extras->end - extras->at))
        return false;
    extras->end = extras->at + size;
    chunk->next = (uint32_t)(extras->end - chunk->bytes);
    return true;
}

OBC_INLINE obc_status read_head(obcm_chunk *restrict chunk, obcm_feature *restrict feature)
{
    const uint8_t *const bytes = chunk->bytes;
    const uint32_t head_at = chunk->next + chunk->place_bytes;
    if (head_at >= chunk->end)
        return abandon(chunk);
    const uint32_t head = obc_load_u32(bytes + head_at);
    const uint32_t more_points = head & obc_low_bits(OBCM_POINT_COUNT_BITS);
    const uint32_t widths = head >> (OBCM_POINT_COUNT_BITS + 1);
    const uint32_t side_bits = widths & obc_low_bits(OBCM_WIDTH_BITS);
    const uint32_t size_bit = head_at * 8 + OBCM_FEATURE_HEAD_BITS;
    feature->offset = chunk->next;
    feature->point_count = more_points + 1;
    feature->delta_bits = widths >> OBCM_WIDTH_BITS & obc_low_bits(OBCM_WIDTH_BITS);
    feature->first_point_bit = size_bit + 2 * side_bits;
    if (side_bits > OBCM_MAX_SIDE_BITS || feature->first_point_bit > chunk->end * 8)
        return abandon(chunk);

    const obc_point size = {
        (int32_t)(obc_load_bits(bytes, size_bit) & obc_low_bits(side_bits)),
        (int32_t)(obc_load_bits(bytes, size_bit + side_bits) & obc_low_bits(side_bits))};
    const uint32_t place_bits = 4 * chunk->place_bytes;
    const obc_point place = {
        (int32_t)(obc_load_u32(bytes + chunk->next) & obc_low_bits(place_bits)),
        (int32_t)(obc_load_bits(bytes + chunk->next, place_bits) & obc_low_bits(place_bits))};
    const axis_code x = code_of(size.x, feature->delta_bits);
    const axis_code y = code_of(size.y, feature->delta_bits);
    chunk->next = (feature->first_point_bit + x.first_bits + y.first_bits +
                   more_points * (x.delta_bits + y.delta_bits) + 7) /
                  8;
    feature->size_steps = size;
    feature->extras = (obc_cursor){NULL, NULL, false};
    if (chunk->next > chunk->end || place.x + size.x >= chunk->room_steps.x ||
        place.y + size.y >= chunk->room_steps.y ||
        (head >> OBCM_POINT_COUNT_BITS & 1U && !find_extras(chunk, &feature->extras)))
        return abandon(chunk);

    const obc_point step = {1 << chunk->grid.x_shift, 1 << chunk->grid.y_shift};
    const obc_point min = {chunk->origin_steps.x + place.x, chunk->origin_steps.y + place.y};
    feature->box_udeg = (obc_box){{min.x * step.x, min.y * step.y},
                                  {(min.x + size.x) * step.x, (min.y + size.y) * step.y}};
    return OBC_OK;
}

obc_status obcm_chunk_next(obcm_chunk *chunk, obcm_feature *feature)
{
    if (chunk->left_in_run == 0) {
        const uint8_t *run = chunk->bytes + chunk->next;
        chunk->layer = obc_load_u16(run);
        chunk->bridge_level = (int8_t)((run[2] & OBCM_RUN_BRIDGE_INDEX) + OBC_MIN_BRIDGE_LEVEL);
        const bool has_scale = run[2] & OBCM_RUN_HAS_SCALE;
        chunk->coarsest = has_scale ? run[4] : 0;
        chunk->left_in_run = run[3];
        chunk->next += OBCM_RUN_HEADER_BYTES + (uint32_t)has_scale;
    }
    chunk->left_in_run--;
    return read_head(chunk, feature);
}

obc_status obcm_chunk_seek(obcm_chunk *chunk, uint32_t offset, obcm_feature *feature)
{
    chunk->next = offset;
    return read_head(chunk, feature);
}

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
    for (uint32_t i = 0; i < geometry->count; i++) {
        if (body->at[i / 8] >> i % 8 & 1)
            geometry->marks[i] |= OBC_MARK_CUT;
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

OBC_INLINE axis_reader start_axis(uint32_t bits, axis_code code, int32_t size_steps, uint32_t shift)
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

/* `is_narrow` promises that one load holds both deltas. */
OBC_INLINE bool read_points(const obcm_chunk *restrict chunk, const obcm_feature *restrict feature,
                            obc_point *restrict points, bool is_narrow)
{
    const uint8_t *const bytes = chunk->bytes;
    const obc_point min = feature->box_udeg.min;
    const obc_point *const end = points + feature->point_count;
    const axis_code x_code = code_of(feature->size_steps.x, feature->delta_bits);
    const axis_code y_code = code_of(feature->size_steps.y, feature->delta_bits);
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
        const uint32_t bits = obc_load_bits(bytes, bit);
        step_axis(&x, bits);
        step_axis(&y, is_narrow ? bits >> x_code.delta_bits
                                : obc_load_bits(bytes, bit + x_code.delta_bits));
    }
    return false;
}

obc_status obcm_feature_decode(const obcm_chunk *chunk, const obcm_feature *feature,
                               obc_geometry *geometry, obc_cursor *rest)
{
    const uint32_t count = feature->point_count;
    if (count > geometry->capacity)
        return OBC_ERR_CAPACITY;
    geometry->count = count;
    geometry->along_udeg = 0;
    __builtin_memset(geometry->marks, 0, count);
    geometry->marks[count - 1] = OBC_MARK_RING_END;
    *rest = feature->extras;
    if (rest->at && !read_extras(rest, geometry))
        return OBC_ERR_MALFORMED;
    const bool is_sound = 2 * feature->delta_bits <= OBCM_MAX_SIDE_BITS
                              ? read_points(chunk, feature, geometry->points, true)
                              : read_points(chunk, feature, geometry->points, false);
    return is_sound ? OBC_OK : OBC_ERR_MALFORMED;
}
