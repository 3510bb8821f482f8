#include "chart/cells.h"

#include <math.h>

#include "base/checksum.h"
#include "base/ground.h"
#include "obcm/labels.h"

enum { MOST_BLOCK_BYTES = 1 << 28 };

/* No list has more entries than there are bytes left, so damage cannot ask for much memory. */
static uint32_t take_count(obc_cursor *in)
{
    const uint32_t count = obc_cursor_varint(in);
    in->overrun |= count > (size_t)(in->end - in->at);
    return in->overrun ? 0 : count;
}

static obc_cursor take_bytes(obc_cursor *in)
{
    const uint32_t size = take_count(in);
    in->at += size;
    return (obc_cursor){in->at - size, in->at, false};
}

static const char *take_text(obc_cursor *in)
{
    const obc_cursor text = take_bytes(in);
    in->overrun |= text.at == text.end || text.end[-1] != '\0' ||
                   !g_utf8_validate((const char *)text.at, -1, NULL);
    return in->overrun ? "" : (const char *)text.at;
}

static uint32_t take_index(obc_cursor *in, size_t count)
{
    const uint32_t index = obc_cursor_varint(in);
    in->overrun |= index >= count;
    return index;
}

static int32_t take_signed(obc_cursor *in)
{
    return obc_unzigzag(obc_cursor_varint(in));
}

static obc_point take_step(obc_cursor *in, obc_point from, obcm_grid grid)
{
    const int64_t x = from.x + take_signed(in) * (INT64_C(1) << grid.x_shift);
    const int64_t y = from.y + take_signed(in) * (INT64_C(1) << grid.y_shift);
    in->overrun |= llabs(x) > 2LL * OBC_TURN_UDEG || llabs(y) > OBC_HALF_TURN_UDEG;
    return in->overrun ? from : (obc_point){(int32_t)x, (int32_t)y};
}

static obc_box take_box(obc_cursor *in)
{
    const obc_point min = take_step(in, (obc_point){0, 0}, (obcm_grid){0, 0});
    return (obc_box){min, take_step(in, min, (obcm_grid){0, 0})};
}

static obc_chart_zone take_zone(obc_cursor *in)
{
    const uint8_t finest = (uint8_t)obc_cursor_varint(in);
    return (obc_chart_zone){finest, (uint8_t)obc_cursor_varint(in)};
}

static uint8_t *read_block(const obc_cell_set *set, obcm_section block, obc_status *status)
{
    const obcm_section whole = set->map->map.sections[OBCM_SECTION_CHART];
    *status = OBC_ERR_STRUCTURE;
    if (block.size > MOST_BLOCK_BYTES || block.offset + block.size > whole.size)
        return NULL;
    g_autofree uint8_t *bytes = g_malloc(block.size + 1);
    *status = obcm_cache_read(
        set->map->cache, (obcm_block){whole.offset + block.offset, (uint32_t)block.size}, bytes);
    if (*status == OBC_OK && obc_checksum(bytes, block.size, 0) != block.checksum)
        *status = OBC_ERR_STRUCTURE;
    return *status == OBC_OK ? g_steal_pointer(&bytes) : NULL;
}

static void parse_table(obc_cell_set *set, obc_cursor *in, uint64_t offset)
{
    for (size_t i = 0; i < OBC_CHART_GLYPHS; i++) {
        const obc_cursor bytes = take_bytes(in);
        obc_symbol symbol;
        if (obcm_parse_symbol(bytes.at, (uint32_t)(bytes.end - bytes.at), &symbol) &&
            symbol.kind == OBC_SYMBOL_GLYPH)
            set->glyphs[i] = symbol.glyph;
    }
    for (uint32_t left = take_count(in); left > 0 && !in->overrun; left--) {
        obc_cell cell = {.name = take_text(in), .block.offset = offset};
        cell.issue_date = take_text(in);
        cell.edition = obc_cursor_varint(in);
        cell.update = obc_cursor_varint(in);
        cell.scale = obc_cursor_varint(in);
        cell.box_udeg = take_box(in);
        cell.zone = take_zone(in);
        offset += cell.block.size = obc_cursor_varint(in);
        cell.block.checksum = obc_cursor_varint(in);
        vec_push(&set->cells, cell);
    }
}

