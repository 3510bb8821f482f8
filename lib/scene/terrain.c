#include "scene/terrain.h"

enum {
    /* Cells are 3.4 to 8 pixels from south to north. Finer ones would cost more than they show, and
     * coarser ones would give contours visible corners. These are in scale codes. */
    SMALLEST_CELL_CODES = 14,
    LARGEST_CELL_CODES = 24,
    /* A finer cell would be only a few microdegrees, which is all that positions can tell. */
    MOST_REFINEMENT = 5,
    /* A patch of one arc second a cell spans this many microdegrees, divided by three. */
    PATCH_THIRDS_UDEG = 20000,
};

void obc_height_block_measure(obc_height_block *block)
{
    int32_t lowest_m = OBC_HIGHEST_M;
    int32_t highest_m = OBC_LOWEST_M;
    block->has_voids = false;
    for (uint32_t row = 0; row < OBC_PATCH_SIDE; row++) {
        for (int16_t *at = block->heights_m[row]; at < block->heights_m[row] + OBC_PATCH_SIDE;
             at++) {
            if (*at >= lowest_m && *at <= highest_m)
                continue;
            if (*at < OBC_LOWEST_M || *at > OBC_HIGHEST_M) {
                *at = OBC_VOID_M;
                block->has_voids = true;
            } else {
                lowest_m = obc_min(lowest_m, *at);
                highest_m = obc_max(highest_m, *at);
            }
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
    const int32_t refinement = obc_clamp(
        (cell_code - LARGEST_CELL_CODES - scale_code + octave - 1) / octave, 0, MOST_REFINEMENT);
    *grid = (obc_height_grid){
        (uint32_t)level,
        (uint32_t)refinement,
        {terrain->step_arcsec.x << level, terrain->step_arcsec.y << level},
        refinement > 0 ? cell_code - LARGEST_CELL_CODES - (refinement - 1) * octave - 1
                       : cell_code - SMALLEST_CELL_CODES + wanted * octave,
    };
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
    int32_t weights_q30[4];
} spline_place;

static spline_place place_of(const obc_height_grid *grid, int32_t patch, int32_t corner)
{
    const int32_t parts = 1 << grid->refinement;
    const int32_t fine = (patch & (parts - 1)) * OBC_PATCH_CELLS + corner;
    const int32_t t = (fine & (parts - 1)) << (MOST_REFINEMENT - grid->refinement);
    const int32_t u = (1 << MOST_REFINEMENT) - t;
    /* The weights are sixths of cubes, and add up to exactly one so that flat ground stays flat. */
    const int32_t sixth = (1 << (30 - 3 * MOST_REFINEMENT)) / 6;
    const int32_t before = u * u * u * sixth;
    const int32_t after = t * t * t * sixth;
    const int32_t next = (t << (30 - MOST_REFINEMENT)) + before - 2 * after;
    return (spline_place){(fine >> grid->refinement) + 1,
                          {before, OBC_ONE_Q30 - before - next - after, next, after}};
}

OBC_INLINE int32_t weigh(const int32_t *heights_q16, const int32_t *weights_q30)
{
    return (int32_t)(((int64_t)heights_q16[0] * weights_q30[0] +
                      (int64_t)heights_q16[1] * weights_q30[1] +
                      (int64_t)heights_q16[2] * weights_q30[2] +
                      (int64_t)heights_q16[3] * weights_q30[3]) >>
                     30);
}

/* Beside a void the ground goes straight on, so the void is no larger than it was stored. */
static int32_t weigh_beside_voids(const int32_t *heights_q16, const int32_t *weights_q30)
{
    int32_t known[4] = {heights_q16[0], heights_q16[1], heights_q16[2], heights_q16[3]};
    const bool is_on_sample = weights_q30[3] == 0;
    if (known[1] == OBC_VOID_Q16 || (known[2] == OBC_VOID_Q16 && !is_on_sample))
        return OBC_VOID_Q16;
    if (is_on_sample && (known[0] == OBC_VOID_Q16 || known[2] == OBC_VOID_Q16))
        return known[1];
    if (known[0] == OBC_VOID_Q16)
        known[0] = 2 * known[1] - known[2];
    if (known[3] == OBC_VOID_Q16)
        known[3] = 2 * known[2] - known[1];
    return weigh(known, weights_q30);
}

static int32_t stored_q16(const obc_height_block *block, int32_t row, int32_t column)
{
    /* A void becomes OBC_VOID_Q16 by itself. */
    return (uint32_t)row < OBC_PATCH_SIDE && (uint32_t)column < OBC_PATCH_SIDE
               ? block->heights_m[row][column] * 65536
               : OBC_VOID_Q16;
}

static int32_t weigh_column(const obc_height_block *block, const spline_place *row, int32_t column)
{
    int32_t heights_q16[4];
    for (int32_t i = 0; i < 4; i++)
        heights_q16[i] = stored_q16(block, row->sample - 1 + i, column);
    return weigh_beside_voids(heights_q16, row->weights_q30);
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
    return weigh_beside_voids(line_q16, column.weights_q30);
}

/* This gives the same heights as obc_patch_height_q16, but shares the work along each row. */
static void refine(obc_patch *patch, const obc_height_block *block, const obc_height_grid *grid)
{
    spline_place columns[OBC_PATCH_SIDE];
    for (int32_t x = 0; x < OBC_PATCH_SIDE; x++)
        columns[x] = place_of(grid, patch->index.x, x - 1);
    int32_t line_q16[OBC_PATCH_SIDE + 2]; /* it starts one sample west of the block */
    for (int32_t y = 0; y < OBC_PATCH_SIDE; y++) {
        const spline_place row = place_of(grid, patch->index.y, y - 1);
        for (int32_t x = columns[0].sample - 1; x <= columns[OBC_PATCH_SIDE - 1].sample + 2; x++)
            line_q16[x + 1] = weigh_column(block, &row, x);
        for (int32_t x = 0; x < OBC_PATCH_SIDE; x++) {
            const int32_t *four = line_q16 + columns[x].sample;
            patch->heights_q16[y][x] = block->has_voids || x == 0 || x >= OBC_PATCH_SIDE - 2
                                           ? weigh_beside_voids(four, columns[x].weights_q30)
                                           : weigh(four, columns[x].weights_q30);
        }
    }
}

/* A spline stays within the heights that it weighs, so they say whether a patch is worth making. */
static bool has_something_for(const obc_patch_walk *walk, const obc_height_block *block,
                              obc_point index)
{
    int32_t lowest_m = block->lowest_m;
    int32_t highest_m = block->highest_m;
    if (walk->grid.refinement > 1 && !block->has_voids) {
        const obc_height_grid *grid = &walk->grid;
        const obc_point first = {place_of(grid, index.x, 0).sample,
                                 place_of(grid, index.y, 0).sample};
        const int32_t count = ((OBC_PATCH_CELLS - 1) >> grid->refinement) + 4;
        lowest_m = highest_m = block->heights_m[first.y][first.x];
        for (int32_t y = first.y - 1; y < obc_min(first.y + count, OBC_PATCH_SIDE); y++) {
            for (int32_t x = first.x - 1; x < obc_min(first.x + count, OBC_PATCH_SIDE); x++) {
                lowest_m = obc_min(lowest_m, block->heights_m[y][x]);
                highest_m = obc_max(highest_m, block->heights_m[y][x]);
            }
        }
    }
    if (walk->scene->styles[walk->layer->layer].kind != OBC_LINE)
        return highest_m > lowest_m;
    return highest_m > lowest_m && obc_contour_between(walk->layer, lowest_m * 65536,
                                                       highest_m * 65536, block->lowest_m) >= 0;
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

static void fill(obc_patch *patch, const obc_patch_walk *walk, const obc_height_block *block)
{
    const obc_box bounds = walk->scene->bounds;
    const obc_box box = patch->box_udeg;
    patch->cells = (obc_box){{nearest_edge(bounds.min.x, box.min.x, box.max.x),
                              nearest_edge(bounds.min.y, box.min.y, box.max.y)},
                             {nearest_edge(bounds.max.x, box.min.x, box.max.x),
                              nearest_edge(bounds.max.y, box.min.y, box.max.y)}};
    patch->lowest_m = block->lowest_m;
    patch->has_voids = block->has_voids;
    if (walk->grid.refinement > 0) {
        refine(patch, block, &walk->grid);
        return;
    }
    for (uint32_t y = 0; y < OBC_PATCH_SIDE; y++) {
        for (uint32_t x = 0; x < OBC_PATCH_SIDE; x++)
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
        if (block && has_something_for(walk, block, index)) {
            fill(patch, walk, block);
            return true;
        }
    }
    return false;
}
