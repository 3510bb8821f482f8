#include <math.h>

#include "geometry/cut.h"
#include "geometry/halve.h"

/* A large piece with so few points costs less to read whole than its parts would cost to store. */
enum { SIMPLE_POINTS = 48 };

typedef VEC(area_piece) piece_list;

static obc_box exact_box(const area_piece *piece)
{
    double min[2] = {INFINITY, INFINITY};
    double max[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < piece->count; i++) {
        for (axis a = AXIS_X; a <= AXIS_Y; a++) {
            min[a] = MIN(min[a], piece->items[i].exact[a]);
            max[a] = MAX(max[a], piece->items[i].exact[a]);
        }
    }
    return (obc_box){{(int32_t)floor(min[0]), (int32_t)floor(min[1])},
                     {(int32_t)ceil(max[0]), (int32_t)ceil(max[1])}};
}

static bool is_small_enough(const cutter *tool, size_t point_count, obc_box box)
{
    const uint32_t side = box_longer_side(box);
    return point_count <= CUT_TARGET_POINTS &&
           side <= (tool->is_vast ? CUT_VAST_STEPS : CUT_MAX_STEPS) &&
           (side <= cut_target_steps(tool) || point_count <= SIMPLE_POINTS);
}

/* Chooses a line in the middle half of the range. It is the one on the coarsest power-of-two grid,
 * so that neighbouring areas tend to be cut at the same places. */
static int32_t cut_line_between(int32_t min, int32_t max)
{
    const int32_t quarter = obc_max((max - min) / 4, 1);
    for (int32_t shift = 30; shift > 0; shift--) {
        const int32_t line = ((max - quarter) >> shift) * (1 << shift);
        if (line >= min + quarter)
            return line;
    }
    return min + quarter;
}

/* Takes over the piece. */
static void divide(const cutter *tool, area_piece piece, piece_list *pieces)
{
    if (piece.count == 0) {
        vec_free(&piece);
        return;
    }
    const obc_box box = exact_box(&piece);
    if (is_small_enough(tool, piece.count, box)) {
        vec_push(pieces, piece);
        return;
    }
    area_piece halves[2] = {{0}};
    if (box_longer_side(box) < 2) {
        /* Hundreds of points within one step are a tangle that can only fill it. */
        obc_point corners[4];
        box_ring(box, corners);
        for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
            vec_push(&halves[0], area_vertex_at(corners[i], OBC_MARK_CUT));
        vec_last(&halves[0]).marks |= OBC_MARK_RING_END;
    } else if (box.max.x - box.min.x >= box.max.y - box.min.y) {
        halve_area(&piece, AXIS_X, cut_line_between(box.min.x, box.max.x), halves);
    } else {
        halve_area(&piece, AXIS_Y, cut_line_between(box.min.y, box.max.y), halves);
    }
    vec_free(&piece);
    divide(tool, halves[0], pieces);
    divide(tool, halves[1], pieces);
}

static void keep_half(area_piece *piece, axis across, int32_t line, size_t side)
{
    area_piece halves[2] = {{0}};
    halve_area(piece, across, line, halves);
    vec_free(piece);
    vec_free(&halves[!side]);
    *piece = halves[side];
}

static obc_point transposed(obc_point point)
{
    return (obc_point){point.y, point.x};
}

/* These are the ends of all cut edges. One list is sorted by column, and the other is transposed so
 * that it is sorted by row. */
typedef struct {
    point_list by_axis[2];
} corner_index;

static corner_index index_corners(const piece_list *pieces)
{
    corner_index corners = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        const area_piece *piece = &pieces->items[i];
        for (size_t j = 0, ring_start = 0; j < piece->count; j++) {
            const obc_point ends[] = {piece->items[j].at,
                                      piece->items[area_piece_next(piece, j, &ring_start)].at};
            for (size_t k = 0; k < 2 && piece->items[j].marks & OBC_MARK_CUT; k++) {
                vec_push(&corners.by_axis[AXIS_X], ends[k]);
                vec_push(&corners.by_axis[AXIS_Y], transposed(ends[k]));
            }
        }
    }
    points_sort_unique(&corners.by_axis[AXIS_X]);
    points_sort_unique(&corners.by_axis[AXIS_Y]);
    return corners;
}

