#include "obcm/route_simplify.h"

#include "base/ground.h"

_Static_assert(OBC_MAX_STRETCH_POINTS <= 64, "each point has a bit");

/* Returns the point between two others that is furthest from their chord, or 0 if all are within
 * the tolerance. */
static uint32_t furthest_point(const obc_route_point *points, uint32_t first, uint32_t last,
                               float tolerance_udeg)
{
    const obc_point a = points[first].at;
    const obc_point b = points[last].at;
    const float aspect = (float)obc_ground_aspect_q30(a.y / 2 + b.y / 2) / (float)OBC_ONE_Q30;
    const float chord_x = (float)(b.x - a.x) * aspect;
    const float chord_y = (float)(b.y - a.y);
    const float chord_squared = chord_x * chord_x + chord_y * chord_y;
    const float inverse = chord_squared > 0 ? 1 / chord_squared : 0;

    float most = tolerance_udeg * tolerance_udeg;
    uint32_t furthest = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        const float x = (float)(points[i].at.x - a.x) * aspect;
        const float y = (float)(points[i].at.y - a.y);
        const float share = (x * chord_x + y * chord_y) * inverse;
        const float along = share > 1 ? 1 : share < 0 ? 0 : share;
        const float off_x = x - along * chord_x;
        const float off_y = y - along * chord_y;
        if (off_x * off_x + off_y * off_y > most) {
            most = off_x * off_x + off_y * off_y;
            furthest = i;
        }
    }
    return furthest;
}

uint64_t obcr_needed_points(obc_stretch stretch, float tolerance_udeg)
{
    uint64_t needed = 1U | UINT64_C(1) << (stretch.count - 1);
    for (uint32_t first = 0; first + 1 < stretch.count;) {
        uint32_t last = first + 1;
        while (!(needed >> last & 1U))
            last++;
        const uint32_t split =
            last > first + 1 ? furthest_point(stretch.points, first, last, tolerance_udeg) : 0;
        if (split > 0)
            needed |= UINT64_C(1) << split;
        else
            first = last;
    }
    return needed;
}
