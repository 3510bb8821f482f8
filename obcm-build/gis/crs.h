/* Converts a file's coordinates to degrees. */
#ifndef OBCM_BUILD_CRS_H
#define OBCM_BUILD_CRS_H

#include <proj.h>

#include "gis/gis_list.h"

#define CRS_ADVICE "name its coordinate system with --crs, such as --crs EPSG:3857"

typedef struct {
    PJ_CONTEXT *context;
    PJ *to_degrees;   /* NULL if nothing says what the coordinates are */
    const char *lack; /* says so, of a point that is not in degrees */
} projection;

/* `crs` is what the user gave, and overrides what the file has `declared`. Either may be NULL. */
bool projection_open(projection *system, const char *name, const char *declared, const char *crs,
                     GError **error);

/* The same, for a file that declares it in a .prj file beside it. */
bool projection_open_beside(projection *system, const gis_source *source, const char *crs,
                            GError **error);

/* Returns the user's words in a form that PROJ and GDAL take. */
char *projection_definition(const char *crs);

/* Converts the points in place, and returns `count`. If a point is not on the Earth, this returns
 * its index instead, and leaves it as it was. */
size_t projection_apply(const projection *system, double *x, double *y, size_t count);

void projection_clear(projection *system);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(projection, projection_clear)

#endif
