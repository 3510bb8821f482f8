#include "scene/terrain.h"

enum {
    /* These are sizes of a cell from south to north, in scale codes. Under 3.4 pixels, cells would
     * cost more than they show. Stored ones over 8 pixels would give contours visible corners, and
     * so would those of the smoother spline over 12. */
    SMALLEST_CELL_CODES = 14,
    LARGEST_STORED_CODES = 24,
    LARGEST_REFINED_CODES = 29,
    /* A finer cell would be only a few microdegrees, which is all that positions can tell. */
    MOST_REFINEMENT = 5,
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
         scale_code <= next && refinement < MOST_REFINEMENT;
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
    const int32_t t = (fine & (parts - 1)) << (MOST_REFINEMENT - grid->refinement);
    const int32_t u = (1 << MOST_REFINEMENT) - t;
    /* The weights are sixths of cubes. They add up to exactly one, so that flat ground stays flat,
     * and are centred exactly on the place, so that a slope stays straight. */
    const int32_t before = u * u * u * (1 << (16 - 3 * MOST_REFINEMENT)) / 6;
    const int32_t after = t * t * t * (1 << (16 - 3 * MOST_REFINEMENT)) / 6;
    const int32_t next = (t << (16 - MOST_REFINEMENT)) + before - 2 * after;
    return (spline_place){(fine >> grid->refinement) + 1,
                          t == 0,
                          {before, 65536 - before - next - after, next, after}};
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

/* This gives the same heights as obc_patch_height_q16, but shares the work along each row. */
static void refine(obc_patch *patch, const obc_height_block *block, const obc_height_grid *grid)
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

/* A spline stays within the heights that it weighs, so they say whether a patch is worth making. */
static bool has_something_for(const obc_patch_walk *walk, const obc_height_block *block,
                              const obc_patch *patch)
{
    const obc_height_grid *grid = &walk->grid;
    int32_t lowest_m = block->lowest_m;
    int32_t highest_m = block->highest_m;
    if (grid->refinement > 1 && block->void_rows == 0) {
        const obc_point first = {place_of(grid, patch->index.x, 0).sample,
                                 place_of(grid, patch->index.y, 0).sample};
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
        refine(patch, block, grid);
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
