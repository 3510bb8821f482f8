#include "chart/pieces.h"

#include "geometry/cut.h"
#include "geometry/overlay.h"
#include "levels/simplify.h"

#define TOLERANCE_PX 0.3

/* All cells have the same levels and grids, so that neighbours round their common border alike.
 * The first level has every point. Each later one serves scales four times as coarse. */
enum { SECOND_GRID_SHIFT = 4, PIECE_PX = 400, LEAST_CELL_STEPS = 40 };

typedef struct {
    uint32_t object;
    uint32_t zone;
} part_owner;

typedef struct {
    const zone_list *zones;
    segment_list border; /* of the coverage; sorted */
    shape_list shapes;
    VEC(part_owner) owners; /* of each shape */

    byte_list pieces; /* these three are for the level that is being written */
    obc_point at_steps;
    size_t shape;
} piece_writer;

void put_step(byte_list *out, obc_point *from, obc_point to)
{
    put_varint(out, obc_zigzag(to.x - from->x));
    put_varint(out, obc_zigzag(to.y - from->y));
    *from = to;
}

static void add_parts(piece_writer *work, size_t object, obc_kind kind, paths whole)
{
    static const layer_choice choices[] = {
        [OBC_AREA] = {OBC_AREA, .is_anywhere = true}, [OBC_LINE] = {OBC_LINE, .is_anywhere = true}};
    for (size_t zone = 0; whole.count > 0 && zone < work->zones->count; zone++) {
        g_auto(path_list) part = {0};
        quilt_clip(work->zones, zone, kind, whole, &part);
        shape_list_add(&work->shapes, &choices[kind], path_list_view(&part));
        while (work->owners.count < work->shapes.count)
            vec_push(&work->owners, (part_owner){(uint32_t)object, (uint32_t)zone});
    }
}

/* Where an area ends only because the cell does, it has no outline. */
static void add_outline(piece_writer *work, size_t object, paths rings, bool is_coverage)
{
    g_auto(polygon_list) polygons = polygons_from_rings(rings);
    g_auto(path_list) lines = {0};
    for (size_t i = 0; i < polygons.rings.ends.count; i++) {
        const path ring = polygons_ring(&polygons, i);
        for (size_t j = ring.count; j-- > 0;) {
            const segment edge = segment_undirected(path_after(ring, j), ring.points[j]);
            if (!is_coverage && work->border.count > 0 &&
                bsearch(&edge, work->border.items, work->border.count, sizeof edge,
                        segment_compare)) {
                path_list_end_line(&lines);
                continue;
            }
            path_list_add_point(&lines, path_after(ring, j));
            path_list_add_point(&lines, ring.points[j]);
        }
        path_list_end_line(&lines);
    }
    add_parts(work, object, OBC_LINE, path_list_view(&lines));
}

static void list_parts(piece_writer *work, const chart_cell *cell)
{
    for (size_t i = 0; i < cell->objects.count; i++) {
        if (g_str_equal(cell->objects.items[i].class_name, "M_COVR") &&
            cell->objects.items[i].kind == OBC_AREA)
            segments_add_rings(&work->border, path_list_view(&cell->objects.items[i].geometry));
    }
    for (size_t i = 0; i < work->border.count; i++)
        work->border.items[i] =
            segment_undirected(work->border.items[i].a, work->border.items[i].b);
    vec_sort(&work->border, segment_compare);
    for (size_t i = 0; i < cell->objects.count; i++) {
        const cell_object *object = &cell->objects.items[i];
        const char *name = object->class_name;
        if (object->kind != OBC_POINT)
            add_parts(work, i, object->kind, path_list_view(&object->geometry));
        /* Contours and the coast are objects of their own. */
        if (object->kind == OBC_AREA && !g_str_equal(name, "DEPARE") &&
            !g_str_equal(name, "LNDARE"))
            add_outline(work, i, path_list_view(&object->geometry), g_str_equal(name, "M_COVR"));
    }
}

