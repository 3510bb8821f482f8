#include "host/codec/bounds.h"

#include "base/ground.h"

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
