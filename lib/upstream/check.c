#include "base/bytes.h"
#include "upstream/adapter.h"

enum { MOST_PROFILES = 8, REGION_COUNT = 3, MOST_MM_PER_UDEG = 111 };

static bool has_sound_regions(const upstream_map *map)
{
    for (size_t i = 0; i < REGION_COUNT; i++) {
        const uint64_t offset = upstream_offset(map, map->header + UPSTREAM_AT_REGIONS + 8 * i);
        const uint64_t size = upstream_offset(map, map->header + UPSTREAM_AT_REGIONS + 8 * i + 4);
        if ((offset == 0) != (size == 0) || (size > 0 && !upstream_holds(map, offset, size)))
            return false;
    }
    return true;
}

static bool has_sound_dark_styles(upstream_map *map)
{
    const uint64_t light = upstream_offset(map, map->header + UPSTREAM_AT_STYLES);
    const uint64_t dark = upstream_offset(map, map->header + UPSTREAM_AT_DARK_STYLES);
    const uint64_t size = 1 + (uint64_t)map->scene.layer_count / 2 * UPSTREAM_STYLE_BYTES;
    const uint32_t theme = map->theme;
    return (light + size <= dark || dark + size <= light) && upstream_use_theme(map, 1) == OBC_OK &&
           upstream_use_theme(map, theme) == OBC_OK;
}

static bool has_sound_navigation(upstream_map *map)
{
    const uint64_t size = map->cache.storage.size_bytes;
    uint8_t bytes[UPSTREAM_NAVIGATION_BYTES];
    return upstream_read_within(map, upstream_offset(map, map->header + UPSTREAM_AT_NAVIGATION),
                                bytes, sizeof bytes) &&
           upstream_offset(map, bytes) <= size && upstream_offset(map, bytes + 28) <= size &&
           upstream_holds(map, upstream_offset(map, bytes + 12),
                          (uint64_t)obc_load_u32(bytes + 16) * UPSTREAM_NAVIGATION_CHUNK_BYTES) &&
           obc_load_u16(bytes + 20) == UPSTREAM_NAVIGATION_CHUNK_BYTES &&
           bytes[26] - 1U < MOST_PROFILES &&
           (map->version < UPSTREAM_NEWEST_VERSION || bytes[27] <= MOST_MM_PER_UDEG) &&
           upstream_holds(map, upstream_offset(map, bytes + 22),
                          (uint64_t)bytes[26] * UPSTREAM_PROFILE_BYTES);
}

const char *upstream_find_fault(upstream_map *map)
{
    if (map->version < UPSTREAM_THEMES_VERSION)
        return NULL;
    if (!has_sound_regions(map))
        return "terrain, landmarks or peaks";
    if (!has_sound_dark_styles(map))
        return "dark styles";
    obc_faults faults = {0};
    upstream_visit_places(map, NULL, NULL, &faults);
    if (obc_faults_status(&faults) != OBC_OK)
        return "places";
    return has_sound_navigation(map) ? NULL : "routing tables";
}
