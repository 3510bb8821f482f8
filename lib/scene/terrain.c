#include "scene/terrain.h"

enum {
    /* These are sizes of a cell from south to north, in scale codes. Under 3.4 pixels, cells would
     * cost more than they show. Stored ones over 8 pixels would give contours visible corners, and
     * so would those of the smoother spline over 12. */
    SMALLEST_CELL_CODES = 14,
    LARGEST_STORED_CODES = 24,
    LARGEST_REFINED_CODES = 29,
    /* A patch of one arc second a cell spans this many microdegrees, divided by three. */
    PATCH_THIRDS_UDEG = 20000,
};

void obc_height_block_measure(obc_height_block *block)
{
    int32_t lowest_m = OBC_HIGHEST_M;
    int32_t highest_m = OBC_LOWEST_M;
    /* Most heights lie among those seen before, which this tells in one comparison. */
    uint32_t seen_count = 0;
    block->void_rows = 0;
    for (uint32_t y = 0; y < OBC_PATCH_SIDE; y++) {
        int16_t *row = block->heights_m[y];
#pragma GCC unroll 9
        for (uint32_t x = 0; x < OBC_PATCH_SIDE; x++) {
            const int32_t height_m = row[x];
            if (__builtin_expect((uint32_t)(height_m - lowest_m) < seen_count, 1))
                continue;
            if (height_m < OBC_LOWEST_M || height_m > OBC_HIGHEST_M) {
                row[x] = OBC_VOID_M;
                block->void_rows |= 1U << y;
                continue;
            }
            lowest_m = obc_min(lowest_m, height_m);
            highest_m = obc_max(highest_m, height_m);
            seen_count = (uint32_t)(highest_m - lowest_m) + 1;
        }
    }
    block->lowest_m = (int16_t)lowest_m;
    block->highest_m = (int16_t)highest_m;
}

bool obc_terrain_next_layer(const obc_scene *scene, uint32_t lod, uint32_t *number,
                            obc_terrain_layer *layer, obc_faults *faults)
{
    const obc_terrain *terrain = scene->terrain;
    while (terrain && terrain->layer(terrain->source, lod, (*number)++, layer, faults)) {
        if (layer->layer < scene->layer_count)
            return true;
    }
    return false;
}

int32_t obc_contour_between(const obc_terrain_layer *layer, int32_t a_q16, int32_t b_q16,
                            int32_t lowest_m)
{
    const int32_t last = obc_contour_under(obc_max(a_q16, b_q16));
    for (int32_t number = obc_contour_under(obc_min(a_q16, b_q16)) + 1; number <= last; number++) {
        if (obc_draws_contour(layer, number, lowest_m))
            return number;
    }
    return -1;
}

bool obc_height_grid_for(const obc_scene *scene, int32_t scale_code, obc_height_grid *grid)
{
    const int32_t octave = OBC_SCALE_CODES_PER_OCTAVE;
    const obc_terrain *terrain = scene->terrain;
    if (!terrain)
        return false;
    const int32_t cell_code =
        obc_scale_code(obc_scale_at((float)terrain->step_arcsec.y * OBC_METRES_PER_ARCSEC));
    const int32_t wanted =
        obc_max(scale_code - cell_code + SMALLEST_CELL_CODES + octave - 1, 0) / octave;
    const int32_t level = obc_min(wanted, (int32_t)terrain->level_count - 1);
    int32_t refinement = 0;
    int32_t coarsest = cell_code - SMALLEST_CELL_CODES + wanted * octave;
    for (int32_t next = cell_code - LARGEST_STORED_CODES - 1;
         scale_code <= next && refinement < OBC_MOST_REFINEMENT;
         next = cell_code - LARGEST_REFINED_CODES - refinement * octave - 1) {
        refinement++;
        coarsest = next;
    }
    *grid = (obc_height_grid){(uint32_t)level,
                              (uint32_t)refinement,
                              {terrain->step_arcsec.x << level, terrain->step_arcsec.y << level},
                              coarsest};
    return wanted <= level + 1;
}

static int32_t edge_udeg(const obc_height_grid *grid, int32_t step_arcsec, int32_t index)
{
    const int64_t edge = (int64_t)index * step_arcsec * PATCH_THIRDS_UDEG / 3 >> grid->refinement;
    return (int32_t)obc_clamp64(edge, -(1 << 30), (1 << 30) - 1);
}

obc_box obc_patch_box_udeg(const obc_height_grid *grid, obc_point index)
{
    const obc_point step = grid->step_arcsec;
    return (obc_box){{edge_udeg(grid, step.x, index.x), edge_udeg(grid, step.y, index.y)},
                     {edge_udeg(grid, step.x, index.x + 1), edge_udeg(grid, step.y, index.y + 1)}};
}

static int32_t index_at(const obc_height_grid *grid, int32_t step_arcsec, int32_t udeg)
{
    const int64_t thirds = (int64_t)udeg * (3 << grid->refinement);
    const int64_t patch_thirds = (int64_t)step_arcsec * PATCH_THIRDS_UDEG;
    return (int32_t)((thirds < 0 ? thirds - patch_thirds + 1 : thirds) / patch_thirds);
}

obc_box obc_patches_in(const obc_height_grid *grid, obc_box box_udeg)
{
    const obc_point step = grid->step_arcsec;
    return (obc_box){
        {index_at(grid, step.x, box_udeg.min.x), index_at(grid, step.y, box_udeg.min.y)},
        {index_at(grid, step.x, box_udeg.max.x), index_at(grid, step.y, box_udeg.max.y)}};
}
