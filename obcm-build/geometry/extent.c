#include "geometry/extent.h"

extent extent_empty(void)
{
    return (extent){obc_box_empty(), obc_box_empty()};
}

void extent_add_point(extent *data, obc_point point_udeg)
{
    const int32_t lon = obc_longitude_near(point_udeg.x, 0);
    data->plain = obc_box_add(data->plain, (obc_point){lon, point_udeg.y});
    data->pacific = obc_box_add(
        data->pacific, (obc_point){obc_longitude_near(lon, OBC_HALF_TURN_UDEG), point_udeg.y});
}

void extent_add_box(extent *data, obc_box box_udeg)
{
    if (obc_box_is_empty(box_udeg))
        return;
    extent_add_point(data, box_udeg.min);
    extent_add_point(data, box_udeg.max);
    /* One of the two boxes wraps at 180 degrees and the other at 0. Data that crosses such a seam
     * makes that box as wide as the Earth. */
    for (int32_t seam = -OBC_TURN_UDEG; seam <= OBC_TURN_UDEG; seam += OBC_HALF_TURN_UDEG) {
        if (box_udeg.min.x < seam && seam < box_udeg.max.x) {
            extent_add_point(data, (obc_point){seam - 1, box_udeg.min.y});
            extent_add_point(data, (obc_point){seam + 1, box_udeg.min.y});
        }
    }
}

void extent_add(extent *data, const extent *more)
{
    data->plain = obc_box_union(data->plain, more->plain);
    data->pacific = obc_box_union(data->pacific, more->pacific);
}

obc_box extent_box(const extent *data)
{
    const uint32_t pacific_udeg = obc_separation(data->pacific.min.x, data->pacific.max.x);
    const bool is_pacific = pacific_udeg < OBC_HALF_TURN_UDEG &&
                            pacific_udeg < obc_separation(data->plain.min.x, data->plain.max.x);
    return is_pacific ? data->pacific : data->plain;
}
