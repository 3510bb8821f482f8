/* Reads a shapefile's points, lines and polygons. */
#ifndef OBCM_BUILD_SHAPEFILE_H
#define OBCM_BUILD_SHAPEFILE_H

#include "gis/features.h"

bool shapefile_read(const gis_source *source, const feature_settings *settings, GError **error);

#endif
