#include "obcm/labels.h"

#include "obcm/chunk.h"
#include "obcm/tree.h"

static int16_t read_shift(obc_cursor *body)
{
    return (int16_t)obc_clamp(obc_unzigzag(obc_cursor_varint(body)), INT16_MIN, INT16_MAX);
}

bool obcm_read_lettering(obc_cursor *body, obc_label *label)
{
    label->text_id = label->glyph_count = 0;
    label->half_width = label->half_height = 0;
    if (body->at == body->end)
        return true;
    label->text_id = obc_cursor_varint(body);
    const uint32_t half_width = obc_cursor_varint(body);
    const uint32_t half_height = obc_cursor_varint(body);
    label->half_width = (uint16_t)half_width;
    label->half_height = (uint16_t)half_height;
    while (body->at < body->end && label->glyph_count < OBC_MAX_LABEL_GLYPHS) {
        const uint32_t code = obc_cursor_varint(body);
        obc_glyph_step *step = &label->glyphs[label->glyph_count++];
        *step = (obc_glyph_step){code >> 1, 0, 0};
        if (code & 1U) {
            const int16_t sideways = read_shift(body);
            step->shift_x = (int16_t)(sideways >> 1);
            step->shift_y = (int16_t)(sideways & 1 ? read_shift(body) : 0);
        }
    }
    return !body->overrun && body->at == body->end &&
           (half_width | half_height) < OBC_MAX_LABEL_EMS * OBC_EM / 2;
}

/* Returns whether there is a label to report. */
static bool read_label(const obcm_chunk *chunk, const obcm_feature *feature,
                       const obc_label_query *query, obc_faults *faults)
{
    obc_label *label = query->scratch;
    uint8_t marks[OBC_MAX_LABEL_POINTS];
    obc_geometry geometry = {label->points, marks, OBC_MAX_LABEL_POINTS, 0, 0};
    obc_cursor rest;
    if (obcm_feature_decode(chunk, feature, &geometry, &rest) == OBC_OK && rest.at != rest.end) {
        label->point_count = geometry.count;
        label->layer = chunk->layer;
        label->is_pinned = false;
        label->setting = NULL;
        label->coarsest = *rest.at++;
        if (label->coarsest < query->scale_code)
            return false;
        if (obcm_read_lettering(&rest, label))
            return true;
    }
    faults->malformed_features++;
    return false;
}

static void visit_chunk(obcm_map *map, obcm_block block, const obc_label_query *query,
                        obc_faults *faults)
{
    obcm_chunk chunk;
    obc_status status = obcm_chunk_open(&chunk, &map->cache, map->levels[query->lod].grid, block);
    map->cache.counters.chunks_visited += status == OBC_OK;
    while (status == OBC_OK && obcm_chunk_has_more(&chunk)) {
        obcm_feature feature;
        if (obcm_chunk_next(&chunk, &feature) != OBC_OK || chunk.layer >= map->scene.layer_count) {
            faults->malformed_features++;
        } else if (obc_region_touches(&query->region, feature.box_udeg) &&
                   read_label(&chunk, &feature, query, faults)) {

            query->found(query->context, query->scratch);
            /* Reading the label's glyphs may have pushed this chunk out of the cache, or moved
             * it. */
            status = obcm_cache_get(&map->cache, block, OBCM_BLOCK_CHUNK, &chunk.bytes);
        }
    }
    obc_faults_count(faults, status);
}

void obcm_visit_labels(void *source, const obc_label_query *query, obc_faults *faults)
{
    obcm_map *map = source;
    if (query->lod >= map->scene.lod_count)
        return;
    obcm_walk walk;
    obcm_leaf leaf;
    obcm_walk_start(&walk, map, query->lod, OBCM_TREE_LABELS, &query->region);
    while (obcm_walk_next(&walk, &leaf, faults))
        visit_chunk(map, leaf.block, query, faults);
}

bool obcm_parse_symbol(const uint8_t *bytes, uint32_t size, obc_symbol *symbol)
{
    if (size >= OBCM_ICON_HEADER_BYTES && bytes[0] == OBCM_SYMBOL_IS_ICON) {
        *symbol = (obc_symbol){OBC_SYMBOL_ICON,
                               .icon = {bytes + OBCM_ICON_HEADER_BYTES,
                                        size - OBCM_ICON_HEADER_BYTES, bytes[1], bytes[2]}};
        return bytes[1] <= OBC_MAX_ICON_PX && bytes[2] <= OBC_MAX_ICON_PX;
    }
    if (size < OBCM_GLYPH_HEADER_BYTES || bytes[0] > OBC_MAX_OUTLINE_SHIFT)
        return false;
    const int32_t step = 1 << bytes[0];
    const obc_point corner = {(int8_t)bytes[2] * step, (int8_t)bytes[3] * step};
    *symbol =
        (obc_symbol){OBC_SYMBOL_GLYPH,
                     .glyph = {bytes + OBCM_GLYPH_HEADER_BYTES,
                               (size - OBCM_GLYPH_HEADER_BYTES) / 2,
                               {corner, {corner.x + bytes[4] * step, corner.y + bytes[5] * step}},
                               bytes[0],
                               bytes[1] * step}};
    return true;
}

obc_status obcm_load_symbol(void *source, uint32_t id, obc_symbol *symbol)
{
    obcm_map *map = source;
    const obcm_section *section = &map->sections[OBCM_SECTION_SYMBOLS];
    const uint32_t block_bytes = map->symbol_block_bytes;
    const uint64_t start = (uint64_t)(id / OBCM_BLOCK_SYMBOLS) * block_bytes;
    if (start + block_bytes > section->size)
        return OBC_ERR_MALFORMED;
    const uint8_t *bytes = NULL;
    const obc_status status = obcm_cache_get(
        &map->cache, (obcm_block){section->offset + start, block_bytes}, OBCM_BLOCK_INDEX, &bytes);
    if (status != OBC_OK)
        return status;

    const uint8_t *end_at = bytes + OBCM_CHECKSUM_BYTES + (size_t)2 * (id % OBCM_BLOCK_SYMBOLS);
    const uint32_t from =
        id % OBCM_BLOCK_SYMBOLS > 0 ? obc_load_u16(end_at - 2) : OBCM_SYMBOLS_HEADER_BYTES;
    const uint32_t to = obc_load_u16(end_at);
    return from < to && to <= block_bytes && obcm_parse_symbol(bytes + from, to - from, symbol)
               ? OBC_OK
               : OBC_ERR_MALFORMED;
}
