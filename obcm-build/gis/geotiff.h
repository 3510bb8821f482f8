/* Reads heights from a GeoTIFF in any projection, through GDAL. */
#ifndef OBCM_BUILD_GIS_GEOTIFF_H
#define OBCM_BUILD_GIS_GEOTIFF_H

#include "base/geometry.h"
#include "host/os/message.h"

typedef struct {
    int16_t *heights_m; /* rows from north to south; the outer ones lie on the box's edges */
    int32_t columns;
    int32_t rows;
    obc_box box_udeg;
} height_grid;

typedef struct {
    char *path;
    char *crs; /* what the user gave for a file that names none, or else NULL */
    obc_box box_udeg;
    double cell_arcsec; /* from south to north */
} geotiff;

/* Finds where the file lies. `crs` may be NULL. */
bool geotiff_survey(geotiff *raster, const char *path, const char *crs, GError **error);
void geotiff_clear(geotiff *raster);

/* Sets those of the grid's heights that the file has. The grid must be square. */
bool geotiff_paint(const geotiff *raster, height_grid *grid, GError **error);

#endif
