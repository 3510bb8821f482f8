#include "obcm/heights.h"

#include "base/ground.h"
#include "obcm/tree.h"

/* One load holds `per_load` samples. */
OBC_INLINE void decode_row(int16_t *row, const int16_t *below, const uint8_t *bits, uint32_t bit,
                           uint32_t width, uint32_t per_load)
{
    const uint32_t mask = obc_low_bits(width);
    const uint32_t half = 1U << width >> 1;
    uint32_t rise = 0;
    uint32_t loaded = 0;
#pragma GCC unroll 27
    for (uint32_t x = 0; x < OBC_PATCH_SIDE; x++) {
        if (x % per_load == 0) {
            loaded = obc_load_bits(bits, bit);
            bit += per_load * width;
        }
        rise += (loaded & mask) - half;
        loaded >>= width;
        row[x] = (int16_t)((uint32_t)below[x] + rise);
    }
}

/* Each sample is stored as the change in its rise from the row below, which is small on any slope
 * that does not twist. Sums wrap at 16 bits, so a void needs no code of its own. */
obc_status obcm_heights_decode(const obcm_chunk *chunk, const obcm_feature *feature,
                               obc_height_block *block)
{
    obc_point index;
    uint8_t mark = 0;
    obc_cursor body;
    if (obcm_feature_decode(chunk, feature, &(obc_geometry){&index, &mark, 1, 0, 0}, &body) !=
            OBC_OK ||
        body.end - body.at < 2)
        return OBC_ERR_MALFORMED;
    const uint8_t *const bits = body.at;
    const uint32_t bit_count = (uint32_t)(body.end - body.at) * 8;
    for (uint32_t x = 0; x < OBC_PATCH_SIDE; x++)
        block->heights_m[0][x] = (int16_t)obc_load_u16(body.at);
    for (uint32_t y = 0, bit = 16; y < OBC_PATCH_SIDE; y++) {
        const uint32_t width = obc_load_bits(bits, bit) & obc_low_bits(OBCM_WIDTH_BITS);
        bit += OBCM_WIDTH_BITS;
        if (width > 16 || bit + width * OBC_PATCH_SIDE > bit_count)
            return OBC_ERR_MALFORMED;
        const int16_t *below = block->heights_m[y - (y > 0)];
        if (width <= 8)
            decode_row(block->heights_m[y], below, bits, bit, width, 3);
        else
            decode_row(block->heights_m[y], below, bits, bit, width, 1);
        bit += width * OBC_PATCH_SIDE;
    }
    obc_height_block_measure(block);
    return OBC_OK;
}

static bool find_block(obcm_map *map, uint32_t level, obc_point index, obc_faults *faults)
{
    const obc_region region = obc_region_from_box((obc_box){index, index});
    obcm_walk walk;
    obcm_walk_start_tree(&walk, &map->cache, &map->heights.trees[level], (obcm_grid){0, 0},
                         &region);
    for (obcm_leaf leaf; obcm_walk_next(&walk, &leaf, faults);) {
        obcm_chunk chunk;
        obc_status status = obcm_chunk_open(&chunk, &map->cache, (obcm_grid){0, 0}, leaf.block);
        for (obcm_feature feature; status == OBC_OK && obcm_chunk_has_more(&chunk);) {
            status = obcm_chunk_next(&chunk, &feature);
            if (status != OBC_OK || !obc_point_equal(feature.box_udeg.min, index))
                continue;
            status = obcm_heights_decode(&chunk, &feature, &map->heights.block);
            if (status == OBC_OK)
                return true;
        }
        obc_faults_count(faults, status);
    }
    return false;
}

/* The last block is kept, since a close view or a profile asks for the same one again and again. */
static const obc_height_block *load_block(void *source, uint32_t level, obc_point index,
                                          obc_faults *faults)
{
    obcm_map *map = source;
    obcm_heights *heights = &map->heights;
    if (heights->block_level != level || !obc_point_equal(heights->block_index, index)) {
        heights->block_level = OBCM_NO_BLOCK;
        if (level >= heights->terrain.level_count || !find_block(map, level, index, faults))
            return NULL;
        heights->block_level = level;
        heights->block_index = index;
    }
    return &heights->block;
}

typedef struct {
    uint64_t block_offset; /* in the section */
    uint32_t at;
    uint32_t type;
    uint32_t layer;
    obc_cursor body;
} record_reader;

/* The reader starts as all zero. Returns false at the end, and after damage. */
static bool next_record(obcm_map *map, record_reader *reader, obc_faults *faults)
{
    const obcm_section *section = &map->sections[OBCM_SECTION_HEIGHT_LAYERS];
    for (; reader->block_offset < section->size;
         reader->block_offset += OBCM_SECTOR_BYTES, reader->at = 0) {
        const uint8_t *bytes = NULL;
        obc_status status = obcm_cache_get(
            &map->cache, (obcm_block){section->offset + reader->block_offset, OBCM_SECTOR_BYTES},
            OBCM_BLOCK_INDEX, &bytes);
        const uint32_t start = reader->at > 0 ? reader->at : OBCM_CHECKSUM_BYTES;
        if (status == OBC_OK &&
            (start + OBCM_RECORD_HEADER_BYTES > OBCM_SECTOR_BYTES || bytes[start] == 0))
            continue;
        if (status == OBC_OK) {
            reader->type = bytes[start];
            reader->layer = bytes[start + 1];
            reader->at = start + OBCM_RECORD_HEADER_BYTES + obc_load_u16(bytes + start + 2);
            if (reader->at > OBCM_SECTOR_BYTES || reader->layer >= map->scene.layer_count)
                status = OBC_ERR_MALFORMED;
            else
                reader->body = (obc_cursor){bytes + start + OBCM_RECORD_HEADER_BYTES,
                                            bytes + reader->at, false};
        }
        obc_faults_count(faults, status);
        return status == OBC_OK;
    }
    return false;
}

