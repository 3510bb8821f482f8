#include "host/codec/bounds.h"

#include "base/ground.h"
#include "host/codec/position.h"
#include "host/os/cli.h"

double obc_longitude_degrees(int32_t lon_udeg)
{
    return (double)obc_longitude_near(lon_udeg, 0) / OBC_UDEG_PER_DEGREE;
}

char *obc_bounds_text(obc_box bounds_udeg)
{
    return g_strdup_printf("latitude %.4f to %.4f, longitude %.4f to %.4f", bounds_udeg.min.y / 1e6,
                           bounds_udeg.max.y / 1e6, obc_longitude_degrees(bounds_udeg.min.x),
                           obc_longitude_degrees(bounds_udeg.max.x));
}

cJSON *obc_bounds_json(obc_box bounds_udeg)
{
    const double sides[] = {obc_longitude_degrees(bounds_udeg.min.x), bounds_udeg.min.y / 1e6,
                            obc_longitude_degrees(bounds_udeg.max.x), bounds_udeg.max.y / 1e6};
    return cJSON_CreateDoubleArray(sides, 4);
}

obc_box obc_box_from_sides(obc_point south_west_udeg, obc_point north_east_udeg)
{
    if (north_east_udeg.x < south_west_udeg.x)
        north_east_udeg.x += OBC_TURN_UDEG;
    return (obc_box){south_west_udeg, north_east_udeg};
}

const char *obc_box_from_degrees(const double sides[4], obc_box *box_udeg)
{
    if (fabs(sides[0]) > 180 || fabs(sides[2]) > 180 || fabs(sides[1]) > 90 || fabs(sides[3]) > 90)
        return "is out of range; the order is west, south, east, north";
    *box_udeg = obc_box_from_sides(obc_position_from_degrees(sides[0], sides[1]),
                                   obc_position_from_degrees(sides[2], sides[3]));
    return box_udeg->min.y >= box_udeg->max.y || box_udeg->min.x == box_udeg->max.x
               ? "has no area; the order is west, south, east, north"
               : NULL;
}

bool obc_cli_bbox(const char *text, obc_box *box_udeg, GError **error)
{
    double sides[4];
    if (!obc_parse_numbers(text, sides, 4))
        return obc_misuse(error, "--bbox takes W,S,E,N, such as 6.0,50.7,6.2,50.8, not \"%s\"",
                          text);
    const char *fault = obc_box_from_degrees(sides, box_udeg);
    return !fault || obc_misuse(error, "--bbox %s %s", text, fault);
}
