#include "levels/patches.h"

#include <math.h>

#include "geometry/segments.h"

/* A small area with a larger box is a thin sliver, and fills no cell. */
enum { MAX_CELLS = 256 };

static double overlap(int32_t cell, uint32_t shift, int32_t min, int32_t max)
{
    const double start = (double)cell * (1 << shift);
    return (MIN(start + (1 << shift), max) - MAX(start, min)) / ((double)max - min);
}

void patches_add(patch_raster *raster, obc_box box_udeg, double area)
{
    const obc_point min = box_udeg.min;
    const obc_point max = box_udeg.max;
    const obc_box cells = {{min.x >> raster->x_shift, min.y >> raster->y_shift},
                           {max.x >> raster->x_shift, max.y >> raster->y_shift}};
    if (area <= 0 ||
        (cells.max.x - cells.min.x + 1.0) * (cells.max.y - cells.min.y + 1.0) > MAX_CELLS)
        return;
    const double in_cells = ldexp(area, -(int)(raster->x_shift + raster->y_shift));
    for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
        for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
            const double share = overlap(x, raster->x_shift, min.x, max.x) *
                                 overlap(y, raster->y_shift, min.y, max.y);
            vec_push(&raster->shares, (cell_share){{x, y}, in_cells * share});
        }
    }
}

static int compare_shares(const void *first, const void *second)
{
    return COMPARE(((const cell_share *)first)->filled, ((const cell_share *)second)->filled);
}

/* Cells come in columns. The edge between two in a column would only be cancelled later. */
static void add_cell_edges(segment_list *edges, obc_point cell)
{
    const obc_point corners[] = {
        cell, {cell.x + 1, cell.y}, {cell.x + 1, cell.y + 1}, {cell.x, cell.y + 1}};
    if (edges->count > 0 && obc_point_equal(vec_last(edges).b, cell))
        edges->count--;
    else
        segments_add(edges, corners[0], corners[1]);
    segments_add(edges, corners[3], corners[0]);
    segments_add(edges, corners[1], corners[2]);
    segments_add(edges, corners[2], corners[3]);
}

void patches_trace(patch_raster *raster, path_list *rings)
{
    g_auto(segment_list) edges = {0};
    const cell_share *shares = raster->shares.items;
    vec_sort_by_key(&raster->shares, point_key, compare_shares);
    for (size_t first = 0, end = 0; first < raster->shares.count; first = end) {
        const obc_point cell = shares[first].cell;
        double filled = 0;
        while (end < raster->shares.count && obc_point_equal(shares[end].cell, cell))
            filled += shares[end++].filled;
        if (filled >= 0.5)
            add_cell_edges(&edges, cell);
    }
    vec_free(&raster->shares);

    /* Joining the middles of the cells' edges turns stairs into slopes. */
    g_auto(path_list) stairs = {0};
    segments_trace(&edges, DUPLICATES_CANCEL, &stairs, NULL);
    for (size_t i = 0; i < stairs.ends.count; i++) {
        const path ring = paths_at(path_list_view(&stairs), i);
        for (size_t j = 0; j < ring.count; j++) {
            const obc_point a = ring.points[j];
            const obc_point b = path_after(ring, j);
            path_list_add_point(rings, (obc_point){(a.x + b.x) * (1 << (raster->x_shift - 1)),
                                                   (a.y + b.y) * (1 << (raster->y_shift - 1))});
        }
        path_list_end_ring(rings);
    }
}
