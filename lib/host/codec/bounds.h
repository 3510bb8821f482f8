/* Longitudes and boxes, as people read them. */
#ifndef OBC_HOST_CODEC_BOUNDS_H
#define OBC_HOST_CODEC_BOUNDS_H

#include "base/geometry.h"
#include "host/codec/json.h"

/* Returns the longitude in degrees, wrapped to lie between -180 and 180. */
double obc_longitude_degrees(int32_t lon_udeg);

/* Makes a box from two corners. If east is less than west, the box crosses the 180th meridian. */
obc_box obc_box_from_sides(obc_point south_west_udeg, obc_point north_east_udeg);

/* Takes the west, south, east and north sides in degrees. Returns what is wrong with them, or NULL.
 */
const char *obc_box_from_degrees(const double sides[4], obc_box *box_udeg);

/* Reads the value of --bbox. */
bool obc_cli_bbox(const char *text, obc_box *box_udeg, GError **error);

/* Returns an array of the west, south, east and north sides, in degrees. */
cJSON *obc_bounds_json(obc_box bounds_udeg);

/* Returns text such as "latitude 1 to 2, longitude 3 to 4". */
char *obc_bounds_text(obc_box bounds_udeg);

#endif
