#include "terrain/resample.h"

#include <math.h>

#include "base/ground.h"

enum {
    ARCSEC_PER_DEGREE = 3600,
    MARGIN_CELLS = 2,
    GROUP_CELLS = 3,
    GROUPS = OBC_PATCH_CELLS / GROUP_CELLS
};

obc_point height_grid_step_arcsec(const height_grid *tile)
{
    return (obc_point){ARCSEC_PER_DEGREE / (tile->columns - 1),
                       ARCSEC_PER_DEGREE / (tile->rows - 1)};
}

/* Rows count from the south here, and a void is NaN. */
static double sample_at(const height_grid *tile, int32_t column, int32_t row)
{
    if (column < 0 || column >= tile->columns || row < 0 || row >= tile->rows)
        return NAN;
    const int32_t height_m =
        tile->heights_m[(size_t)(tile->rows - 1 - row) * (size_t)tile->columns + (size_t)column];
    return height_m < OBC_LOWEST_M || height_m > OBC_HIGHEST_M ? (double)NAN : height_m;
}

/* This is the Catmull-Rom curve between the middle two of four heights. Straight lines would show
 * as facets in the shading. It is kept between those two, so that a shore does not ripple. */
static double between(const double heights[4], double share)
{
    const double from = heights[1];
    const double to = heights[2];
    if (share == 0 || isnan(from + to))
        return share == 0 ? from : (double)NAN;
    const double start = isnan(heights[0]) ? to - from : (to - heights[0]) / 2;
    const double end = isnan(heights[3]) ? to - from : (heights[3] - from) / 2;
    const double height =
        from + share * (start + share * (3 * (to - from) - 2 * start - end +
                                         share * (start + end - 2 * (to - from))));
    return CLAMP(height, fmin(from, to), fmax(from, to));
}

static double height_at(const height_grid *tile, obc_point step, obc_point from_corner_arcsec)
{
    const obc_point cell = {from_corner_arcsec.x / step.x, from_corner_arcsec.y / step.y};
    const obc_point rest = {from_corner_arcsec.x % step.x, from_corner_arcsec.y % step.y};
    if (rest.x == 0 && rest.y == 0)
        return sample_at(tile, cell.x, cell.y);
    double rows[4];
    for (int32_t y = 0; y < 4; y++) {
        double row[4];
        for (int32_t x = 0; x < 4; x++)
            row[x] = sample_at(tile, cell.x + x - 1, cell.y + y - 1);
        rows[y] = between(row, (double)rest.x / step.x);
    }
    return between(rows, (double)rest.y / step.y);
}

static bool is_near(geos_index *coverage, obc_box box_udeg, int32_t margin_udeg)
{
    const obc_box box = obc_box_grow(box_udeg, margin_udeg);
    g_autoptr(GEOSGeometry) near =
        GEOSGeom_createRectangle_r(geos(), box.min.x, box.min.y, box.max.x, box.max.y);
    return GEOSPreparedIntersects_r(geos(), coverage, near) != 0;
}

/* Returns a bit for each group of samples in a square that is near the coverage. */
static uint64_t groups_near(const height_store *store, obc_point index, geos_index *coverage)
{
    const obc_height_grid grid = {.step_arcsec = store->step_arcsec};
    const obc_box box = obc_patch_box_udeg(&grid, index);
    const int32_t margin_udeg =
        MARGIN_CELLS * (int32_t)obc_cell_udeg(&grid, MAX(grid.step_arcsec.x, grid.step_arcsec.y));
    g_autoptr(GEOSGeometry) square =
        GEOSGeom_createRectangle_r(geos(), box.min.x, box.min.y, box.max.x, box.max.y);
    if (GEOSPreparedCovers_r(geos(), coverage, square) == 1)
        return UINT64_MAX;
    if (!is_near(coverage, box, margin_udeg))
        return 0;
    uint64_t groups = 0;
    for (int32_t i = 0; i < GROUPS * GROUPS; i++) {
        const obc_point first_q8 = {i % GROUPS * GROUP_CELLS * 256, i / GROUPS * GROUP_CELLS * 256};
        const obc_point last_q8 = {first_q8.x + (GROUP_CELLS - 1) * 256,
                                   first_q8.y + (GROUP_CELLS - 1) * 256};
        groups |= (uint64_t)is_near(coverage,
                                    (obc_box){obc_patch_position(box, first_q8),
                                              obc_patch_position(box, last_q8)},
                                    margin_udeg)
                  << i;
    }
    return groups;
}

static void resample_square(height_store *store, const height_grid *tile, obc_point index,
                            uint64_t groups)
{
    const obc_point step = height_grid_step_arcsec(tile);
    const obc_point first = {index.x * OBC_PATCH_CELLS, index.y * OBC_PATCH_CELLS};
    const obc_point corner = {tile->box_udeg.min.x / OBC_UDEG_PER_DEGREE * ARCSEC_PER_DEGREE,
                              tile->box_udeg.min.y / OBC_UDEG_PER_DEGREE * ARCSEC_PER_DEGREE};
    int16_t heights_m[OBC_PATCH_CELLS * OBC_PATCH_CELLS];
    height_store_read(store, 0, first, OBC_PATCH_CELLS, heights_m);
    for (int32_t i = 0; i < OBC_PATCH_CELLS * OBC_PATCH_CELLS; i++) {
        const obc_point at = {(first.x + i % OBC_PATCH_CELLS) * store->step_arcsec.x - corner.x,
                              (first.y + i / OBC_PATCH_CELLS) * store->step_arcsec.y - corner.y};
        const int32_t group =
            i / OBC_PATCH_CELLS / GROUP_CELLS * GROUPS + i % OBC_PATCH_CELLS / GROUP_CELLS;
        const double height_m = at.x >= 0 && at.y >= 0 && groups >> group & 1U
                                    ? height_at(tile, step, at)
                                    : (double)NAN;
        if (!isnan(height_m))
            heights_m[i] = (int16_t)lround(height_m);
    }
    height_square square;
    memcpy(square.heights_m, heights_m, sizeof heights_m);
    height_store_write(store, 0, index, &square);
}

void resample_tile(height_store *store, const height_grid *tile, geos_index *coverage)
{
    const obc_height_grid grid = {.step_arcsec = store->step_arcsec};
    const obc_box squares = obc_patches_in(&grid, tile->box_udeg);
    for (int32_t y = squares.min.y; y <= squares.max.y; y++) {
        for (int32_t x = squares.min.x; x <= squares.max.x; x++) {
            const uint64_t groups = groups_near(store, (obc_point){x, y}, coverage);
            if (groups != 0)
                resample_square(store, tile, (obc_point){x, y}, groups);
        }
    }
}
