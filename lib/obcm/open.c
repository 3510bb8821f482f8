/* Opening a map. Each table passes through the cache's memory, which is still empty. */
#include "base/ground.h"
#include "base/memory.h"
#include "obcm/adapter.h"
#include "obcm/heights.h"
#include "obcm/tree.h"

static bool parse_info(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    (void)index;

    map->scene.bounds = obcm_load_box(record);
    map->mask_shift = record[16];
    map->theme_count = record[17];
    map->symbol_block_bytes = obc_load_u16(record + 18);
    return obc_is_on_earth(map->scene.bounds) && map->mask_shift < 31 && map->theme_count > 0 &&
           map->symbol_block_bytes >= OBCM_SYMBOLS_HEADER_BYTES;
}

static bool parse_level(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    const float max_mpp = obc_load_f32(record);
    obcm_level *level = &map->levels[index];
    level->grid = (obcm_grid){record[4], record[5]};
    map->lod_max_mpp[index] = max_mpp;
    map->scene.lod_count = index + 1;
    for (size_t i = 0; i < OBCM_TREE_COUNT; i++) {
        if (!obcm_tree_parse(map, record + 6 + i * OBCM_TREE_BYTES, &level->trees[i]))
            return false;
    }
    return (index == 0 || (obc_mpp_is_valid(max_mpp) && max_mpp < map->lod_max_mpp[index - 1])) &&
           level->grid.x_shift <= OBCM_MAX_GRID_SHIFT && level->grid.y_shift <= OBCM_MAX_GRID_SHIFT;
}

static bool parse_stop(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    map->stops[index] = (obc_width_stop){obc_load_f32(record), (int16_t)obc_load_u16(record + 4)};
    map->stop_count = index + 1;
    return obc_mpp_is_valid(map->stops[index].mpp);
}

static bool parse_style(void *context, uint32_t index, const uint8_t *record)
{
    obcm_map *map = context;
    const uint32_t first_stop = obc_load_u16(record + 5);
    const uint32_t flags = record[1];
    if (first_stop + record[3] + record[4] > map->stop_count)
        return false;
    obc_style *style = &map->styles[index];
    *style = (obc_style){
        .kind = (obc_kind)record[0],
        .is_dashed = flags & (OBCM_STYLE_DASHED | OBCM_STYLE_HAS_ARROWS),
        .has_color2 = flags & OBCM_STYLE_HAS_COLOR2,
        .has_bridge_color = flags & OBCM_STYLE_HAS_BRIDGE_COLOR,
        .has_arrows = flags & OBCM_STYLE_HAS_ARROWS,
        .has_shield = flags & OBCM_STYLE_HAS_SHIELD,
        .is_label_only = flags & OBCM_STYLE_IS_LABEL_ONLY,
        .marks_no_data = flags & OBCM_STYLE_MARKS_NO_DATA,
        .priority = record[2],
        .stop_count = record[3],
        .offset_stop_count = record[4],
        .stops = map->stops + first_stop,
        .z = (int16_t)obc_load_u16(record + 7),
        .weight_q8 = obc_load_u16(record + 9),
        .dash_on_px = record[11],
        .dash_off_px = record[12],
        .color2_max_mpp = obc_load_f32(record + 13),
        .label_px_q4 = obc_load_u16(record + 17),
        .icon = obc_load_u16(record + 19),
        .icon_px = record[21],
        .category = (record[22] < OBC_CATEGORY_COUNT ? record[22] : OBC_CATEGORY_STANDARD) & 31U,
        .pattern = (record[23] < OBC_PATTERN_COUNT ? record[23] : OBC_PATTERN_HATCH) & 31U,
    };
    map->scene.layer_count = index + 1;
    return record[0] <= OBC_POINT && style->priority >= 1 &&
           style->priority <= OBC_LOWEST_PRIORITY && style->label_px_q4 <= OBC_MAX_LABEL_PX * 16;
}

_Static_assert(OBCM_MIN_CACHE_BYTES >= OBCM_MAX_TABLE_BYTES, "any table fits the cache");

obc_status obcm_open(obcm_map *map, obc_storage storage, void *cache_memory, uint32_t cache_bytes)
{
    static const obcm_table_layout tables[] = {
        [OBCM_SECTION_INFO] = {OBCM_INFO_BYTES, 1, 1, parse_info},
        [OBCM_SECTION_LODS] = {OBCM_LOD_BYTES, 1, OBCM_MAX_LODS, parse_level},
        [OBCM_SECTION_STOPS] = {OBCM_WIDTH_STOP_BYTES, 0, OBCM_MAX_WIDTH_STOPS, parse_stop},
        [OBCM_SECTION_STYLES] = {OBCM_STYLE_BYTES, 0, OBCM_MAX_LAYERS, parse_style},
    };
    if (!map)
        return OBC_ERR_ARGUMENT;
    map->header = (obcm_header){0};
    map->stop_count = map->theme_count = 0;
    obc_scene_init(&map->scene);
    if (!storage.read || !cache_memory || cache_bytes < OBCM_MIN_CACHE_BYTES)
        return OBC_ERR_ARGUMENT;
    obcm_cache_init(&map->cache, storage, cache_memory, cache_bytes);

    obc_status status = obcm_directory_read(&map->cache, OBCM_MAGIC, &map->header,
                                            OBCM_SECTION_TAGS, map->sections, OBCM_SECTION_COUNT);
    for (size_t i = 0; status == OBC_OK && i < sizeof tables / sizeof *tables; i++)
        status = obcm_table_read(&map->cache, &map->sections[i], &tables[i], map);
    if (status == OBC_OK)
        status = obcm_heights_open(map);
    if (status == OBC_OK)
        status = obcm_use_theme(map, 0);
    if (status == OBC_OK)
        obcm_connect_scene(map);
    else
        map->theme_count = 0;
    return status;
}

obcm_map *obcm_map_in(void *memory, size_t size_bytes)
{
    return obc_place_in(memory, size_bytes, OBCM_MAP_BYTES, sizeof(obcm_map));
}

const obc_scene *obcm_scene(const obcm_map *map)
{
    return map ? &map->scene : NULL;
}

uint32_t obcm_id(const obcm_map *map)
{
    return obcm_is_open(map) ? map->header.checksum : 0;
}

obcm_counters obcm_take_counters(obcm_map *map)
{
    return map ? obcm_cache_take_counters(&map->cache) : (obcm_counters){0};
}

void obcm_clear_cache(obcm_map *map)
{
    if (!obcm_is_open(map))
        return;
    obcm_cache_clear(&map->cache);
    map->heights.block_level = OBCM_NO_BLOCK;
}

obc_status obcm_credit(obcm_map *map, char *text, uint32_t capacity_bytes)
{
    if (capacity_bytes == 0)
        return OBC_ERR_ARGUMENT;
    text[0] = '\0';
    if (!obcm_is_open(map))
        return OBC_ERR_ARGUMENT;
    const obcm_section *section = &map->sections[OBCM_SECTION_CREDIT];
    uint32_t size = section->size < capacity_bytes ? (uint32_t)section->size : capacity_bytes;
    const obc_status status =
        size < section->size
            ? obcm_cache_read(&map->cache, (obcm_block){section->offset, size}, text)
            : obcm_section_read(&map->cache, section, (uint8_t *)text, size);
    if (status != OBC_OK) {
        size = 0;
    } else if (size == capacity_bytes) {
        /* The text is cut before a character, not in the middle of one. */
        while (--size > 0 && ((uint8_t)text[size] & 0xC0U) == 0x80) {
        }
    }
    text[size] = '\0';
    return status;
}
