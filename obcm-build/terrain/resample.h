/* Brings a tile's heights onto the map's grid. */
#ifndef OBCM_BUILD_TERRAIN_RESAMPLE_H
#define OBCM_BUILD_TERRAIN_RESAMPLE_H

#include "geometry/geos.h"
#include "gis/elevation.h"
#include "terrain/height_store.h"

obc_point height_grid_step_arcsec(const height_grid *tile);

/* Writes the squares of level 0 that lie in the tile and near the coverage. A sample that lies on
 * one of the tile's keeps its height exactly, and a void never replaces a height. */
void resample_tile(height_store *store, const height_grid *tile, geos_index *coverage);

#endif
