/* Longitudes and boxes, as people read them. */
#ifndef OBC_HOST_CODEC_BOUNDS_H
#define OBC_HOST_CODEC_BOUNDS_H

#include "base/geometry.h"
#include "host/codec/json.h"

/* Returns the longitude in degrees, wrapped to lie between -180 and 180. */
double obc_longitude_degrees(int32_t lon_udeg);

/* Returns an array of the west, south, east and north sides, in degrees. */
cJSON *obc_bounds_json(obc_box bounds_udeg);

/* Returns text such as "latitude 1 to 2, longitude 3 to 4". */
char *obc_bounds_text(obc_box bounds_udeg);

#endif