/* The layers come first, so the search ends at the first text. */
static bool load_layer(void *source, uint32_t lod, uint32_t number, obc_terrain_layer *layer,
                       obc_faults *faults)
{
    for (record_reader reader = {0};
         next_record(source, &reader, faults) && reader.type == OBCM_RECORD_LAYER;) {
        const uint8_t *at = reader.body.at;
        const size_t size = (size_t)(reader.body.end - at);
        if (size < OBCM_HEIGHT_LAYER_BYTES ||
            at[6] + size - OBCM_HEIGHT_LAYER_BYTES > sizeof layer->contours) {
            faults->malformed_features++;
            return false;
        }
        if (lod >= OBCM_MAX_LODS || !(obc_load_u16(at) >> lod & 1U) || number-- > 0)
            continue;
        *layer =
            (obc_terrain_layer){(uint16_t)reader.layer, obc_load_u16(at + 2), at[4], at[5], {0}};
        __builtin_memcpy(layer->contours + at[6], at + OBCM_HEIGHT_LAYER_BYTES,
                         size - OBCM_HEIGHT_LAYER_BYTES);
        return true;
    }
    return false;
}

bool obcm_contour_lettering(obcm_map *map, uint32_t layer, int32_t number, obc_cursor *lettering,
                            obc_faults *faults)
{
    for (record_reader reader = {0}; next_record(map, &reader, faults);) {
        *lettering = reader.body;
        if (reader.type == OBCM_RECORD_TEXT && reader.layer == layer &&
            obc_cursor_varint(lettering) == (uint32_t)number)
            return true;
    }
    return false;
}

static bool parse_height_level(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    obc_terrain *terrain = &map->heights.terrain;
    const obc_point step = {obc_load_i32(record), obc_load_i32(record + 4)};
    if (index == 0)
        terrain->step_arcsec = step;
    terrain->level_count = index + 1;
    const obc_point finest = terrain->step_arcsec;
    return obc_box_holds(
               (obc_box){{1, 1}, {OBC_MAX_HEIGHT_STEP_ARCSEC, OBC_MAX_HEIGHT_STEP_ARCSEC}},
               finest) &&
           obc_point_equal(step, (obc_point){finest.x << index, finest.y << index}) &&
           obcm_tree_parse(map, record + 8, &map->heights.trees[index]);
}

obc_status obcm_heights_open(obcm_map *map)
{
    static const obcm_table_layout layout = {OBCM_HEIGHT_LEVEL_BYTES, 1, OBC_MAX_HEIGHT_LEVELS,
                                             parse_height_level};
    const obcm_section *section = &map->sections[OBCM_SECTION_HEIGHTS];
    map->heights.terrain = (obc_terrain){.source = map, .block = load_block, .layer = load_layer};
    map->heights.block_level = OBCM_NO_BLOCK;
    if (section->size == 0)
        return OBC_OK;
    const obc_status status = obcm_table_read(&map->cache, section, &layout, map);
    map->scene.terrain = status == OBC_OK ? &map->heights.terrain : NULL;
    return status;
}

/* Returns how far into its block a position lies, in 256ths of a cell. */
static int32_t cells_q8(int32_t udeg, int32_t from_udeg, int32_t to_udeg)
{
    const int32_t width = to_udeg - from_udeg;
    return obc_clamp(((udeg - from_udeg) * OBC_PATCH_CELLS * 256 + width / 2) / width, 0,
                     OBC_PATCH_CELLS * 256);
}

obc_status obcm_height_at(obcm_map *map, obc_point position_udeg, int32_t *height_cm)
{
    *height_cm = OBCM_NO_HEIGHT;
    if (!obcm_is_open(map))
        return OBC_ERR_ARGUMENT;
    if (position_udeg.x < map->scene.bounds.min.x)
        position_udeg.x += OBC_TURN_UDEG;
    if (!map->scene.terrain || !obc_box_holds(map->scene.bounds, position_udeg))
        return OBC_OK;
    const obc_height_grid grid = {.step_arcsec = map->heights.terrain.step_arcsec};
    const obc_point index = obc_patches_in(&grid, (obc_box){position_udeg, position_udeg}).min;
    obc_faults faults = {0};
    const obc_height_block *block = load_block(map, 0, index, &faults);
    if (!block)
        return obc_faults_status(&faults);

    const obc_box box = obc_patch_box_udeg(&grid, index);
    const obc_point at = {cells_q8(position_udeg.x, box.min.x, box.max.x),
                          cells_q8(position_udeg.y, box.min.y, box.max.y)};
    int32_t sum = 0;
    int32_t weights = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t height_m =
            block->heights_m[at.y / 256 + 1 + corner / 2][at.x / 256 + 1 + corner % 2];
        const int32_t weight = (corner % 2 ? at.x % 256 : 256 - at.x % 256) *
                               (corner / 2 ? at.y % 256 : 256 - at.y % 256);
        sum += height_m == OBC_VOID_M ? 0 : height_m * weight;
        weights += height_m == OBC_VOID_M ? 0 : weight;
    }
    /* A position that is mostly in a void has no height. */
    if (weights >= 256 * 256 / 2)
        *height_cm = (int32_t)((int64_t)sum * 100 / weights);
    return OBC_OK;
}
