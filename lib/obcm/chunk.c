#include "obcm/chunk.h"

static bool fits_grid(int32_t steps, uint32_t shift)
{
    return obc_magnitude(steps) < (uint32_t)OBCM_MAX_COORDINATE_UDEG >> shift;
}

obc_status obcm_chunk_open(obcm_chunk *chunk, obcm_map *map, uint32_t lod, obcm_block block)
{
    const uint8_t *bytes = NULL;
    const obc_status status = obcm_cache_get(&map->cache, block, OBCM_BLOCK_CHUNK, &bytes);
    if (status != OBC_OK)
        return status;
    if (block.size < OBCM_CHUNK_HEADER_BYTES)
        return OBC_ERR_STRUCTURE;

    *chunk = (obcm_chunk){
        .bytes = bytes,
        .grid = map->levels[lod].grid,
        .origin_steps = {obc_load_i32(bytes + 4), obc_load_i32(bytes + 8)},
        .rest = {bytes + OBCM_CHUNK_HEADER_BYTES, bytes + block.size, false},
    };
    return fits_grid(chunk->origin_steps.x, chunk->grid.x_shift) &&
                   fits_grid(chunk->origin_steps.y, chunk->grid.y_shift)
               ? OBC_OK
               : OBC_ERR_STRUCTURE;
}

static obc_status abandon(obcm_chunk *chunk)
{
    chunk->rest.at = chunk->rest.end;
    chunk->left_in_run = 0;
    return OBC_ERR_MALFORMED;
}

static inline obc_status read_head(obcm_chunk *chunk, obcm_feature *feature)
{
    obc_cursor body = chunk->rest;
    feature->offset = (uint32_t)(body.at - chunk->bytes);
    const uint32_t size = obc_cursor_varint(&body);
    if (body.overrun || size > (size_t)(body.end - body.at))
        return abandon(chunk);
    body.end = chunk->rest.at = body.at + size;

    const uint32_t left = obc_cursor_varint(&body);
    const uint32_t bottom = obc_cursor_varint(&body);
    const uint32_t width = obc_cursor_varint(&body);
    const uint32_t height = obc_cursor_varint(&body);
    const uint32_t count_and_flag = obc_cursor_varint(&body);
    feature->point_count = count_and_flag >> 1;
    feature->has_extras = count_and_flag & 1U;
    feature->body = body;
    if (body.overrun || (left | bottom | width | height) >= OBCM_MAX_OFFSET_STEPS ||
        feature->point_count == 0 || feature->point_count > OBCM_MAX_POINTS)
        return OBC_ERR_MALFORMED;

    const obcm_grid grid = chunk->grid;
    const obc_point min = {chunk->origin_steps.x + (int32_t)left,
                           chunk->origin_steps.y + (int32_t)bottom};
    const obc_point max = {min.x + (int32_t)width, min.y + (int32_t)height};
    if (!fits_grid(max.x, grid.x_shift) || !fits_grid(max.y, grid.y_shift))
        return OBC_ERR_MALFORMED;
    feature->box_udeg = (obc_box){{min.x * (1 << grid.x_shift), min.y * (1 << grid.y_shift)},
                                  {max.x * (1 << grid.x_shift), max.y * (1 << grid.y_shift)}};
    return OBC_OK;
}

obc_status obcm_chunk_next(obcm_chunk *chunk, obcm_feature *feature)
{
    if (chunk->left_in_run == 0) {
        const uint8_t *run = chunk->rest.at;
        if (chunk->rest.end - run < OBCM_RUN_HEADER_BYTES || run[3] == 0)
            return abandon(chunk);
        chunk->layer = obc_load_u16(run);
        chunk->bridge_level = (int8_t)run[2];
        chunk->left_in_run = run[3];
        chunk->rest.at += OBCM_RUN_HEADER_BYTES;
    }
    chunk->left_in_run--;
    return read_head(chunk, feature);
}

obc_status obcm_chunk_seek(obcm_chunk *chunk, uint32_t offset, obcm_feature *feature)
{
    if (offset >= (size_t)(chunk->rest.end - chunk->bytes))
        return OBC_ERR_MALFORMED;
    chunk->rest.at = chunk->bytes + offset;
    return read_head(chunk, feature);
}

/* Lists the sizes of all rings but the last. */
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
    if (extras & OBCM_EXTRA_ALONG)
        geometry->along_udeg = obc_cursor_varint(body);
    return (!(extras & OBCM_EXTRA_RINGS) || read_rings(body, geometry)) &&
           (!(extras & OBCM_EXTRA_CUTS) || read_cuts(body, geometry));
}

obc_status obcm_feature_decode(obcm_feature *feature, obcm_grid grid, obc_geometry *geometry)
{
    const uint32_t count = feature->point_count;
    if (count > geometry->capacity)
        return OBC_ERR_CAPACITY;
    geometry->count = count;
    geometry->along_udeg = 0;
    __builtin_memset(geometry->marks, 0, count);
    geometry->marks[count - 1] = OBC_MARK_RING_END;

    obc_cursor body = feature->body;
    if (feature->has_extras && !read_extras(&body, geometry))
        return OBC_ERR_MALFORMED;

    /* Unsigned offsets from the box's corner catch a point on either side of it in one test. */
    const obc_box box = feature->box_udeg;
    const uint32_t width = obc_separation(box.min.x, box.max.x) >> grid.x_shift;
    const uint32_t height = obc_separation(box.min.y, box.max.y) >> grid.y_shift;
    obc_point *points = geometry->points;
    uint32_t x = obc_cursor_varint(&body);
    uint32_t y = obc_cursor_varint(&body);
    for (uint32_t i = 0;;) {
        if (x > width || y > height)
            return OBC_ERR_MALFORMED;
        points[i] = (obc_point){box.min.x + (int32_t)(x << grid.x_shift),
                                box.min.y + (int32_t)(y << grid.y_shift)};
        if (++i == count) {
            feature->body = body;
            return body.overrun ? OBC_ERR_MALFORMED : OBC_OK;
        }
        x += (uint32_t)obc_unzigzag(obc_cursor_varint(&body));
        y += (uint32_t)obc_unzigzag(obc_cursor_varint(&body));
    }
}
