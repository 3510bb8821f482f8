#include "scene/patch_walk.h"

#include "scene/spline.h"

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
