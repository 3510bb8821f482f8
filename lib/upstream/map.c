#include "upstream/map.h"

#include "base/bytes.h"
#include "base/ground.h"

uint64_t upstream_offset(const upstream_map *map, const uint8_t *field)
{
    return (uint64_t)obc_load_u32(field) << map->scale;
}

uint64_t upstream_align(const upstream_map *map, uint64_t offset)
{
    return (offset + obc_low_bits(map->scale)) >> map->scale << map->scale;
}

bool upstream_holds(const upstream_map *map, uint64_t offset, uint64_t size)
{
    const uint64_t header_bytes =
        map->version >= UPSTREAM_THEMES_VERSION ? UPSTREAM_HEADER_BYTES : UPSTREAM_AT_SCALE;
    return offset >= header_bytes && offset + size <= map->cache.storage.size_bytes;
}

obc_status upstream_read(upstream_map *map, uint64_t offset, void *buffer, uint32_t size)
{
    return obcm_cache_read(&map->cache, (obcm_block){offset, size}, buffer);
}

uint64_t upstream_chunks_offset(const upstream_map *map, const upstream_tree *level)
{
    const uint64_t entries =
        map->version < UPSTREAM_TABLES_VERSION ? 0 : level->chunk_count + UINT64_C(1);
    return upstream_align(map, level->offset + 4 * (level->node_count + entries));
}

static obc_status read_header(upstream_map *map)
{
    const uint8_t *header = map->header;
    const uint64_t size = map->cache.storage.size_bytes;
    const obc_status status = upstream_read(
        map, 0, map->header, size < sizeof map->header ? (uint32_t)size : sizeof map->header);
    map->version = header[UPSTREAM_AT_VERSION];
    if (status != OBC_OK)
        return status;
    if (obc_load_u32(header) != OBCM_MAGIC)
        return OBC_ERR_NOT_A_MAP;
    if (map->version < UPSTREAM_OLDEST_VERSION || map->version > UPSTREAM_NEWEST_VERSION)
        return OBC_ERR_VERSION;

    map->scale = map->version >= UPSTREAM_UNITS_VERSION ? header[UPSTREAM_AT_SCALE] : 0;
    map->theme_count = map->version >= UPSTREAM_THEMES_VERSION ? 2 : 1;
    map->scene.lod_count = header[UPSTREAM_AT_LOD_COUNT];
    const uint8_t *box = header + UPSTREAM_AT_BOX;
    map->root_udeg = (obc_box){{obc_load_i32(box + 4), obc_load_i32(box)},
                               {obc_load_i32(box + 12), obc_load_i32(box + 8)}};
    /* Upstream pads the tree's root, which may then reach beyond the Earth. */
    map->scene.bounds = obc_box_intersection(map->root_udeg, map->scene.bounds);
    return map->scale <= UPSTREAM_MAX_SCALE && map->scene.lod_count - 1 < UPSTREAM_MAX_LODS &&
                   obc_is_on_earth(map->scene.bounds)
               ? OBC_OK
               : OBC_ERR_STRUCTURE;
}

static obc_status read_level(upstream_map *map, uint32_t lod)
{
    const uint64_t table = upstream_offset(map, map->header + UPSTREAM_AT_LODS);
    uint8_t record[UPSTREAM_LOD_BYTES];
    obc_status status = upstream_read(map, table + lod * sizeof record, record, sizeof record);
    if (status != OBC_OK)
        return status;
    const upstream_tree level = {upstream_offset(map, record + 4), obc_load_u32(record + 8),
                                 obc_load_u32(record + 14), obc_load_u16(record + 12)};
    map->levels[lod] = level;
    map->lod_max_mpp[lod] = obc_load_f32(record);

    const uint64_t index_bytes = upstream_chunks_offset(map, &level) - level.offset;
    uint64_t chunks_bytes = (uint64_t)level.chunk_count * level.chunk_bytes;
    if (map->version >= UPSTREAM_TABLES_VERSION && upstream_holds(map, level.offset, index_bytes)) {
        uint8_t end[4] = {0};
        status =
            upstream_read(map, level.offset + 4 * ((uint64_t)level.node_count + level.chunk_count),
                          end, sizeof end);
        chunks_bytes = upstream_offset(map, end);
    }
    map->level_bytes[lod] = index_bytes + chunks_bytes;
    map->is_cut_short |= !upstream_holds(map, level.offset, map->level_bytes[lod]);
    const bool is_sound = level.chunk_bytes <= UPSTREAM_MAX_CHUNK_BYTES &&
                          map->lod_max_mpp[lod] > 0.0F &&
                          (lod == 0 || map->lod_max_mpp[lod] < map->lod_max_mpp[lod - 1]);
    return status != OBC_OK || is_sound ? status : OBC_ERR_STRUCTURE;
}