bool obc_cells_open(obc_cell_set *set, obc_map_file *map, GError **error)
{
    *set = (obc_cell_set){.map = map};
    if (!obc_map_is_chart(map))
        return true;
    uint8_t head[OBC_CHART_HEAD_BYTES] = {0};
    obc_status status = obcm_cache_read(
        map->cache, (obcm_block){map->map.sections[OBCM_SECTION_CHART].offset, sizeof head}, head);
    const obcm_section table = {
        .offset = sizeof head, .size = obc_load_u32(head + 4), .checksum = obc_load_u32(head)};
    set->table = status == OBC_OK ? read_block(set, table, &status) : NULL;
    if (set->table) {
        obc_cursor in = {set->table, set->table + table.size, false};
        if (obc_cursor_varint(&in) != OBC_CHART_VERSION)
            return obc_fail(error, "%s: its chart needs a newer version of obc", map->path);
        parse_table(set, &in, table.offset + table.size);
        status = in.overrun ? OBC_ERR_STRUCTURE : OBC_OK;
    }
    return status == OBC_OK ||
           obc_fail(error, "%s: its chart is damaged or truncated; copy or build it again",
                    map->path);
}

void obc_cells_clear(obc_cell_set *set)
{
    for (size_t i = 0; i < set->cells.count; i++)
        obc_cell_unload(&set->cells.items[i]);
    vec_free(&set->cells);
    g_clear_pointer(&set->table, g_free);
}

static void parse_objects(obc_cell *cell, obc_cursor *in)
{
    VEC(const char *) texts = {0};
    for (uint32_t left = take_count(in); left > 0; left--)
        vec_push(&texts, take_text(in));
    for (uint32_t left = take_count(in); left > 0 && !in->overrun; left--) {
        const uint32_t class_index = take_index(in, texts.count);
        obc_chart_object object = {.class_name = in->overrun ? "" : texts.items[class_index]};
        object.kind = (obc_kind)take_index(in, OBC_POINT + 1);
        object.box_udeg = take_box(in);
        object.deepest_ground_cm = take_signed(in);
        object.attribute_count = take_count(in);
        for (uint32_t i = 0; i < object.attribute_count; i++) {
            const uint32_t key = take_index(in, 2 * texts.count);
            const uint32_t value = take_index(in, texts.count);
            if (!in->overrun)
                vec_push(&cell->attributes,
                         (obc_attribute){texts.items[key / 2], texts.items[value], key % 2});
        }
        vec_push(&cell->objects, object);
    }
    vec_free(&texts);
    for (size_t i = 0, first = 0; i < cell->objects.count && !in->overrun; i++) {
        obc_chart_object *object = &cell->objects.items[i];
        object->attributes = object->attribute_count > 0 ? cell->attributes.items + first : NULL;
        object->next_here = object;
        first += object->attribute_count;
    }
}

static void join_points(obc_cell *cell)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree int64_t *keys = g_new(int64_t, cell->objects.count + 1);
    for (size_t i = 0; i < cell->objects.count; i++) {
        obc_chart_object *object = &cell->objects.items[i];
        if (object->kind != OBC_POINT)
            continue;
        keys[i] = object->box_udeg.min.x * (INT64_C(1) << 29) + object->box_udeg.min.y;
        obc_chart_object *first = g_hash_table_lookup(firsts, &keys[i]);
        if (first) {
            object->next_here = first->next_here;
            first->next_here = object;
        } else {
            g_hash_table_insert(firsts, &keys[i], object);
        }
    }
}

static obc_chart_zone take_zone_index(const obc_cell *cell, obc_cursor *in)
{
    const uint32_t index = take_index(in, cell->zones.count);
    return in->overrun ? (obc_chart_zone){0, 0} : cell->zones.items[index];
}

static bool parse_cell(obc_cell *cell)
{
    obc_cursor in = {cell->bytes, cell->bytes + cell->block.size, false};
    obc_point at = {0, 0};
    for (uint32_t left = take_count(&in); left > 0; left--)
        vec_push(&cell->coverage, at = take_step(&in, at, (obcm_grid){0, 0}));
    for (uint32_t left = take_count(&in); left > 0; left--)
        vec_push(&cell->zones, take_zone(&in));
    parse_objects(cell, &in);
    for (uint32_t left = take_count(&in); left > 0 && !in.overrun; left--) {
        obc_anchor anchor = {.object = take_index(&in, cell->objects.count)};
        anchor.zone = take_zone_index(cell, &in);
        anchor.at_udeg = at = take_step(&in, at, (obcm_grid){0, 0});
        anchor.ground_cm = take_signed(&in);
        anchor.depth_cm = take_signed(&in);
        vec_push(&cell->anchors, anchor);
    }
    for (uint32_t left = take_index(&in, OBC_CHART_MAX_LEVELS + 1); left > 0 && !in.overrun;
         left--) {
        obc_chart_level level = {.finest = (uint8_t)obc_cursor_varint(&in)};
        level.grid.x_shift = (uint8_t)take_index(&in, OBCM_MAX_GRID_SHIFT + 1);
        level.grid.y_shift = (uint8_t)take_index(&in, OBCM_MAX_GRID_SHIFT + 1);
        level.bytes = take_bytes(&in);
        vec_push(&cell->levels, level);
    }
    if (in.overrun || cell->levels.count == 0)
        return false;
    join_points(cell);
    return true;
}

