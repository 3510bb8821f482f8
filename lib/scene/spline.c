#include "scene/spline.h"

/* A place on one axis of a block: the sample before it, and the weights of the four around it. */
typedef struct {
    int32_t sample;
    bool is_on_sample;
    int32_t weights_q16[4];
} spline_place;

OBC_INLINE spline_place place_of(const obc_height_grid *grid, int32_t patch, int32_t corner)
{
    const int32_t parts = 1 << grid->refinement;
    const int32_t fine = (patch & (parts - 1)) * OBC_PATCH_CELLS + corner;
    const int32_t t = (fine & (parts - 1)) << (OBC_MOST_REFINEMENT - grid->refinement);
    const int32_t u = (1 << OBC_MOST_REFINEMENT) - t;
    /* The weights are sixths of cubes. They add up to exactly one, so that flat ground stays flat,
     * and are centred exactly on the place, so that a slope stays straight. */
    const int32_t before = u * u * u * (1 << (16 - 3 * OBC_MOST_REFINEMENT)) / 6;
    const int32_t after = t * t * t * (1 << (16 - 3 * OBC_MOST_REFINEMENT)) / 6;
    const int32_t next = (t << (16 - OBC_MOST_REFINEMENT)) + before - 2 * after;
    return (spline_place){(fine >> grid->refinement) + 1,
                          t == 0,
                          {before, 65536 - before - next - after, next, after}};
}

int32_t obc_spline_first_sample(const obc_height_grid *grid, int32_t patch)
{
    return place_of(grid, patch, 0).sample;
}

OBC_INLINE int32_t weigh(const int32_t *heights_q16, const int32_t *weights_q16)
{
    return (int32_t)(((int64_t)heights_q16[0] * weights_q16[0] +
                      (int64_t)heights_q16[1] * weights_q16[1] +
                      (int64_t)heights_q16[2] * weights_q16[2] +
                      (int64_t)heights_q16[3] * weights_q16[3]) >>
                     16);
}

/* Beside a void the ground goes straight on, so the void is no larger than it was stored. */
static int32_t weigh_at_void(const int32_t *heights_q16, const spline_place *place)
{
    int32_t known[4] = {heights_q16[0], heights_q16[1], heights_q16[2], heights_q16[3]};
    const bool is_on_sample = place->is_on_sample;
    if (known[1] == OBC_VOID_Q16 || (known[2] == OBC_VOID_Q16 && !is_on_sample))
        return OBC_VOID_Q16;
    if (is_on_sample && (known[0] == OBC_VOID_Q16 || known[2] == OBC_VOID_Q16))
        return known[1];
    if (known[0] == OBC_VOID_Q16)
        known[0] = 2 * known[1] - known[2];
    if (known[3] == OBC_VOID_Q16)
        known[3] = 2 * known[2] - known[1];
    return weigh(known, place->weights_q16);
}

OBC_INLINE int32_t weigh_beside_voids(const int32_t *heights_q16, const spline_place *place)
{
    return heights_q16[0] == OBC_VOID_Q16 || heights_q16[1] == OBC_VOID_Q16 ||
                   heights_q16[2] == OBC_VOID_Q16 || heights_q16[3] == OBC_VOID_Q16
               ? weigh_at_void(heights_q16, place)
               : weigh(heights_q16, place->weights_q16);
}

static int32_t stored_q16(const obc_height_block *block, int32_t row, int32_t column)
{
    /* A void becomes OBC_VOID_Q16 by itself. */
    return (uint32_t)row < OBC_PATCH_SIDE && (uint32_t)column < OBC_PATCH_SIDE
               ? block->heights_m[row][column] * 65536
               : OBC_VOID_Q16;
}

/* Says whether the four rows that are weighed for a place are all stored, and have no void. */
OBC_INLINE bool has_whole_rows(const obc_height_block *block, const spline_place *row)
{
    const uint32_t first = (uint32_t)row->sample - 1;
    return first <= OBC_PATCH_SIDE - 4 && (block->void_rows >> first & 0xFU) == 0;
}

