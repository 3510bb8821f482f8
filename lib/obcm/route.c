#include "obcm/route.h"

#include "base/ground.h"
#include "base/memory.h"
#include "obcm/route_leaf.h"

static obcm_block load_link(const uint8_t *at)
{
    return (obcm_block){obc_load_u32(at), obc_load_u16(at + 4)};
}

typedef struct {
    obcm_block block;
    uint32_t entries_seen;
} open_block;

static bool is_wanted(const uint8_t *entry, const obc_route_query *query,
                      const obcr_reversal *reversal)
{
    int64_t from_cm = query->from_cm;
    int64_t to_cm = query->to_cm;
    if (reversal) {
        from_cm = (int64_t)reversal->length_cm - query->to_cm;
        to_cm = (int64_t)reversal->length_cm - query->from_cm;
    }
    return obc_load_u32(entry + 16) <= to_cm && obc_load_u32(entry + 20) >= from_cm &&
           obc_region_touches(&query->region, obcm_load_box(entry));
}

/* Reports a leaf, or finds an index's next child that the query wants. */
static obc_status step(obcr_file *file, open_block *here, const obc_route_query *query,
                       obcr_reversal *reversal, obcm_block *child)
{
    const uint8_t *bytes = NULL;
    const obc_status status = obcm_cache_get(&file->cache, here->block, OBCM_BLOCK_CHUNK, &bytes);
    if (status != OBC_OK)
        return status;
    if (here->block.size < OBCR_BLOCK_HEADER_BYTES)
        return OBC_ERR_STRUCTURE;
    if (bytes[OBCM_CHECKSUM_BYTES] != OBCR_BLOCK_INDEX)
        return obcr_visit_leaf(bytes, here->block.size, query, reversal);

    const uint32_t count = (here->block.size - OBCR_BLOCK_HEADER_BYTES) / OBCR_INDEX_ENTRY_BYTES;
    for (; child->size == 0 && here->entries_seen < count; here->entries_seen++) {
        const size_t index = reversal ? count - 1 - here->entries_seen : here->entries_seen;
        const uint8_t *entry = bytes + OBCR_BLOCK_HEADER_BYTES + index * OBCR_INDEX_ENTRY_BYTES;
        if (is_wanted(entry, query, reversal))
            *child = load_link(entry + 24);
    }
    return OBC_OK;
}

static void walk(obcr_file *file, obcm_block root, const obc_route_query *query, obc_faults *faults)
{
    open_block path[OBCR_MAX_TREE_DEPTH] = {{root, 0}};
    obcr_reversal reversal = {.length_cm = file->route.length_cm};
    /* This bounds the walk. It runs out only if damage makes the tree share blocks. */
    uint64_t unvisited_bytes = file->header.file_bytes;
    for (uint32_t depth = root.size > 0; depth > 0;) {
        obcm_block child = {0, 0};
        obc_faults_count(faults, step(file, &path[depth - 1], query,
                                      file->is_reversed ? &reversal : NULL, &child));
        if (child.size == 0) {
            depth--;
        } else if (depth == OBCR_MAX_TREE_DEPTH || child.size > unvisited_bytes) {
            faults->structural_failures++;
            return;
        } else {
            unvisited_bytes -= child.size;
            path[depth++] = (open_block){child, 0};
        }
    }
}

static void visit_route(void *source, const obc_route_query *query, obc_faults *faults)
{
    obcr_file *file = source;
    uint32_t level = 0;
    while (level + 1 < file->level_count && file->levels[level + 1].min_mpp <= query->mpp)
        level++;
    obcm_cache_start_walk(&file->cache);
    if (query->stretch)
        walk(file, file->levels[level].root, query, faults);
    if (query->waypoint)
        walk(file, file->waypoints, query, faults);
    if (query->height)
        walk(file, file->heights, query, faults);
    if (query->cue && !file->is_reversed)
        walk(file, file->cues, query, faults);
}

static bool parse_info(void *context, uint32_t index, const uint8_t *record)
{
    (void)index;
    obcr_file *file = context;
    file->route = (obc_route){.source = file,
                              .name = file->name,
                              .bounds = obcm_load_box(record),
                              .length_cm = obc_load_u32(record + 16)};
    file->waypoints = load_link(record + 20);
    file->heights = file->cues = (obcm_block){0, 0};
    file->is_reversed = false;
    file->ascent_m = 0;
    __builtin_memset(file->name, 0, sizeof file->name);
    return obc_is_on_earth(file->route.bounds);
}

