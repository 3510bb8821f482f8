/* Converts a shapefile's coordinates to degrees. */
#ifndef OBCM_BUILD_CRS_H
#define OBCM_BUILD_CRS_H

#include <proj.h>

#include "input/shapefile_list.h"

#define CRS_ADVICE "name its coordinate system with --crs, such as --crs EPSG:3857"

typedef struct {
    PJ_CONTEXT *context;
    PJ *to_degrees; /* NULL if nothing says what the coordinates are */
} projection;

/* `crs` overrides the .prj file, and may be NULL. */
bool projection_open(projection *system, const shapefile_source *source, const char *crs,
                     GError **error);

/* Converts the points in place, and returns `count`. If a point is not on the Earth, this returns
 * its index instead, and leaves it as it was. */
size_t projection_apply(const projection *system, double *x, double *y, size_t count);

void projection_clear(projection *system);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(projection, projection_clear)

#endif