OBC_INLINE int32_t weigh_whole_column(const obc_height_block *block, const spline_place *row,
                                      int32_t column)
{
    const int16_t(*rows)[OBC_PATCH_SIDE] = &block->heights_m[row->sample - 1];
    const int32_t *weights = row->weights_q16;
    return rows[0][column] * weights[0] + rows[1][column] * weights[1] +
           rows[2][column] * weights[2] + rows[3][column] * weights[3];
}

OBC_INLINE int32_t weigh_column(const obc_height_block *block, const spline_place *row,
                                int32_t column)
{
    const int32_t y = row->sample;
    if ((uint32_t)y - 1 <= OBC_PATCH_SIDE - 4 && (uint32_t)column < OBC_PATCH_SIDE &&
        block->heights_m[y - 1][column] != OBC_VOID_M &&
        block->heights_m[y][column] != OBC_VOID_M &&
        block->heights_m[y + 1][column] != OBC_VOID_M &&
        block->heights_m[y + 2][column] != OBC_VOID_M)
        return weigh_whole_column(block, row, column);
    return weigh_at_void(
        (const int32_t[]){stored_q16(block, y - 1, column), stored_q16(block, y, column),
                          stored_q16(block, y + 1, column), stored_q16(block, y + 2, column)},
        row);
}

int32_t obc_patch_height_q16(const obc_height_block *block, const obc_height_grid *grid,
                             obc_point index, obc_point corner)
{
    if (grid->refinement == 0)
        return stored_q16(block, corner.y + 1, corner.x + 1);
    const spline_place row = place_of(grid, index.y, corner.y);
    const spline_place column = place_of(grid, index.x, corner.x);
    int32_t line_q16[4];
    for (int32_t i = 0; i < 4; i++)
        line_q16[i] = weigh_column(block, &row, column.sample - 1 + i);
    return weigh_beside_voids(line_q16, &column);
}

/* Weighs the stored columns from `first` to `last` for one row. The line starts one sample west of
 * the block, and goes straight on past both its edges. Returns whether it has a void. */
static bool weigh_line(int32_t *restrict line_q16, const obc_height_block *block, spline_place row,
                       int32_t first, int32_t last)
{
    bool has_voids = false;
    const int32_t end = obc_min(last + 1, OBC_PATCH_SIDE);
    if (has_whole_rows(block, &row)) {
        for (int32_t x = obc_max(first, 0); x < end; x++)
            line_q16[x + 1] = weigh_whole_column(block, &row, x);
    } else {
        for (int32_t x = obc_max(first, 0); x < end; x++) {
            line_q16[x + 1] = weigh_column(block, &row, x);
            has_voids |= line_q16[x + 1] == OBC_VOID_Q16;
        }
    }
    int32_t *const east = &line_q16[OBC_PATCH_SIDE + 1];
    if (first < 0)
        line_q16[0] = has_voids ? OBC_VOID_Q16 : 2 * line_q16[1] - line_q16[2];
    if (last >= OBC_PATCH_SIDE)
        *east = has_voids ? OBC_VOID_Q16 : 2 * east[-1] - east[-2];
    return has_voids;
}

void obc_spline_refine(obc_patch *patch, const obc_height_block *block, const obc_height_grid *grid)
{
    const obc_box cells = patch->cells;
    const int32_t last = cells.max.x + 2;
    spline_place columns[OBC_PATCH_SIDE] = {0};
    for (int32_t x = cells.min.x; x <= last; x++)
        columns[x] = place_of(grid, patch->index.x, x - 1);
    int32_t line_q16[OBC_PATCH_SIDE + 2] = {0};
    patch->void_rows = 0;
    for (int32_t y = cells.min.y; y <= cells.max.y + 2; y++) {
        int32_t *heights_q16 = patch->heights_q16[y];
        if (weigh_line(line_q16, block, place_of(grid, patch->index.y, y - 1),
                       columns[cells.min.x].sample - 1, columns[last].sample + 2)) {
            patch->void_rows |= 1U << y;
            for (int32_t x = cells.min.x; x <= last; x++)
                heights_q16[x] = weigh_beside_voids(line_q16 + columns[x].sample, &columns[x]);
        } else {
            for (int32_t x = cells.min.x; x <= last; x++)
                heights_q16[x] = weigh(line_q16 + columns[x].sample, columns[x].weights_q16);
        }
    }
}
