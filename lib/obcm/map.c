/* Opening a map. Each table passes through the cache's memory, which is still empty. */
#include "obcm/map.h"

#include "base/ground.h"
#include "obcm/adapter.h"

static bool parse_info(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    (void)index;

    map->scene.bounds = obcm_load_box(record);
    map->scene.background = obc_load_u16(record + 16);
    map->mask_shift = record[18];
    return obc_is_on_earth(map->scene.bounds) && map->mask_shift < 31;
}

static bool parse_level(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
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

static bool parse_stop(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    map->stops[index] = (obc_width_stop){obc_load_f32(record), obc_load_u16(record + 4)};
    map->stop_count = index + 1;
    return obc_mpp_is_valid(map->stops[index].mpp);
}

static bool parse_style(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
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

/* Colours that a newer writer added are passed over. */
static bool parse_ink(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    if (index < OBC_INK_COUNT)
        map->scene.inks.colors[index] = obc_load_u16(record);
    return true;
}

obc_status obcm_open(obcm_map *map, obcm_storage storage, void *cache_memory, uint32_t cache_bytes)
{
    static const obcm_table_layout tables[] = {
        [OBCM_SECTION_INFO] = {OBCM_INFO_BYTES, 1, 1, parse_info},
        [OBCM_SECTION_LODS] = {OBCM_LOD_BYTES, 1, OBCM_MAX_LODS, parse_level},
        [OBCM_SECTION_STOPS] = {OBCM_WIDTH_STOP_BYTES, 0, OBCM_MAX_WIDTH_STOPS, parse_stop},
        [OBCM_SECTION_STYLES] = {OBCM_STYLE_BYTES, 0, OBCM_MAX_LAYERS, parse_style},
        [OBCM_SECTION_INKS] = {sizeof(obc_rgb565), 0, UINT16_MAX, parse_ink},
    };
    map->header = (obcm_header){0};
    map->stop_count = 0;
    obc_scene_init(&map->scene);
    if (!storage.read || !cache_memory || cache_bytes < OBCM_MIN_CACHE_BYTES)
        return OBC_ERR_ARGUMENT;
    obcm_cache_init(&map->cache, storage, cache_memory, cache_bytes);

    obc_status status = obcm_directory_read(&map->cache, OBCM_MAGIC, &map->header,
                                            OBCM_SECTION_TAGS, map->sections, OBCM_SECTION_COUNT);
    for (size_t i = 0; status == OBC_OK && i < sizeof tables / sizeof *tables; i++)
        status = obcm_table_read(&map->cache, &map->sections[i], &tables[i], map);
    if (status == OBC_OK)
        obcm_connect_scene(map);
    return status;
}