static bool parse_guided_info(void *context, uint32_t index, const uint8_t *record)
{
    obcr_file *file = context;
    const bool is_possible = parse_info(file, index, record);
    file->route.ascent_m = obc_load_u32(record + OBCR_INFO_BYTES);
    file->heights = load_link(record + OBCR_INFO_BYTES + 4);
    file->cues = load_link(record + OBCR_INFO_BYTES + 4 + OBCR_LINK_BYTES);
    file->ascent_m = file->route.ascent_m;
    __builtin_memcpy(file->name, record + OBCR_NAME_AT, OBCR_MAX_NAME_BYTES);
    return is_possible;
}

static bool parse_level(void *context, uint32_t index, const uint8_t *record)
{
    obcr_file *file = context;
    file->levels[index] = (obcr_level){obc_load_f32(record), load_link(record + 4)};
    file->level_count = index + 1;
    return file->levels[index].root.size > 0;
}

obc_status obcr_open(obcr_file *file, obc_storage storage, void *cache_memory, uint32_t cache_bytes)
{
    static const obcm_table_layout plain_info = {OBCR_INFO_BYTES, 1, 1, parse_info};
    static const obcm_table_layout guided_info = {OBCR_GUIDED_INFO_BYTES, 1, 1, parse_guided_info};
    static const obcm_table_layout levels = {OBCR_LOD_BYTES, 1, OBCR_MAX_LODS, parse_level};
    if (!file)
        return OBC_ERR_ARGUMENT;
    file->header = (obcm_header){0};
    file->route = (obc_route){0};
    if (!storage.read || !cache_memory || cache_bytes < OBCR_MIN_CACHE_BYTES)
        return OBC_ERR_ARGUMENT;
    obcm_cache_init(&file->cache, storage, cache_memory, cache_bytes);

    obcm_section sections[OBCR_SECTION_COUNT];
    obc_status status = obcm_directory_read(&file->cache, OBCR_MAGIC, &file->header,
                                            OBCR_SECTION_TAGS, sections, OBCR_SECTION_COUNT);
    if (status != OBC_OK)
        return status;
    const obcm_section *info = &sections[OBCR_SECTION_INFO];
    const bool is_guided = info->size >= OBCM_TABLE_HEADER_BYTES + OBCR_GUIDED_INFO_BYTES;
    status = obcm_table_read(&file->cache, info, is_guided ? &guided_info : &plain_info, file);
    if (status == OBC_OK)
        status = obcm_table_read(&file->cache, &sections[OBCR_SECTION_LODS], &levels, file);
    if (status == OBC_OK)
        file->route.visit = visit_route;
    return status;
}

obcr_file *obcr_file_in(void *memory, size_t size_bytes)
{
    return obc_place_in(memory, size_bytes, OBCR_FILE_BYTES, sizeof(obcr_file));
}

const obc_route *obcr_route(const obcr_file *file)
{
    return file ? &file->route : NULL;
}

/* What goes up one way comes down the other, so the two ascents differ as the ends' heights do. */
obc_status obcr_set_reversed(obcr_file *file, bool is_reversed)
{
    if (!obc_route_is_open(obcr_route(file)))
        return OBC_ERR_ARGUMENT;
    int32_t start_cm = OBCM_NO_HEIGHT;
    int32_t end_cm = OBCM_NO_HEIGHT;
    file->is_reversed = is_reversed;
    file->route.ascent_m = file->ascent_m;
    obc_status status = is_reversed ? obc_route_height_at(&file->route, 0, &start_cm) : OBC_OK;
    if (start_cm != OBCM_NO_HEIGHT)
        status = obc_route_height_at(&file->route, file->route.length_cm, &end_cm);
    if (end_cm != OBCM_NO_HEIGHT)
        file->route.ascent_m = (uint32_t)obc_clamp64(
            (int64_t)file->ascent_m + (end_cm - start_cm) / 100, 0, UINT32_MAX);
    return status;
}

uint32_t obcr_id(const obcr_file *file)
{
    return obc_route_is_open(obcr_route(file)) ? file->header.checksum : 0;
}

obcm_counters obcr_take_counters(obcr_file *file)
{
    return file ? obcm_cache_take_counters(&file->cache) : (obcm_counters){0};
}

void obcr_clear_cache(obcr_file *file)
{
    if (obc_route_is_open(obcr_route(file)))
        obcm_cache_clear(&file->cache);
}
