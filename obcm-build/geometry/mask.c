#include "geometry/mask.h"

#include "geometry/cut.h"
#include "raster/clip.h"

enum { FINEST_SHIFT = 13 /* 900 m */, MAX_SIDE_CELLS = 16384, MAX_RUNS = 8192 };

static obc_point cell_of(const data_mask *cells, obc_point point)
{
    const obc_box bounds = cells->bounds_udeg;
    return (obc_point){
        (obc_clamp(point.x, bounds.min.x, bounds.max.x) - bounds.min.x) >> cells->shift,
        (obc_clamp(point.y, bounds.min.y, bounds.max.y) - bounds.min.y) >> cells->shift};
}

void mask_add_box(data_mask *cells, obc_box box_udeg)
{
    const obc_point min = cell_of(cells, box_udeg.min);
    const obc_point max = cell_of(cells, box_udeg.max);
    for (int32_t row = min.y; row <= max.y; row++) {
        const cell_run run = {row, min.x, max.x};
        if (cells->runs.count == 0 || memcmp(&vec_last(&cells->runs), &run, sizeof run) != 0)
            vec_push(&cells->runs, run);
    }
}

static void add_segment(data_mask *cells, obc_point a, obc_point b)
{
    if (!obc_clip_segment(cells->bounds_udeg, &a, &b))
        return;
    const int64_t steps = (box_longer_side(obc_box_add((obc_box){a, a}, b)) >> cells->shift) + 1;
    for (int64_t i = 0; i <= steps; i++) {
        const obc_point point = obc_point_between(a, b, i, steps);
        mask_add_box(cells, (obc_box){point, point});
    }
}

/* Adds the points at which an edge crosses the southern side of each row of cells. They are stored
 * as (latitude, longitude). */
static void add_crossings(const data_mask *cells, obc_point a, obc_point b, point_list *crossings)
{
    const int32_t last = cell_of(cells, a.y > b.y ? a : b).y;
    for (int32_t row = cell_of(cells, a.y > b.y ? b : a).y; row <= last; row++) {
        const int32_t y = cells->bounds_udeg.min.y + (row << cells->shift);
        if ((a.y > y) != (b.y > y))
            vec_push(crossings, (obc_point){y, obc_cut_at_y(a, b, y).x});
    }
}

void mask_add_shape(data_mask *cells, const shape *item)
{
    if (box_longer_side(item->box) >> cells->shift == 0) {
        mask_add_box(cells, item->box);
        return;
    }
    const bool is_area = item->choice->kind == OBC_AREA;
    point_list crossings = {0};
    for (size_t i = 0; i < item->path_count; i++) {
        const path line = paths_at(shape_paths(item), i);
        for (size_t j = 0; j + !is_area < line.count; j++) {
            add_segment(cells, line.points[j], path_after(line, j));
            if (is_area)
                add_crossings(cells, line.points[j], path_after(line, j), &crossings);
        }
    }
    vec_sort(&crossings, point_compare);
    for (size_t i = 0; i + 1 < crossings.count; i += 2) {
        const obc_point *pair = &crossings.items[i];
        const obc_box inside = {{pair[0].y, pair[0].x}, {pair[1].y, pair[1].x}};
        if (obc_box_touches(inside, cells->bounds_udeg))
            mask_add_box(cells, inside);
    }
    vec_free(&crossings);
}

static uint64_t run_key(const void *item)
{
    const cell_run *run = item;
    return sort_key(run->row, run->first);
}

void mask_join_runs(data_mask *cells)
{
    vec_sort_by_key(&cells->runs, run_key, NULL);
    cell_run *runs = cells->runs.items;
    size_t kept = 0;
    for (size_t i = 0; i < cells->runs.count; i++) {
        if (kept > 0 && runs[kept - 1].row == runs[i].row &&
            runs[i].first <= runs[kept - 1].last + 1)
            runs[kept - 1].last = MAX(runs[kept - 1].last, runs[i].last);
        else
            runs[kept++] = runs[i];
    }
    cells->runs.count = kept;
}

static void spread(data_mask *cells)
{
    const size_t count = cells->runs.count;
    for (size_t i = 0; i < count; i++) {
        const cell_run run = cells->runs.items[i];
        for (int32_t row = MAX(run.row - 1, 0); row <= run.row + 1; row++)
            vec_push(&cells->runs, (cell_run){row, MAX(run.first - 1, 0), run.last + 1});
    }
    mask_join_runs(cells);
}

static void coarsen(data_mask *cells)
{
    for (size_t i = 0; i < cells->runs.count; i++) {
        const cell_run run = cells->runs.items[i];
        cells->runs.items[i] = (cell_run){run.row / 2, run.first / 2, run.last / 2};
    }
    cells->shift++;
    mask_join_runs(cells);
}

data_mask mask_new(obc_box bounds_udeg)
{
    data_mask cells = {bounds_udeg, FINEST_SHIFT, {0}};
    while (box_longer_side(bounds_udeg) >> cells.shift >= MAX_SIDE_CELLS)
        cells.shift++;
    return cells;
}

void mask_finish(data_mask *cells)
{
    mask_join_runs(cells);
    spread(cells);
    while (cells->runs.count > MAX_RUNS)
        coarsen(cells);
}
