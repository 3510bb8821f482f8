/* Reads the layers of GeoJSON, GeoPackage, FlatGeobuf, KML and CSV files, through GDAL. */
#ifndef OBCM_BUILD_GIS_GIS_FILE_H
#define OBCM_BUILD_GIS_GIS_FILE_H

#include "gis/features.h"
#include "gis/gdal.h"

bool gis_file_read(const gis_source *source, const feature_settings *settings, GError **error);

/* The parts of one kind that a geometry has. It starts as all zero. */
typedef struct {
    VEC(double) x;
    VEC(double) y;
    VEC(double) z;
    VEC(int) starts;
} geometry_parts;

/* The result lasts until `parts` is used again. Curves become lines. */
feature_geometry geometry_parts_take(geometry_parts *parts, gdal_geometry *geometry,
                                     source_geometry kind);
void geometry_parts_clear(geometry_parts *parts);

#endif
