#include "export/level.h"

#include "base/ground.h"
#include "export/encode.h"
#include "geometry/halve.h"
#include "levels/simplify.h"
#include "raster/clip.h"

/* A piece is a line or an area. The end of each part of a line is marked like the end of a ring. */
typedef struct {
    area_piece vertices;
    uint8_t style_id;
    uint8_t priority;
    bool is_area;
} piece;

typedef VEC(piece) piece_list;

typedef struct {
    quadtree tree;
    feature_tally *tally;
    path_list scratch;
} packer;

static void clear_pieces(piece_list *pieces)
{
    for (size_t i = 0; i < pieces->count; i++)
        vec_free(&pieces->items[i].vertices);
    vec_free(pieces);
}

static void end_part(area_piece *line)
{
    if (line->count > 0)
        vec_last(line).marks = OBC_MARK_RING_END;
}

/* A vertex that lies exactly on the dividing line goes to the side `tie`. */
static void halve_line(const area_piece *whole, axis across, int32_t line, size_t tie,
                       area_piece halves[2])
{
    for (size_t i = 0; i < whole->count; i++) {
        const area_vertex *at = &whole->items[i];
        const bool side = at->exact[across] + (double)tie > line;
        vec_push(&halves[side], *at);
        if (at->marks || (at[1].exact[across] + (double)tie > line) == side)
            continue;
        const area_vertex cut = area_vertex_at(
            (across == AXIS_X ? obc_cut_at_x : obc_cut_at_y)(at->at, at[1].at, line), 0);
        vec_push(&halves[side], cut);
        end_part(&halves[side]);
        vec_push(&halves[!side], cut);
    }
}

/* Takes over the pieces. */
static void halve_all(piece_list *pieces, axis across, int32_t line, size_t tie,
                      piece_list halves[2])
{
    for (size_t i = 0; i < pieces->count; i++) {
        piece part = pieces->items[i];
        area_piece sides[2] = {{0}};
        if (part.is_area)
            halve_area(&part.vertices, across, line, sides);
        else
            halve_line(&part.vertices, across, line, tie, sides);
        vec_free(&part.vertices);
        for (size_t side = 0; side < 2; side++) {
            part.vertices = sides[side];
            if (sides[side].count > 0)
                vec_push(&halves[side], part);
            else
                vec_free(&sides[side]);
        }
    }
    vec_free(pieces);
}

static void keep_side(piece_list *pieces, axis across, int32_t line, size_t side)
{
    piece_list halves[2] = {{0}};
    halve_all(pieces, across, line, side, halves);
    clear_pieces(&halves[!side]);
    *pieces = halves[side];
}

/* Returns what upstream_encode does, or -1 if the piece would overfill the chunk. */
static int32_t put_piece(packer *work, const piece *item, obc_box box_udeg, size_t chunk_start)
{
    path_list *parts = &work->scratch;
    byte_list *out = &work->tree.chunks;
    const size_t start = out->count;
    if (2 * item->vertices.count > UPSTREAM_CHUNK_BYTES)
        return -1;
    path_list_reset(parts);
    for (const area_vertex *at = item->vertices.items;
         at < item->vertices.items + item->vertices.count; at++) {
        path_list_add_point(parts, at->at);
        if (at->marks & OBC_MARK_RING_END)
            (item->is_area ? path_list_end_ring : path_list_end_line)(parts);
    }
    const int32_t count =
        upstream_encode(path_list_view(parts), item->is_area, item->style_id, box_udeg.min, out);
    const bool fits = count >= 0 && out->count - chunk_start < UPSTREAM_CHUNK_BYTES;
    out->count = fits ? out->count : start;
    return fits ? count : -1;
}

