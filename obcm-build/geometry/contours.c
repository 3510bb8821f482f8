#include "geometry/contours.h"

#include "base/ground.h"
#include "geometry/segments.h"
#include "host/os/parallel.h"

enum {
    INTERVAL_M = 10,
    /* A height beyond these is a void, which is -32768, or as good as one. */
    LOWEST_M = -500,
    HIGHEST_M = 9000,
    LEVEL_COUNT = (HIGHEST_M - LOWEST_M) / INTERVAL_M + 1,
};

typedef struct {
    const layer_choice *choice; /* NULL if no layer takes it */
    const caption *captions;
    segment_list segments;
    shape_list lines;
} contour;

typedef struct {
    obc_point at;
    int32_t height_m;
} corner;

static corner corner_at(const height_grid *grid, int32_t column, int32_t row)
{
    const obc_box box = grid->box_udeg;
    return (corner){
        {box.min.x + (int32_t)((box.max.x - box.min.x) * (int64_t)column / (grid->columns - 1)),
         box.max.y - (int32_t)((box.max.y - box.min.y) * (int64_t)row / (grid->rows - 1))},
        grid->heights_m[(size_t)row * (size_t)grid->columns + (size_t)column]};
}

/* The line runs a sixteenth of a metre low, so that it never passes through a sample. Measuring
 * from the lower corner gives both cells of an edge the same point. */
static obc_point crossing(corner a, corner b, int32_t height_m)
{
    const corner low = a.height_m < b.height_m ? a : b;
    const corner high = a.height_m < b.height_m ? b : a;
    return obc_point_between(low.at, high.at, 16 * (height_m - low.height_m) - 1,
                             INT64_C(16) * (high.height_m - low.height_m));
}

/* `corners` go round the cell, or round the half of it that has no void. */
static void add_cell(const corner *corners, size_t corner_count, int32_t height_m,
                     segment_list *segments)
{
    obc_point points[4];
    size_t count = 0;
    int32_t sum_m = 0;
    for (size_t i = 0; i < corner_count; i++) {
        const corner next = corners[(i + 1) % corner_count];
        sum_m += corners[i].height_m;
        if ((corners[i].height_m >= height_m) != (next.height_m >= height_m))
            points[count++] = crossing(corners[i], next, height_m);
    }
    /* At a saddle, the cell's middle says which two corners are cut off. */
    const size_t first = count == 4 && (sum_m >= 4 * height_m) != (corners[0].height_m >= height_m);
    for (size_t i = 0; i < count; i += 2)
        segments_add(segments, points[(first + i) % count], points[(first + i + 1) % count]);
}

/* Returns the cell of a row or column of samples that lies this far from the tile's edge. */
static int32_t index_of(int32_t sample_count, int64_t from_edge_udeg)
{
    return (int32_t)obc_clamp64(from_edge_udeg * (sample_count - 1) / OBC_UDEG_PER_DEGREE, 0,
                                sample_count - 2);
}

static void trace_cell(const height_grid *grid, int32_t column, int32_t row, contour *contours)
{
    corner corners[4];
    size_t count = 0;
    int32_t low_m = HIGHEST_M;
    int32_t high_m = LOWEST_M;
    for (int32_t i = 0; i < 4; i++) {
        const corner found = corner_at(grid, column + (i == 1 || i == 2), row + i / 2);
        if (found.height_m < LOWEST_M || found.height_m > HIGHEST_M)
            continue;
        corners[count++] = found;
        low_m = MIN(low_m, found.height_m);
        high_m = MAX(high_m, found.height_m);
    }
    for (int32_t level = (low_m - LOWEST_M) / INTERVAL_M + 1;
         count >= 3 && level <= (high_m - LOWEST_M) / INTERVAL_M; level++) {
        if (contours[level].choice)
            add_cell(corners, count, LOWEST_M + level * INTERVAL_M, &contours[level].segments);
    }
}

static void trace_cells(const height_grid *grid, obc_box bounds, contour *contours)
{
    const obc_box box = grid->box_udeg;
    for (int32_t row = index_of(grid->rows, box.max.y - bounds.max.y);
         row <= index_of(grid->rows, box.max.y - bounds.min.y); row++) {
        for (int32_t column = index_of(grid->columns, bounds.min.x - box.min.x);
             column <= index_of(grid->columns, bounds.max.x - box.min.x); column++)
            trace_cell(grid, column, row, contours);
    }
}

/* Cuts each corner once, since a cell can be a hundred pixels wide. An open line keeps its ends. */
static void add_smoothed(path_list *out, path line, bool is_ring)
{
    if (!is_ring)
        path_list_add_point(out, line.points[0]);
    for (size_t i = 0; i + !is_ring < line.count; i++) {
        path_list_add_point(out, obc_point_between(line.points[i], path_after(line, i), 1, 4));
        path_list_add_point(out, obc_point_between(line.points[i], path_after(line, i), 3, 4));
    }
    path_list_add_point(out, is_ring ? obc_point_between(line.points[0], line.points[1], 1, 4)
                                     : path_last(line));
    path_list_end_line(out);
}

static void join_segments(void *contours, size_t level, uint32_t worker)
{
    (void)worker;
    contour *item = (contour *)contours + level;
    if (item->segments.count == 0)
        return;
    g_auto(path_list) rings = {0};
    g_auto(path_list) chains = {0};
    g_auto(path_list) lines = {0};
    segments_trace(&item->segments, DUPLICATES_MERGE, &rings, &chains);
    segments_clear(&item->segments);
    for (size_t i = 0; i < rings.ends.count; i++)
        add_smoothed(&lines, paths_at(path_list_view(&rings), i), true);
    for (size_t i = 0; i < chains.ends.count; i++)
        add_smoothed(&lines, paths_at(path_list_view(&chains), i), false);
    shape_list_add_named(&item->lines, item->choice, item->captions, path_list_view(&lines));
}

void contours_trace(const height_grid *grid, obc_box bounds_udeg, tag_classifier *classifier,
                    uint32_t jobs, shape_list *shapes)
{
    g_autofree contour *contours = g_new0(contour, LEVEL_COUNT);
    for (int32_t level = 0; level < LEVEL_COUNT; level++) {
        const int32_t height_m = LOWEST_M + level * INTERVAL_M;
        g_autofree char *height = g_strdup_printf("%d", height_m);
        const tag tags[] = {{"contour", "elevation"}, {"ele", height}};
        const object_class *class_of = classify(classifier, tags, G_N_ELEMENTS(tags),
                                                SOURCE_CONTOUR, &contours[level].captions);
        /* The sea is stored as 0, with noise along every shore. */
        contours[level].choice =
            class_of->lines.is_anywhere && height_m != 0 ? &class_of->lines : NULL;
    }
    trace_cells(grid, bounds_udeg, contours);
    obc_parallel_for(jobs, LEVEL_COUNT, join_segments, contours);
    for (size_t level = 0; level < LEVEL_COUNT; level++)
        shape_list_take(shapes, &contours[level].lines);
}
