#include "raster/clip.h"

static int32_t interpolate(int32_t from, int32_t to, int64_t part, int64_t whole)
{
    return (int32_t)(from + ((int64_t)to - from) * part / whole);
}

obc_point obc_cut_at_x(obc_point a, obc_point b, int32_t x)
{
    return (obc_point){x, interpolate(a.y, b.y, (int64_t)x - a.x, (int64_t)b.x - a.x)};
}

obc_point obc_cut_at_y(obc_point a, obc_point b, int32_t y)
{
    return (obc_point){interpolate(a.x, b.x, (int64_t)y - a.y, (int64_t)b.y - a.y), y};
}

static bool pull_inside(obc_box box, obc_point *end, obc_point other)
{
    if (obc_outcode(box, *end) & obc_outcode(box, other))
        return false;
    const int32_t x = obc_clamp(end->x, box.min.x, box.max.x);
    if (x != end->x)
        *end = obc_cut_at_x(*end, other, x);

    if (obc_outcode(box, *end) & obc_outcode(box, other))
        return false;
    const int32_t y = obc_clamp(end->y, box.min.y, box.max.y);
    if (y != end->y)
        *end = obc_cut_at_y(*end, other, y);
    return obc_box_holds(box, *end);
}

bool obc_clip_segment(obc_box box, obc_point *a, obc_point *b)
{
    if (obc_box_holds(box, *a) && obc_box_holds(box, *b))
        return true;
    return pull_inside(box, a, *b) && pull_inside(box, b, *a);
}
