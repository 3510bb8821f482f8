#include "chart/section.h"

#include "base/ground.h"
#include "chart/ground.h"
#include "chart/pieces.h"
#include "geometry/middle.h"
#include "host/os/parallel.h"
#include "label/glyphs.h"

typedef struct {
    byte_list bytes;
    obc_chart_zone zone;
} cell_block;

typedef struct {
    const cell_list *cells;
    const quilt_patch *patches;
    obc_box bounds_udeg;
    cell_block *blocks;
} chart_writer;

static void put_text(byte_list *out, const char *text)
{
    put_varint(out, (uint32_t)strlen(text) + 1);
    vec_append(out, text, strlen(text) + 1);
}

static void put_box_steps(byte_list *out, obc_box box)
{
    put_step(out, &(obc_point){0, 0}, box.min);
    put_step(out, &box.min, box.max);
}

static void put_zone(byte_list *out, obc_chart_zone zone)
{
    put_varint(out, zone.finest);
    put_varint(out, zone.coarsest);
}

static void put_list(byte_list *out, size_t count, byte_list *entries)
{
    put_varint(out, (uint32_t)count);
    vec_append(out, entries->items, entries->count);
    vec_free(entries);
}

static uint32_t text_number(GHashTable *numbers, byte_list *texts, const char *text)
{
    if (!g_hash_table_contains(numbers, text)) {
        g_hash_table_insert(numbers, (char *)text, GUINT_TO_POINTER(g_hash_table_size(numbers)));
        put_text(texts, text);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, text));
}

static int32_t ground_round_danger_cm(cell_ground *ground, const cell_object *object, obc_box box)
{
    const paths whole = path_list_view(&object->geometry);
    if (whole.count == 0 ||
        !g_strv_contains((const char *[]){"OBSTRN", "UWTROC", "WRECKS", NULL}, object->class_name))
        return 0;
    g_autoptr(GEOSGeometry) geometry =
        object->kind == OBC_POINT
            ? geos_from_point(whole.points[0])
            : (object->kind == OBC_AREA ? geos_from_area : geos_from_lines)(whole);
    return ground_deepest_cm(ground, geometry, box);
}

static void put_objects(byte_list *out, const chart_cell *cell, cell_ground *ground)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    byte_list texts = {0};
    byte_list objects = {0};
    for (size_t i = 0; i < cell->objects.count; i++) {
        const cell_object *object = &cell->objects.items[i];
        const path points = paths_points(path_list_view(&object->geometry));
        const obc_box box = points.count > 0 ? path_box(points) : (obc_box){{0, 0}, {0, 0}};
        put_varint(&objects, text_number(numbers, &texts, object->class_name));
        put_varint(&objects, object->kind);
        put_box_steps(&objects, box);
        put_varint(&objects, obc_zigzag(ground_round_danger_cm(ground, object, box)));
        put_varint(&objects, (uint32_t)object->attributes.count);
        for (size_t j = 0; j < object->attributes.count; j++) {
            const obc_attribute *own = &object->attributes.items[j];
            put_varint(&objects, 2 * text_number(numbers, &texts, own->key) + own->is_number);
            put_varint(&objects, text_number(numbers, &texts, own->value));
        }
    }
    put_list(out, g_hash_table_size(numbers), &texts);
    put_list(out, cell->objects.count, &objects);
}

static obc_point middle_of_line(path line)
{
    double left_udeg = path_length_udeg(line) / 2;
    size_t i = 0;
    for (; i + 2 < line.count && left_udeg > path_length_udeg((path){line.points + i, 2}); i++)
        left_udeg -= path_length_udeg((path){line.points + i, 2});
    const int64_t step_udeg = (int64_t)path_length_udeg((path){line.points + i, 2}) + 1;
    return obc_point_between(line.points[i], line.points[i + 1], MIN((int64_t)left_udeg, step_udeg),
                             step_udeg);
}

/* `middle` is room for the result. */
static path anchors_of(const cell_object *object, obc_box bounds_udeg, obc_point *middle)
{
    const paths whole = path_list_view(&object->geometry);
    if (whole.count == 0 || g_str_equal(object->class_name, OBC_DEPTH_EDGE_CLASS) ||
        g_str_equal(object->class_name, "DEPARE"))
        return (path){middle, 0};
    if (object->kind == OBC_POINT)
        return paths_points(whole);
    *middle = middle_of_line(paths_at(whole, whole.count / 2));
    if (object->kind == OBC_AREA)
        area_middle(whole, bounds_udeg, middle, &(double){0});
    return (path){middle, 1};
}

static void put_anchors(byte_list *out, const chart_cell *cell, cell_ground *ground,
                        const zone_list *zones, obc_box bounds_udeg, obc_point at_udeg)
{
    byte_list anchors = {0};
    size_t count = 0;
    for (size_t i = 0; i < cell->objects.count; i++) {
        const cell_object *object = &cell->objects.items[i];
        const path places = anchors_of(object, bounds_udeg, &(obc_point){0, 0});
        for (size_t j = 0; j < places.count; j++) {
            const obc_point at = places.points[j];
            if (!obc_box_holds(bounds_udeg, at))
                continue;
            g_autoptr(GEOSGeometry) point = geos_from_point(at);
            put_varint(&anchors, (uint32_t)i);
            put_varint(&anchors, (uint32_t)quilt_zone_at(zones, at));
            put_step(&anchors, &at_udeg, at);
            put_varint(&anchors, obc_zigzag(ground_deepest_cm(ground, point, (obc_box){at, at})));
            put_varint(&anchors,
                       j < object->depths_cm.count ? obc_zigzag(object->depths_cm.items[j]) : 0);
            count++;
        }
    }
    put_list(out, count, &anchors);
}

