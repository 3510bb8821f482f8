/* Opening a map. Each table passes through the cache's memory, which is still empty. */
#include "obcm/map.h"

#include "base/bytes.h"
#include "base/ground.h"
#include "obcm/adapter.h"

/* Returns false if the record is impossible. */
typedef bool (*record_parser)(obcm_map *map, uint32_t index, const uint8_t *record);

typedef struct {
    obcm_section_id section;
    uint32_t record_bytes;
    uint32_t least_count;
    uint32_t most_count;
    record_parser parse;
} table_layout;

static obc_status read_directory(obcm_map *map)
{
    const obc_status status = obcm_header_read(&map->cache, map->cache.memory, &map->header);
    if (status != OBC_OK)
        return status;

    __builtin_memset(map->sections, 0, sizeof map->sections);
    for (uint32_t i = 0; i < map->header.section_count; i++) {
        const obcm_section section = obcm_header_section(map->cache.memory, i);
        obcm_section_id id = OBCM_SECTION_INFO;
        while (id < OBCM_SECTION_COUNT && obcm_section_tag(id) != section.tag)
            id++;
        if (id < OBCM_SECTION_COUNT)
            map->sections[id] = section;
        else if (!(section.flags & OBCM_SECTION_SKIPPABLE))
            return OBC_ERR_VERSION;
    }
    return OBC_OK;
}

static bool parse_info(obcm_map *map, uint32_t index, const uint8_t *record)
{
    (void)index;
    const obc_box earth = {{-OBC_HALF_TURN_UDEG, -OBC_POLE_UDEG},
                           {3 * OBC_HALF_TURN_UDEG, OBC_POLE_UDEG}};
    map->scene.bounds = (obc_box){{obc_load_i32(record), obc_load_i32(record + 4)},
                                  {obc_load_i32(record + 8), obc_load_i32(record + 12)}};
    map->scene.background = obc_load_u16(record + 16);
    map->mask_shift = record[18];
    return obc_box_covers(earth, map->scene.bounds) && !obc_box_is_empty(map->scene.bounds) &&
           map->mask_shift < 31;
}

static bool parse_level(obcm_map *map, uint32_t index, const uint8_t *record)
{
    const float max_mpp = obc_load_f32(record);
    const obcm_level level = {{record[4], record[5]},
                              obc_load_u16(record + 6),
                              obc_load_u64(record + 8),
                              obc_load_u64(record + 16)};
    map->lod_max_mpp[index] = max_mpp;
    map->levels[index] = level;
    map->scene.lod_count = index + 1;

    const obcm_section *trees = &map->sections[OBCM_SECTION_TREES];
    const uint64_t trees_end = trees->offset + trees->size;
    return (index == 0 || (obc_mpp_is_valid(max_mpp) && max_mpp < map->lod_max_mpp[index - 1])) &&
           level.grid.x_shift <= OBCM_MAX_GRID_SHIFT && level.grid.y_shift <= OBCM_MAX_GRID_SHIFT &&
           level.offset >= trees->offset && level.offset <= trees_end &&
           level.size <= trees_end - level.offset && level.root_bytes <= level.size;
}

static bool parse_stop(obcm_map *map, uint32_t index, const uint8_t *record)
{
    map->stops[index] = (obc_width_stop){obc_load_f32(record), obc_load_u16(record + 4)};
    map->stop_count = index + 1;
    return obc_mpp_is_valid(map->stops[index].mpp);
}

static bool parse_style(obcm_map *map, uint32_t index, const uint8_t *record)
{
    const uint32_t first_stop = obc_load_u16(record + 4);
    if (record[0] > OBC_POINT || record[2] < 1 || record[2] > OBC_LOWEST_PRIORITY ||
        first_stop + record[3] > map->stop_count)
        return false;
    map->styles[index] = (obc_style){
        .kind = (obc_kind)record[0],
        .dashed = record[1] & OBCM_STYLE_DASHED,
        .has_color2 = record[1] & OBCM_STYLE_HAS_COLOR2,
        .priority = record[2],
        .stop_count = record[3],
        .stops = map->stops + first_stop,
        .color = obc_load_u16(record + 6),
        .color2 = obc_load_u16(record + 8),
        .z = (int16_t)obc_load_u16(record + 10),
        .weight_q8 = obc_load_u16(record + 12),
        .dash_on_px = record[14],
        .dash_off_px = record[15],
        .color2_max_mpp = obc_load_f32(record + 16),
    };
    map->scene.layer_count = index + 1;
    return true;
}

static obc_status read_table(obcm_map *map, const table_layout *layout)
{
    const obcm_section *section = &map->sections[layout->section];
    uint8_t *bytes = map->cache.memory;
    if (section->size < OBCM_TABLE_HEADER_BYTES)
        return OBC_ERR_STRUCTURE;
    const obc_status status = obcm_section_read(&map->cache, section, bytes, OBCM_MAX_TABLE_BYTES);
    if (status != OBC_OK)
        return status;

    const uint32_t count = obc_load_u16(bytes);
    const uint32_t record_bytes = obc_load_u16(bytes + 2);
    if (count > layout->most_count)
        return OBC_ERR_CAPACITY;
    if (count < layout->least_count || record_bytes < layout->record_bytes ||
        OBCM_TABLE_HEADER_BYTES + count * record_bytes != section->size)
        return OBC_ERR_STRUCTURE;
    for (uint32_t i = 0; i < count; i++) {
        if (!layout->parse(map, i, bytes + OBCM_TABLE_HEADER_BYTES + (size_t)i * record_bytes))
            return OBC_ERR_STRUCTURE;
    }
    return OBC_OK;
}

obc_status obcm_open(obcm_map *map, obcm_storage storage, void *cache_memory, uint32_t cache_bytes)
{
    static const table_layout tables[] = {
        {OBCM_SECTION_INFO, OBCM_INFO_BYTES, 1, 1, parse_info},
        {OBCM_SECTION_LODS, OBCM_LOD_BYTES, 1, OBCM_MAX_LODS, parse_level},
        {OBCM_SECTION_STOPS, OBCM_WIDTH_STOP_BYTES, 0, OBCM_MAX_WIDTH_STOPS, parse_stop},
        {OBCM_SECTION_STYLES, OBCM_STYLE_BYTES, 0, OBCM_MAX_LAYERS, parse_style},
    };
    map->header = (obcm_header){0};
    map->stop_count = 0;
    obc_scene_init(&map->scene);
    if (!storage.read || !cache_memory || cache_bytes < OBCM_MIN_CACHE_BYTES)
        return OBC_ERR_ARGUMENT;
    obcm_cache_init(&map->cache, storage, cache_memory, cache_bytes);

    obc_status status = read_directory(map);
    for (size_t i = 0; status == OBC_OK && i < sizeof tables / sizeof *tables; i++)
        status = read_table(map, &tables[i]);
    if (status == OBC_OK)
        obcm_connect_scene(map);
    return status;
}
