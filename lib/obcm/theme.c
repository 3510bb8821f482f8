/* All of a map's colours are in its themes. Using a theme copies its colours into the styles. */
#include "obcm/map.h"

static obc_status load_theme(obcm_map *map, uint32_t index, const uint8_t **bytes)
{
    if (index >= obcm_theme_count(map))
        return OBC_ERR_ARGUMENT;
    const obcm_section *section = &map->sections[OBCM_SECTION_THEMES];
    const uint32_t size =
        section->size > INT32_MAX ? 0 : (uint32_t)section->size / map->theme_count;
    if (size < OBCM_THEME_HEADER_BYTES)
        return OBC_ERR_STRUCTURE;
    const obc_status status =
        obcm_cache_get(&map->cache, (obcm_block){section->offset + (uint64_t)index * size, size},
                       OBCM_BLOCK_CHUNK, bytes);
    if (status != OBC_OK)
        return status;
    const uint8_t *counts = *bytes + OBCM_CHECKSUM_BYTES + OBCM_THEME_NAME_BYTES;
    return counts[1] >= OBC_STYLE_COLOR_COUNT &&
                   OBCM_THEME_HEADER_BYTES + 2 * (counts[0] + counts[1] * map->scene.layer_count) <=
                       size
               ? OBC_OK
               : OBC_ERR_STRUCTURE;
}

obc_status obcm_theme_name(obcm_map *map, uint32_t index, char name[OBCM_THEME_NAME_BYTES + 1])
{
    const uint8_t *bytes = NULL;
    const obc_status status = load_theme(map, index, &bytes);
    __builtin_memset(name, 0, OBCM_THEME_NAME_BYTES + 1);
    if (status == OBC_OK)
        __builtin_memcpy(name, bytes + OBCM_CHECKSUM_BYTES, OBCM_THEME_NAME_BYTES);
    return status;
}

/* Colours that a newer writer added are passed over. */
obc_status obcm_use_theme(obcm_map *map, uint32_t index)
{
    const uint8_t *at = NULL;
    const obc_status status = load_theme(map, index, &at);
    if (status != OBC_OK)
        return status;
    at += OBCM_CHECKSUM_BYTES + OBCM_THEME_NAME_BYTES;
    const uint32_t ink_count = at[0];
    const uint32_t layer_colors = at[1];
    map->scene.background = obc_load_u16(at + 2);
    at += 4;
    for (uint32_t ink = 0; ink < ink_count; ink++, at += 2) {
        if (ink < OBC_INK_COUNT)
            map->scene.inks.colors[ink] = obc_load_u16(at);
    }
    for (uint32_t layer = 0; layer < map->scene.layer_count;
         layer++, at += (size_t)2 * layer_colors) {
        for (size_t i = 0; i < OBC_STYLE_COLOR_COUNT; i++)
            map->styles[layer].colors[i] = obc_load_u16(at + 2 * i);
    }
    map->theme = (uint8_t)index;
    return OBC_OK;
}

uint32_t obcm_theme_count(const obcm_map *map)
{
    return map ? map->theme_count : 0;
}
