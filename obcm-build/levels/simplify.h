/* Simplifies paths, and rounds them to a level's grid. Each arc between two junctions is simplified
 * alone, and gives the same result in either direction, so all paths that share it agree. */
#ifndef OBCM_BUILD_SIMPLIFY_H
#define OBCM_BUILD_SIMPLIFY_H

#include "base/ground.h"
#include "levels/junctions.h"
#include "obcm/map.h"

static inline obc_point grid_round(obc_point udeg, obcm_grid grid)
{
    return (obc_point){(udeg.x + (1 << grid.x_shift >> 1)) >> grid.x_shift,
                       (udeg.y + (1 << grid.y_shift >> 1)) >> grid.y_shift};
}

static inline double simplify_tolerance_udeg(const style_level *level)
{
    return level->simplify_px * level->detail_mpp / (double)OBC_METRES_PER_UDEG;
}

/* Each thread needs one of its own. */
typedef struct {
    double tolerance_udeg;
    obcm_grid grid;
    const junction_set *junctions;
    size_t point_number; /* of the next path's first, among the junctions */
    point_list arc;
    VEC(bool) is_kept;
} simplifier;

/* Appends the path in grid steps, unless nothing is left of it. */
void simplify_path(simplifier *tool, path line, bool is_ring, path_list *out);

void simplifier_clear(simplifier *tool);

#endif
