/* The coverage mask: runs of cells that hold data, sorted by row and then by column. */
#include "base/bytes.h"
#include "base/ground.h"
#include "obcm/map.h"

static uint32_t cell_key(uint32_t row, uint32_t column)
{
    return row << 16 | column;
}

static obc_status search(obcm_map *map, uint32_t cell, bool *is_covered)
{
    const obcm_section *mask = &map->sections[OBCM_SECTION_MASK];
    if (mask->size > INT32_MAX)
        return OBC_ERR_STRUCTURE;
    const uint32_t mask_bytes = (uint32_t)mask->size;

    uint32_t low = 0;
    uint32_t high = (mask_bytes + OBCM_MASK_BLOCK_BYTES - 1) / OBCM_MASK_BLOCK_BYTES;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const uint32_t start = middle * OBCM_MASK_BLOCK_BYTES;
        const obcm_block block = {
            mask->offset + start,
            (uint32_t)obc_min((int32_t)(mask_bytes - start), OBCM_MASK_BLOCK_BYTES)};
        const uint8_t *bytes = NULL;
        const obc_status status = obcm_cache_get(&map->cache, block, OBCM_BLOCK_CHUNK, &bytes);
        if (status != OBC_OK)
            return status;

        uint32_t at = OBCM_CHECKSUM_BYTES;
        for (; at + OBCM_MASK_RUN_BYTES <= block.size; at += OBCM_MASK_RUN_BYTES) {
            const uint32_t row = obc_load_u16(bytes + at);
            if (cell < cell_key(row, obc_load_u16(bytes + at + 2)))
                break;
            *is_covered |= cell <= cell_key(row, obc_load_u16(bytes + at + 4));
        }
        if (at == OBCM_CHECKSUM_BYTES)
            high = middle;
        else
            low = middle + 1;
    }
    return OBC_OK;
}

obc_status obcm_covers(obcm_map *map, obc_point position_udeg, bool *is_covered)
{
    *is_covered = false;
    if (!obcm_is_open(map))
        return OBC_ERR_ARGUMENT;
    const obc_box bounds = map->scene.bounds;
    if (position_udeg.x < bounds.min.x)
        position_udeg.x += OBC_TURN_UDEG;
    if (!obc_box_holds(bounds, position_udeg))
        return OBC_OK;

    const uint32_t column = obc_separation(position_udeg.x, bounds.min.x) >> map->mask_shift;
    const uint32_t row = obc_separation(position_udeg.y, bounds.min.y) >> map->mask_shift;
    return search(map, cell_key(row, column), is_covered);
}
