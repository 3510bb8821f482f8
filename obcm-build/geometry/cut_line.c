#include "base/ground.h"
#include "geometry/cut.h"
#include "raster/clip.h"

typedef struct {
    const cutter *tool;
    obc_point points[CUT_TARGET_POINTS];
    uint32_t count;
    obc_box box;
    bool starts_at_cut;
    uint32_t start_udeg; /* along the whole line */
    uint32_t along_udeg;
} line_piece;

static void start_piece(line_piece *piece, obc_point point, bool is_cut)
{
    piece->points[0] = point;
    piece->count = 1;
    piece->box = (obc_box){point, point};
    piece->starts_at_cut = is_cut;
    piece->start_udeg = piece->along_udeg;
}

static void finish_piece(line_piece *piece, bool is_cut)
{
    if (piece->count >= 2) {
        uint8_t marks[CUT_TARGET_POINTS] = {piece->starts_at_cut ? OBC_MARK_CUT : 0};
        marks[piece->count - 1] = is_cut ? OBC_MARK_CUT : 0;
        piece->tool->take(piece->tool->context, (obc_path){piece->points, marks, piece->count},
                          piece->start_udeg);
    }
    piece->count = 0;
}

static obc_point to_udeg(obc_point steps, obcm_grid grid)
{
    return (obc_point){steps.x * (1 << grid.x_shift), steps.y * (1 << grid.y_shift)};
}

static void add_point(line_piece *piece, obc_point point)
{
    const obcm_grid grid = piece->tool->grid;
    piece->along_udeg += obc_ground_distance_udeg(to_udeg(piece->points[piece->count - 1], grid),
                                                  to_udeg(point, grid));
    piece->points[piece->count++] = point;
    piece->box = obc_box_add(piece->box, point);
}

static void extend(line_piece *piece, obc_point point)
{
    if (obc_point_equal(piece->points[piece->count - 1], point))
        return;

    /* The distance along the line restarts before it can overflow. That costs one odd dash in
     * 200,000 km. */
    const bool is_count_full = piece->along_udeg > INT32_MAX;
    if (piece->count + piece->tool->avoids_bends == CUT_TARGET_POINTS || is_count_full ||
        (piece->count > 1 &&
         box_longer_side(obc_box_add(piece->box, point)) > cut_target_steps(piece->tool))) {
        const obc_point middle = obc_point_between(piece->points[piece->count - 1], point, 1, 2);
        if (piece->tool->avoids_bends && !obc_point_equal(middle, piece->points[piece->count - 1]))
            add_point(piece, middle);
        const obc_point last = piece->points[piece->count - 1];
        finish_piece(piece, true);
        piece->along_udeg = is_count_full ? 0 : piece->along_udeg;
        start_piece(piece, last, true);
    }
    add_point(piece, point);
}

static void add_segment(line_piece *piece, obc_point a, obc_point b)
{
    const int64_t parts = box_longer_side(obc_box_add((obc_box){a, a}, b)) / CUT_MAX_STEPS + 1;
    for (int64_t i = 1; i < parts; i++)
        extend(piece, obc_point_between(a, b, i, parts));
    extend(piece, b);
}

void cut_line(const cutter *tool, path line)
{
    line_piece piece = {.tool = tool};
    for (size_t i = 1; i < line.count; i++) {
        obc_point a = line.points[i - 1];
        obc_point b = line.points[i];
        if (!obc_clip_segment(tool->bounds_steps, &a, &b)) {
            finish_piece(&piece, true);
            continue;
        }
        if (piece.count == 0)
            start_piece(&piece, a, i > 1 || !obc_point_equal(a, line.points[0]));
        add_segment(&piece, a, b);
        if (!obc_point_equal(b, line.points[i]))
            finish_piece(&piece, true);
    }
    /* The two ends of a closed line meet each other, so they are marked as cuts too. */
    finish_piece(&piece, obc_point_equal(line.points[0], path_last(line)));
}
