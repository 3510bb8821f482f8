#include "geometry/douglas_peucker.h"

#include <string.h>

#include "base/ground.h"

/* Below this depth of recursion, a stretch is split in the middle instead of at its furthest point.
 * A zigzag would otherwise take quadratic time. */
enum { MAX_UNEVEN_DEPTH = 32 };

typedef struct {
    const obc_point *points;
    double tolerance_udeg;
    bool *is_kept;
} simplification;

/* Returns the point of the stretch that is furthest from its chord, or 0 if all are within the
 * tolerance. */
static size_t furthest_point(const simplification *tool, size_t first, size_t last)
{
    const obc_point *points = tool->points;
    const obc_point a = points[first];
    const obc_point b = points[last];
    const double aspect = (double)obc_ground_aspect_q30(a.y / 2 + b.y / 2) / OBC_ONE_Q30;
    const double chord_x = ((double)b.x - a.x) * aspect;
    const double chord_y = (double)b.y - a.y;
    const double chord_squared = chord_x * chord_x + chord_y * chord_y;
    const double inverse = chord_squared > 0 ? 1 / chord_squared : 0;

    double most = tool->tolerance_udeg * tool->tolerance_udeg;
    size_t furthest = 0;
    for (size_t i = first + 1; i < last; i++) {
        const double x = ((double)points[i].x - a.x) * aspect;
        const double y = (double)points[i].y - a.y;
        const double share = (x * chord_x + y * chord_y) * inverse;
        const double along = share > 1 ? 1 : share < 0 ? 0 : share;
        const double off_x = x - along * chord_x;
        const double off_y = y - along * chord_y;
        /* Written without a branch, which could not be predicted. */
        const double off_squared = off_x * off_x + off_y * off_y;
        furthest = off_squared > most ? i : furthest;
        most = off_squared > most ? off_squared : most;
    }
    return furthest;
}

static void keep_needed_points(const simplification *tool, size_t first, size_t last,
                               uint32_t depth)
{
    size_t split = last > first + 1 ? furthest_point(tool, first, last) : 0;
    if (split == 0)
        return;
    if (depth > MAX_UNEVEN_DEPTH)
        split = (first + last) / 2;
    tool->is_kept[split] = true;
    keep_needed_points(tool, first, split, depth + 1);
    keep_needed_points(tool, split, last, depth + 1);
}

void douglas_peucker(const obc_point *points, size_t count, double tolerance_udeg, bool *is_kept)
{
    memset(is_kept, 0, count * sizeof *is_kept);
    is_kept[0] = is_kept[count - 1] = true;
    keep_needed_points(&(simplification){points, tolerance_udeg, is_kept}, 0, count - 1, 0);
}