static void write_cell(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const chart_writer *work = context;
    chart_cell *cell = &work->cells->items[index];
    cell_block *block = &work->blocks[index];
    byte_list *out = &block->bytes;
    g_auto(zone_list) zones = quilt_zones(work->patches, work->cells->count, index);
    g_auto(cell_ground) ground = ground_of_cell(cell);
    g_auto(path_list) coverage = {0};
    ground_add_edges(cell);

    obc_point at = {0, 0};
    geos_to_rings(work->patches[index].area, &coverage);
    put_varint(out, (uint32_t)(coverage.points.count + coverage.ends.count));
    for (size_t i = 0; i < coverage.ends.count; i++) {
        const path ring = paths_at(path_list_view(&coverage), i);
        for (size_t j = 0; j <= ring.count; j++)
            put_step(out, &at, ring.points[j % ring.count]);
    }
    put_varint(out, (uint32_t)zones.count);
    block->zone = zones.items[0].scales;
    for (size_t i = 0; i < zones.count; i++) {
        const obc_chart_zone zone = zones.items[i].scales;
        put_zone(out, zone);
        block->zone = (obc_chart_zone){MIN(block->zone.finest, zone.finest),
                                       MAX(block->zone.coarsest, zone.coarsest)};
    }
    put_objects(out, cell, &ground);
    put_anchors(out, cell, &ground, &zones, work->bounds_udeg, at);
    pieces_put_levels(out, cell, &zones, work->bounds_udeg);
}

static void put_glyphs(byte_list *table, font_library *fonts)
{
    glyph_store store;
    glyph_store_init(&store);
    for (gunichar code = 0; code < OBC_CHART_GLYPHS; code++) {
        hb_font_t *font = g_unichar_isgraph(code) ? fonts_find(fonts, FONT_REGULAR, code) : NULL;
        hb_codepoint_t index = 0;
        const glyph *own = font && hb_font_get_nominal_glyph(font, code, &index)
                               ? glyph_store_get(&store, font, index, FONT_REGULAR)
                               : NULL;
        put_varint(table, own ? (uint32_t)own->bytes.count : 0);
        if (own)
            vec_append(table, own->bytes.items, own->bytes.count);
        else if (code == '0')
            obc_warn("no font has digits, so the chart has no soundings; %s",
                     fonts_advice(fonts, code));
    }
    glyph_store_clear(&store);
}

static int compare_cells(const void *first, const void *second)
{
    const chart_cell *a = first;
    const chart_cell *b = second;
    return a->scale != b->scale ? COMPARE(b->scale, a->scale)
                                : strcmp(a->issue.name, b->issue.name);
}

/* On a map that crosses the 180th meridian, the cells beyond it are moved by a turn. */
static quilt_patch place(chart_cell *cell, obc_box bounds_udeg)
{
    quilt_patch patch = quilt_patch_of(cell);
    if (obc_box_is_empty(patch.box_udeg))
        patch.box_udeg = (obc_box){bounds_udeg.min, bounds_udeg.min};
    const int32_t east_udeg =
        obc_box_near(patch.box_udeg, bounds_udeg).min.x - patch.box_udeg.min.x;
    if (east_udeg == 0)
        return patch;
    for (size_t i = 0; i < cell->objects.count; i++) {
        const point_list *points = &cell->objects.items[i].geometry.points;
        for (size_t j = 0; j < points->count; j++)
            points->items[j].x += east_udeg;
    }
    geos_free(patch.area);
    return quilt_patch_of(cell);
}

byte_list chart_section_make(cell_list *cells, obc_box bounds_udeg, font_library *fonts,
                             uint32_t jobs)
{
    vec_sort(cells, compare_cells);
    g_autofree quilt_patch *patches = g_new0(quilt_patch, cells->count);
    g_autofree cell_block *blocks = g_new0(cell_block, cells->count);
    for (size_t i = 0; i < cells->count; i++) {
        patches[i] = place(&cells->items[i], bounds_udeg);
        /* GEOS keeps a geometry's box once it has been asked for it, which threads must not do. */
        geos_free(GEOSEnvelope_r(geos(), patches[i].area));
    }
    obc_parallel_for(jobs, cells->count, write_cell,
                     &(chart_writer){cells, patches, bounds_udeg, blocks});
    byte_list table = {0};
    put_varint(&table, OBC_CHART_VERSION);
    put_glyphs(&table, fonts);
    put_varint(&table, (uint32_t)cells->count);
    for (size_t i = 0; i < cells->count; i++) {
        const chart_cell *cell = &cells->items[i];
        put_text(&table, cell->issue.name);
        put_text(&table, cell->issue.issue_date);
        put_varint(&table, cell->issue.edition);
        put_varint(&table, cell->issue.update);
        put_varint(&table, cell->scale);
        put_box_steps(&table, patches[i].box_udeg);
        put_zone(&table, blocks[i].zone);
        put_varint(&table, (uint32_t)blocks[i].bytes.count);
        put_varint(&table, obc_checksum(blocks[i].bytes.items, blocks[i].bytes.count, 0));
        geos_free(patches[i].area);
    }
    byte_list section = {0};
    put_uint(&section, obc_checksum(table.items, table.count, 0), 4);
    put_uint(&section, table.count, 4);
    vec_append(&section, table.items, table.count);
    vec_free(&table);
    for (size_t i = 0; i < cells->count; i++) {
        vec_append(&section, blocks[i].bytes.items, blocks[i].bytes.count);
        vec_free(&blocks[i].bytes);
    }
    return section;
}
