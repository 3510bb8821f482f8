#include "obcm/chunk.h"

#include "base/processor.h"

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
    const obcm_axis_code x = obcm_axis_code_of(size.x, feature->delta_bits);
    const obcm_axis_code y = obcm_axis_code_of(size.y, feature->delta_bits);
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

OBC_INLINE obc_status read_next(obcm_chunk *chunk, obcm_feature *feature)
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

#ifdef OBC_AVX2
/* This uses no vectors, but gains from the instructions for bits that came with them. */
OBC_AVX2 static obc_status read_next_avx2(obcm_chunk *chunk, obcm_feature *feature)
{
    return read_next(chunk, feature);
}
#endif

obc_status obcm_chunk_next(obcm_chunk *chunk, obcm_feature *feature)
{
#ifdef OBC_AVX2
    if (obc_has_avx2())
        return read_next_avx2(chunk, feature);
#endif
    return read_next(chunk, feature);
}

obc_status obcm_chunk_seek(obcm_chunk *chunk, uint32_t offset, obcm_feature *feature)
{
    chunk->next = offset;
    return read_head(chunk, feature);
}