/* Returns how many of the sorted points come before this one. */
static size_t rank_among(const point_list *sorted, obc_point point)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (point_order(sorted->items[middle], point) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_corners_between(area_piece *out, const corner_index *corners, obc_point from,
                                obc_point to)
{
    const axis fixed = from.x == to.x ? AXIS_X : AXIS_Y;
    const obc_point a = fixed == AXIS_X ? from : transposed(from);
    const obc_point b = fixed == AXIS_X ? to : transposed(to);
    const point_list *sorted = &corners->by_axis[fixed];
    const size_t first = rank_among(sorted, (obc_point){a.x, MIN(a.y, b.y) + 1});
    size_t end = first;
    while (end < sorted->count && sorted->items[end].x == a.x &&
           sorted->items[end].y < MAX(a.y, b.y))
        end++;
    for (size_t i = first; i < end && a.x == b.x; i++) {
        const obc_point found = sorted->items[a.y < b.y ? i : first + end - 1 - i];
        const obc_point corner = fixed == AXIS_X ? found : transposed(found);
        if (!obc_point_equal(corner, vec_last(out).at))
            vec_push(out, area_vertex_at(corner, OBC_MARK_CUT));
    }
}

/* Where one large piece borders two small ones, this adds their common corner to its edge, so that
 * no crack opens there. */
static area_piece with_corners(const area_piece *piece, const corner_index *corners)
{
    area_piece out = {0};
    for (size_t i = 0, ring_start = 0; i < piece->count; i++) {
        area_vertex vertex = piece->items[i];
        const obc_point next = piece->items[area_piece_next(piece, i, &ring_start)].at;
        vertex.marks &= OBC_MARK_CUT;
        vec_push(&out, vertex);
        if (vertex.marks)
            add_corners_between(&out, corners, vertex.at, next);
        vec_last(&out).marks |= piece->items[i].marks & OBC_MARK_RING_END;
    }
    return out;
}

/* Returns false if a piece grew too large and was divided, which makes new corners. */
static bool share_corners(const cutter *tool, piece_list *pieces)
{
    corner_index corners = index_corners(pieces);
    piece_list shared = {0};
    bool is_settled = true;
    for (size_t i = 0; i < pieces->count; i++) {
        const area_piece piece = with_corners(&pieces->items[i], &corners);
        vec_free(&pieces->items[i]);
        if (piece.count <= CUT_MAX_POINTS) {
            vec_push(&shared, piece);
        } else {
            divide(tool, piece, &shared);
            is_settled = false;
        }
    }
    vec_free(pieces);
    *pieces = shared;
    vec_free(&corners.by_axis[AXIS_X]);
    vec_free(&corners.by_axis[AXIS_Y]);
    return is_settled;
}

/* Leaves out edges of no length. A ring that has no area stays if it has a real edge, since its
 * outline is drawn by no other piece. */
static void emit(const cutter *tool, const area_piece *piece)
{
    obc_point points[CUT_MAX_POINTS];
    uint8_t marks[CUT_MAX_POINTS];
    uint32_t count = 0;
    uint32_t ring_first = 0;
    bool has_real_edge = false;
    for (size_t i = 0, ring_start = 0; i < piece->count; i++) {
        const area_vertex *vertex = &piece->items[i];
        if (!obc_point_equal(vertex->at, piece->items[area_piece_next(piece, i, &ring_start)].at)) {
            points[count] = vertex->at;
            marks[count++] = vertex->marks & OBC_MARK_CUT;
            has_real_edge |= !(vertex->marks & OBC_MARK_CUT);
        }
        if (!(vertex->marks & OBC_MARK_RING_END))
            continue;
        if (count > ring_first &&
            (has_real_edge || ring_area((path){points + ring_first, count - ring_first}) != 0))
            marks[count - 1] |= OBC_MARK_RING_END;
        else
            count = ring_first;
        ring_first = count;
        has_real_edge = false;
    }
    if (count > 0)
        tool->take(tool->context, (obc_path){points, marks, count}, 0);
}

void cut_area(const cutter *tool, paths rings)
{
    area_piece whole = {0};
    vec_reserve(&whole, paths_points(rings).count);
    for (size_t i = 0; i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        for (size_t j = 0; j < ring.count; j++)
            vec_push(&whole,
                     area_vertex_at(ring.points[j], j + 1 == ring.count ? OBC_MARK_RING_END : 0));
    }
    const obc_box box = path_box(paths_points(rings));
    const obc_box bounds = tool->bounds_steps;
    if (obc_box_covers(bounds, box) && is_small_enough(tool, whole.count, box)) {
        emit(tool, &whole);
        vec_free(&whole);
        return;
    }
    if (box.min.x < bounds.min.x)
        keep_half(&whole, AXIS_X, bounds.min.x, 1);
    if (box.max.x > bounds.max.x)
        keep_half(&whole, AXIS_X, bounds.max.x, 0);
    if (box.min.y < bounds.min.y)
        keep_half(&whole, AXIS_Y, bounds.min.y, 1);
    if (box.max.y > bounds.max.y)
        keep_half(&whole, AXIS_Y, bounds.max.y, 0);

    piece_list pieces = {0};
    divide(tool, whole, &pieces);
    while (pieces.count > 1 && !share_corners(tool, &pieces)) {
    }
    for (size_t i = 0; i < pieces.count; i++) {
        emit(tool, &pieces.items[i]);
        vec_free(&pieces.items[i]);
    }
    vec_free(&pieces);
}
