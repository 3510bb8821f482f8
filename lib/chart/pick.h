/* Lists the objects of a chart that lie at a place. */
#ifndef OBC_CHART_PICK_H
#define OBC_CHART_PICK_H

#include "chart/cells.h"
#include "host/codec/json.h"

#define OBC_PICK_RADIUS_PX 10

/* Returns an array of the points, then the lines, and then the areas, each kind with the nearest or
 * smallest first. Only cells that show at `mpp` are looked at.
 * The words for classes and attributes come from the library's folder, which may be NULL. */
cJSON *obc_chart_pick(obc_map_file *map, const char *library_folder, obc_point at_udeg, float mpp,
                      double radius_m, GError **error);

#endif