static void put_piece(void *context, obc_path piece, uint32_t along_udeg)
{
    piece_writer *work = context;
    byte_list *out = &work->pieces;
    const part_owner owner = work->owners.items[work->shape];
    put_varint(out, owner.object * 2 + (work->shapes.items[work->shape]->choice->kind == OBC_AREA));
    put_varint(out, owner.zone);
    put_varint(out, along_udeg);
    put_varint(out, piece.count);
    uint32_t mark_count = 0;
    for (uint32_t i = 0; i < piece.count; i++) {
        put_step(out, &work->at_steps, piece.points[i]);
        mark_count += piece.marks[i] != 0;
    }
    put_varint(out, mark_count);
    for (uint32_t i = 0; i < piece.count; i++) {
        if (piece.marks[i] != 0)
            put_varint(out, i * 4 + piece.marks[i]);
    }
}

static void cut_shape(const cutter *knife, simplifier *tool, const shape *item)
{
    const paths whole = shape_paths(item);
    const bool is_area = item->choice->kind == OBC_AREA;
    g_auto(path_list) simple = {0};
    for (size_t i = 0; i < whole.count; i++)
        simplify_path(tool, paths_at(whole, i), is_area, &simple);
    const obc_point dot = grid_round(whole.points[0], knife->grid);
    if (simple.ends.count > 0 && is_area)
        cut_area(knife, path_list_view(&simple));
    else if (simple.ends.count > 0)
        cut_line(knife, paths_at(path_list_view(&simple), 0));
    else if (!is_area) /* an islet or a shoal must not vanish */
        cut_line(knife, (path){(const obc_point[]){dot, {dot.x + 1, dot.y}}, 2});
}

static void put_level(byte_list *out, piece_writer *work, const junction_set *junctions,
                      uint8_t shift, uint32_t scale, obc_box bounds_udeg)
{
    const obcm_grid grid = {shift, shift};
    const double px_udeg = shift > 0 ? 2 << shift : 0;
    const double own_px_udeg = scale * OBC_METRES_PER_SCREEN_PX / (double)OBC_METRES_PER_UDEG;
    const cutter knife = {{grid_round(bounds_udeg.min, grid), grid_round(bounds_udeg.max, grid)},
                          grid,
                          put_piece,
                          work,
                          .target_steps = (uint32_t)MIN(
                              PIECE_PX * MAX(px_udeg, own_px_udeg) / (1 << shift), CUT_MAX_STEPS)};
    simplifier tool = {TOLERANCE_PX * px_udeg, grid, .junctions = junctions};
    work->pieces.count = 0;
    work->at_steps = (obc_point){0, 0};
    for (work->shape = 0; work->shape < work->shapes.count; work->shape++)
        cut_shape(&knife, &tool, work->shapes.items[work->shape]);
    simplifier_clear(&tool);
    put_varint(out, shift > 0 ? quilt_scale_code(px_udeg * (double)OBC_METRES_PER_UDEG) : 0);
    put_varint(out, shift);
    put_varint(out, shift);
    put_varint(out, (uint32_t)work->pieces.count);
    vec_append(out, work->pieces.items, work->pieces.count);
}

static uint8_t shift_of(uint32_t level)
{
    return (uint8_t)(level > 0 ? SECOND_GRID_SHIFT + 2 * (level - 1) : 0);
}

void pieces_put_levels(byte_list *out, const chart_cell *cell, const zone_list *zones,
                       obc_box bounds_udeg)
{
    piece_writer work = {.zones = zones};
    list_parts(&work, cell);
    VEC(level_item) items = {0};
    obc_box box = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < work.shapes.count; i++) {
        vec_push(&items, (level_item){.geometry = work.shapes.items[i]});
        box = obc_box_union(i > 0 ? box : obc_box_empty(), work.shapes.items[i]->box);
    }
    junction_set junctions;
    junctions_find(&junctions, items.items, items.count, 1, NULL);
    uint8_t coarsest = 0;
    for (size_t i = 0; i < zones->count; i++)
        coarsest = MAX(coarsest, zones->items[i].scales.coarsest);
    uint32_t count = 1;
    while (count < OBC_CHART_MAX_LEVELS &&
           box_longer_side(box) >> shift_of(count) >= LEAST_CELL_STEPS &&
           quilt_scale_code((2 << shift_of(count)) * (double)OBC_METRES_PER_UDEG) <= coarsest)
        count++;
    put_varint(out, count);
    for (uint32_t level = 0; level < count; level++)
        put_level(out, &work, &junctions, shift_of(level), cell->scale, bounds_udeg);
    junctions_clear(&junctions);
    vec_free(&items);
    segments_clear(&work.border);
    shape_list_clear(&work.shapes);
    vec_free(&work.owners);
    vec_free(&work.pieces);
}
