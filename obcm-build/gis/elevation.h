/* Reads heights as tiles of one square degree. An SRTM file is one, and only its name says which.
 * GeoTIFFs are cut into them. */
#ifndef OBCM_BUILD_GIS_ELEVATION_H
#define OBCM_BUILD_GIS_ELEVATION_H

#include "gis/geotiff.h"
#include "host/os/vec.h"

typedef struct {
    char *path;
    char *name;        /* for messages */
    int64_t zip_entry; /* negative for a file of its own */
    obc_box box_udeg;
    obc_box data_udeg;   /* the part of it that may have heights */
    GArray *rasters;     /* all the GeoTIFFs of the build, if it is made of them; or else NULL */
    int32_t step_arcsec; /* that they are sampled at */
} elevation_tile;

typedef VEC(elevation_tile) tile_list;

/* Says whether this is a .hgt, .hgt.gz or .tif file, a folder that holds some, or a zip of .hgt
 * files. */
bool elevation_is_input(const char *location);

/* Appends the input's tiles, without reading their heights. `crs` may be NULL. */
bool elevation_list(tile_list *tiles, const char *location, const char *crs, GError **error);
void elevation_list_clear(tile_list *tiles);

/* The caller frees the grid's heights. */
bool elevation_read(const elevation_tile *tile, height_grid *grid, GError **error);

#endif
