#include "scene/terrain.h"

#include "scene/spline.h"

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

/* A spline stays within the heights that it weighs, so they say whether a patch is worth making. */
static bool has_something_for(const obc_patch_walk *walk, const obc_height_block *block,
                              const obc_patch *patch)
{
    const obc_height_grid *grid = &walk->grid;
    int32_t lowest_m = block->lowest_m;
    int32_t highest_m = block->highest_m;
    if (grid->refinement > 1 && block->void_rows == 0) {
        const obc_point first = {obc_spline_first_sample(grid, patch->index.x),
                                 obc_spline_first_sample(grid, patch->index.y)};
        const int32_t count = ((OBC_PATCH_CELLS - 1) >> grid->refinement) + 4;
        lowest_m = highest_m = block->heights_m[first.y][first.x];
        for (int32_t y = first.y - 1; y < obc_min(first.y + count, OBC_PATCH_SIDE); y++) {
            for (int32_t x = first.x - 1; x < obc_min(first.x + count, OBC_PATCH_SIDE); x++) {
                lowest_m = obc_min(lowest_m, block->heights_m[y][x]);
                highest_m = obc_max(highest_m, block->heights_m[y][x]);
            }
        }
    }
    return highest_m > lowest_m && (walk->scene->styles[walk->layer->layer].kind != OBC_LINE ||
                                    obc_contour_between(walk->layer, lowest_m * 65536,
                                                        highest_m * 65536, block->lowest_m) >= 0);
}

/* Returns the edge between cells that is nearest to a position. */
static int32_t nearest_edge(int32_t udeg, int32_t from_udeg, int32_t to_udeg)
{
    if (udeg <= from_udeg || udeg >= to_udeg)
        return udeg <= from_udeg ? 0 : OBC_PATCH_CELLS;
    return (int32_t)((float)obc_separation(udeg, from_udeg) * OBC_PATCH_CELLS /
                         (float)obc_separation(to_udeg, from_udeg) +
                     0.5F);
}

static bool touches_cells(const obc_patch_walk *walk, const obc_patch *patch, obc_box cells)
{
    const obc_box box = {
        obc_patch_position(patch->box_udeg, (obc_point){cells.min.x * 256, cells.min.y * 256}),
        obc_patch_position(patch->box_udeg, (obc_point){cells.max.x * 256, cells.max.y * 256})};
    return obc_region_touches(&walk->region, obc_box_grow(box, 1));
}

/* Leaves out the cells beyond the bounds, and those of each side that are out of view. That would
 * move the start of a line, and with it the dashes, so a line that has some stays whole. */
static void choose_cells(const obc_patch_walk *walk, obc_patch *patch)
{
    const obc_box bounds = walk->scene->bounds;
    const obc_box box = patch->box_udeg;
    const obc_style *style = &walk->scene->styles[walk->layer->layer];
    obc_box *cells = &patch->cells;
    *cells = (obc_box){{nearest_edge(bounds.min.x, box.min.x, box.max.x),
                        nearest_edge(bounds.min.y, box.min.y, box.max.y)},
                       {nearest_edge(bounds.max.x, box.min.x, box.max.x),
                        nearest_edge(bounds.max.y, box.min.y, box.max.y)}};
    for (int32_t step = OBC_PATCH_CELLS / 2;
         step >= 3 && !style->is_dashed && style->offset_stop_count == 0; step /= 2) {
        for (uint32_t side = 0; side < 4; side++) {
            obc_box strip = *cells;
            int32_t *const edges[] = {&cells->min.x, &cells->min.y, &cells->max.x, &cells->max.y};
            int32_t *const inner_edges[] = {&strip.max.x, &strip.max.y, &strip.min.x, &strip.min.y};
            *inner_edges[side] = *edges[side] + (side < 2 ? step : -step);
            if (*edges[side % 2 + 2] - *edges[side % 2] > step &&
                !touches_cells(walk, patch, strip))
                *edges[side] = *inner_edges[side];
        }
    }
}

static void fill(obc_patch *patch, const obc_height_block *block, const obc_height_grid *grid)
{
    patch->lowest_m = block->lowest_m;
    if (grid->refinement > 0) {
        obc_spline_refine(patch, block, grid);
        return;
    }
    patch->void_rows = block->void_rows;
    for (int32_t y = patch->cells.min.y; y <= patch->cells.max.y + 2; y++) {
#pragma GCC unroll 27
        for (int32_t x = 0; x < OBC_PATCH_SIDE; x++)
            patch->heights_q16[y][x] = block->heights_m[y][x] * 65536;
    }
}

void obc_patch_walk_start(obc_patch_walk *walk, const obc_scene *scene, obc_height_grid grid,
                          const obc_terrain_layer *layer, const obc_region *region)
{
    const obc_box wanted = obc_box_intersection(region->box, scene->bounds);
    const obc_box patches = obc_box_is_empty(wanted)
                                ? (obc_box){{0, 0}, {0, -1}}
                                : obc_patches_in(&grid, obc_box_grow(wanted, 1));
    *walk = (obc_patch_walk){scene, layer, grid, *region, patches, patches.min};
}

/* The walk finishes one block before it starts the next, so that each is decoded only once. */
static obc_point patch_after(const obc_patch_walk *walk, obc_point at)
{
    const int32_t within = (1 << walk->grid.refinement) - 1;
    const obc_box all = walk->patches;
    const obc_box block = obc_box_intersection(
        all, (obc_box){{at.x & ~within, at.y & ~within}, {at.x | within, at.y | within}});
    if (at.x < block.max.x)
        return (obc_point){at.x + 1, at.y};
    if (at.y < block.max.y)
        return (obc_point){block.min.x, at.y + 1};
    return at.x < all.max.x ? (obc_point){at.x + 1, block.min.y} : (obc_point){all.min.x, at.y + 1};
}

bool obc_patch_walk_next(obc_patch_walk *walk, obc_patch *patch, obc_faults *faults)
{
    const obc_scene *scene = walk->scene;
    const uint32_t refinement = walk->grid.refinement;
    while (walk->next.y <= walk->patches.max.y) {
        const obc_point index = walk->next;
        walk->next = patch_after(walk, index);
        patch->index = index;
        patch->box_udeg = obc_patch_box_udeg(&walk->grid, index);
        if (!obc_region_touches(&walk->region, obc_box_grow(patch->box_udeg, 1)))
            continue;
        const obc_height_block *block = scene->terrain->block(
            scene->terrain->source, walk->grid.level,
            (obc_point){index.x >> refinement, index.y >> refinement}, faults);
        if (block && has_something_for(walk, block, patch)) {
            choose_cells(walk, patch);
            fill(patch, block, &walk->grid);
            return true;
        }
    }
    return false;
}