/* Returns false, having written nothing, if they do not all fit and the leaf can be split. */
static bool fill_leaf(packer *work, uint32_t node, const piece_list *pieces, obc_box box_udeg)
{
    byte_list *out = &work->tree.chunks;
    const size_t start = out->count;
    size_t written = 0;
    for (uint32_t priority = 1; priority <= OBC_LOWEST_PRIORITY; priority++) {
        for (size_t i = 0; i < pieces->count; i++) {
            const int32_t count = pieces->items[i].priority == priority
                                      ? put_piece(work, &pieces->items[i], box_udeg, start)
                                      : 0;
            if (count < 0 && quadtree_can_split(box_udeg)) {
                out->count = start;
                return false;
            }
            written += (size_t)MAX(count, 0);
            work->tally->left_out += count < 0;
        }
    }
    work->tally->written += written;
    if (written > 0) {
        put_filler(out, 1);
        quadtree_end_chunk(&work->tree, node);
    }
    return true;
}

/* Takes over the pieces. */
static void pack_node(packer *work, uint32_t node, piece_list *pieces, obc_box box_udeg)
{
    if (fill_leaf(work, node, pieces, box_udeg)) {
        clear_pieces(pieces);
        return;
    }
    const uint32_t first = quadtree_split(&work->tree, node);
    const obc_point middle = obc_box_centre(box_udeg);
    piece_list rows[2] = {{0}};
    halve_all(pieces, AXIS_Y, middle.y, 0, rows);
    for (uint32_t quarter = 0; quarter < 4; quarter += 2) {
        piece_list cells[2] = {{0}};
        halve_all(&rows[quarter == 0], AXIS_X, middle.x, 0, cells);
        pack_node(work, first + quarter, &cells[0], upstream_quarter(box_udeg, quarter));
        pack_node(work, first + quarter + 1, &cells[1], upstream_quarter(box_udeg, quarter + 1));
    }
}

static area_piece vertices_of(paths steps, obcm_grid grid)
{
    area_piece vertices = {0};
    for (size_t i = 0; i < steps.count; i++) {
        const path line = paths_at(steps, i);
        for (const obc_point *at = line.points; at < line.points + line.count; at++)
            vec_push(&vertices,
                     area_vertex_at(
                         (obc_point){at->x * (1 << grid.x_shift), at->y * (1 << grid.y_shift)}, 0));
        end_part(&vertices);
    }
    return vertices;
}

static piece_list simplify_all(const generaliser *content, const style_level *level, obcm_grid grid,
                               const uint8_t *style_ids)
{
    junction_set junctions;
    junctions_find(&junctions, content->items.items, content->items.count, content->jobs,
                   content->spill);
    simplifier tool = {
        .tolerance_udeg = simplify_tolerance_udeg(level), .grid = grid, .junctions = &junctions};
    g_auto(path_list) simple = {0};
    piece_list pieces = {0};
    for (size_t i = 0; i < content->items.count; i++) {
        const level_item *item = &content->items.items[i];
        const obc_style *paint = &content->style->layers.items[item->layer].paint;
        const paths whole = shape_paths(item->geometry);
        path_list_reset(&simple);
        for (size_t j = 0; j < whole.count; j++)
            simplify_path(&tool, paths_at(whole, j), paint->kind == OBC_AREA, &simple);
        if (simple.ends.count > 0 && style_ids[item->layer] != 0)
            vec_push(&pieces,
                     (piece){vertices_of(path_list_view(&simple), grid), style_ids[item->layer],
                             paint->priority, paint->kind == OBC_AREA});
    }
    simplifier_clear(&tool);
    junctions_clear(&junctions);
    return pieces;
}

quadtree upstream_level(const generaliser *content, const style_level *level, obcm_grid grid,
                        obc_box bounds_udeg, const uint8_t *style_ids, feature_tally *tally)
{
    piece_list pieces = simplify_all(content, level, grid, style_ids);
    keep_side(&pieces, AXIS_X, bounds_udeg.min.x, 1);
    keep_side(&pieces, AXIS_X, bounds_udeg.max.x, 0);
    keep_side(&pieces, AXIS_Y, bounds_udeg.min.y, 1);
    keep_side(&pieces, AXIS_Y, bounds_udeg.max.y, 0);
    packer work = {.tree = quadtree_new(), .tally = tally};
    pack_node(&work, 0, &pieces, bounds_udeg);
    path_list_clear(&work.scratch);
    return work.tree;
}