/* A line with ticks is drawn plain. Terrain gets a category, so that a camera can hide it. */
static void set_style(upstream_map *map, size_t index, const uint8_t *record)
{
    const uint32_t flags =
        record[5] &
        (map->version == UPSTREAM_OLDEST_VERSION ? UPSTREAM_STYLE_EXACT_WIDTH - 1U : UINT8_MAX);
    obc_style *area = &map->styles[2 * index];
    obc_style_init(area, OBC_AREA, obc_load_u16(record + 2));
    area->z = (int16_t)((record[1] ^ 0x80) - 0x80);
    area->priority = (uint8_t)((flags & UPSTREAM_STYLE_PRIORITY) + 1);
    area->has_color2 = flags & UPSTREAM_STYLE_HAS_COLOR2;
    area->color2 = obc_load_u16(record + 6);
    if (flags & UPSTREAM_STYLE_TERRAIN)
        area->category = OBC_CATEGORY_OTHER;

    obc_style *line = area + 1;
    *line = *area;
    line->kind = OBC_LINE;
    line->is_dashed =
        (flags & (UPSTREAM_STYLE_DASHED | UPSTREAM_STYLE_TICKED)) == UPSTREAM_STYLE_DASHED;
    line->weight_q8 = (uint16_t)(record[4] << 8);
    map->widths[index] =
        (obc_width_stop){1.0F, (int16_t)(obc_min(record[4], OBC_MAX_LINE_PX) << 8)};
    line->stops = &map->widths[index];
    line->stop_count = (flags & UPSTREAM_STYLE_EXACT_WIDTH) != 0;
}

typedef struct {
    uint8_t count;
    uint8_t records[UINT8_MAX][UPSTREAM_STYLE_BYTES];
} style_table;

static obc_status read_styles(upstream_map *map, uint32_t theme, style_table *table)
{
    const uint64_t offset = upstream_offset(
        map, map->header + (theme > 0 ? UPSTREAM_AT_DARK_STYLES : UPSTREAM_AT_STYLES));
    obc_status status = upstream_holds(map, offset, 1)
                            ? upstream_read(map, offset, &table->count, 1)
                            : OBC_ERR_STRUCTURE;
    if (status == OBC_OK)
        status = upstream_read(map, offset + 1, table->records,
                               table->count * (uint32_t)UPSTREAM_STYLE_BYTES);

    bool is_seen[UINT8_MAX + 1] = {[0] = true, [UPSTREAM_FILLER] = true};
    for (uint32_t i = 0; status == OBC_OK && i < table->count; i++) {
        status = is_seen[table->records[i][0]] ? OBC_ERR_STRUCTURE : OBC_OK;
        is_seen[table->records[i][0]] = true;
    }
    return status;
}

/* The lowest style is the background. */
static void use_styles(upstream_map *map, uint32_t theme, const style_table *table)
{
    int32_t lowest = INT32_MAX;
    for (uint32_t i = 0; i < table->count; i++) {
        const uint8_t *record = table->records[i];
        const int32_t height = (record[1] ^ 0x80) << 8 | record[0];
        set_style(map, map->style_numbers[record[0]] - 1U, record);
        map->scene.background = height < lowest ? obc_load_u16(record + 2) : map->scene.background;
        lowest = obc_min(lowest, height);
    }
    map->scene.inks.colors[OBC_INK_RIDER] =
        obc_load_u16(map->header + (theme > 0 ? UPSTREAM_AT_DARK_MARKER : UPSTREAM_AT_MARKER));
    map->theme = (uint8_t)theme;
}

obc_status upstream_use_theme(upstream_map *map, uint32_t index)
{
    style_table table;
    const obc_status status =
        index < map->theme_count ? read_styles(map, index, &table) : OBC_ERR_ARGUMENT;
    if (status != OBC_OK)
        return status;
    uint32_t known = 0;
    while (known < table.count && map->style_numbers[table.records[known][0]] != 0)
        known++;
    if (known != table.count || 2 * known != map->scene.layer_count)
        return OBC_ERR_STRUCTURE;
    use_styles(map, index, &table);
    return OBC_OK;
}

obc_status upstream_read_tables(upstream_map *map, obc_storage storage)
{
    __builtin_memset(map, 0, sizeof *map);
    map->cache.storage = storage;
    obc_scene_init(&map->scene);
    style_table table;
    obc_status status = read_header(map);
    for (uint32_t lod = 0; status == OBC_OK && lod < map->scene.lod_count; lod++)
        status = read_level(map, lod);
    if (status == OBC_OK)
        status = read_styles(map, 0, &table);
    if (status != OBC_OK)
        return status;

    for (uint8_t i = 0; i < table.count; i++) {
        map->style_ids[i] = table.records[i][0];
        map->style_numbers[table.records[i][0]] = (uint8_t)(i + 1);
    }
    map->scene.layer_count = 2U * table.count;
    use_styles(map, 0, &table);
    return map->scene.layer_count <= OBC_MAX_LAYERS ? OBC_OK : OBC_ERR_CAPACITY;
}

bool upstream_read_within(upstream_map *map, uint64_t offset, void *buffer, uint32_t size)
{
    return upstream_holds(map, offset, size) && upstream_read(map, offset, buffer, size) == OBC_OK;
}