static void parse_level(const obc_cell *cell, obc_chart_level *level)
{
    obc_cursor *in = &level->bytes;
    obc_point at = {0, 0};
    while (in->at < in->end && !in->overrun) {
        const uint32_t code = take_index(in, 2 * cell->objects.count);
        obc_chart_piece piece = {obc_box_empty(), code / 2, (uint32_t)level->points.count,
                                 .is_fill = code % 2};
        piece.zone = take_zone_index(cell, in);
        piece.along_udeg = obc_cursor_varint(in);
        piece.point_count = take_count(in);
        in->overrun |= piece.point_count - 1 >= OBCM_MAX_POINTS;
        for (uint32_t i = 0; i < piece.point_count && !in->overrun; i++) {
            vec_push(&level->points, at = take_step(in, at, level->grid));
            vec_push(&level->marks, 0);
            piece.box_udeg = obc_box_add(piece.box_udeg, at);
        }
        for (uint32_t left = take_count(in); left > 0 && !in->overrun; left--) {
            const uint32_t mark = take_index(in, (size_t)4 * piece.point_count);
            if (!in->overrun)
                level->marks.items[piece.first_point + mark / 4] = mark % 4;
        }
        vec_push(&level->pieces, piece);
    }
}

const obc_chart_level *obc_cell_load(const obc_cell_set *set, obc_cell *cell, int32_t scale_code,
                                     obc_faults *faults)
{
    obc_status status = OBC_OK;
    if (!cell->bytes && (cell->bytes = read_block(set, cell->block, &status)) && !parse_cell(cell))
        status = OBC_ERR_STRUCTURE;
    obc_chart_level *level = cell->levels.items;
    if (status == OBC_OK) {
        while (level < &vec_last(&cell->levels) && level[1].finest <= scale_code)
            level++;
        parse_level(cell, level);
        status = level->bytes.overrun ? OBC_ERR_STRUCTURE : OBC_OK;
    }
    obc_faults_count(faults, status);
    return status == OBC_OK ? level : NULL;
}

void obc_cell_unload(obc_cell *cell)
{
    for (size_t i = 0; i < cell->levels.count; i++) {
        vec_free(&cell->levels.items[i].pieces);
        vec_free(&cell->levels.items[i].points);
        vec_free(&cell->levels.items[i].marks);
    }
    vec_free(&cell->levels);
    vec_free(&cell->zones);
    vec_free(&cell->anchors);
    vec_free(&cell->objects);
    vec_free(&cell->attributes);
    vec_free(&cell->coverage);
    g_clear_pointer(&cell->bytes, g_free);
}

const char *obc_attribute_text(const obc_chart_object *object, const char *key)
{
    for (uint32_t i = 0; i < object->attribute_count; i++) {
        if (g_str_equal(object->attributes[i].key, key))
            return object->attributes[i].value;
    }
    return NULL;
}

double obc_attribute_number(const obc_chart_object *object, const char *key)
{
    const char *text = obc_attribute_text(object, key);
    const double number = text ? g_ascii_strtod(text, NULL) : (double)NAN;
    return fabs(number) < 1e9 ? number : (double)NAN;
}

bool obc_attribute_has(const obc_chart_object *object, const char *key, const char *values)
{
    for (const char *own = obc_attribute_text(object, key); own; own = strchr(own, ',')) {
        own += *own == ',';
        for (const char *wanted = values; wanted; wanted = strchr(wanted, ',')) {
            wanted += *wanted == ',';
            if (g_ascii_strtoll(own, NULL, 10) == g_ascii_strtoll(wanted, NULL, 10))
                return true;
        }
    }
    return false;
}

bool obc_piece_holds(const obc_chart_level *level, const obc_chart_piece *piece, obc_point at_udeg)
{
    if (!piece->is_fill || !obc_box_holds(piece->box_udeg, at_udeg))
        return false;
    const obc_point *points = level->points.items + piece->first_point;
    bool is_inside = false;
    for (uint32_t i = 0, start = 0; i < piece->point_count; i++) {
        const bool ends_ring = i + 1 == piece->point_count ||
                               level->marks.items[piece->first_point + i] & OBC_MARK_RING_END;
        const obc_point a = points[i];
        const obc_point b = points[ends_ring ? start : i + 1];
        start = ends_ring ? i + 1 : start;
        if ((a.y > at_udeg.y) != (b.y > at_udeg.y))
            is_inside ^= at_udeg.x < a.x + ((double)b.x - a.x) * ((double)at_udeg.y - a.y) /
                                               ((double)b.y - a.y);
    }
    return is_inside;
}
