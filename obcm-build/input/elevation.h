/* Reads SRTM tiles. Each holds the heights of one square degree, and only its file name says
 * which. */
#ifndef OBCM_BUILD_INPUT_ELEVATION_H
#define OBCM_BUILD_INPUT_ELEVATION_H

#include "base/geometry.h"
#include "host/os/message.h"
#include "host/os/vec.h"

typedef struct {
    int16_t *heights_m; /* rows from north to south; the outer ones lie on the box's edges */
    int32_t columns;
    int32_t rows;
    obc_box box_udeg;
} height_grid;

typedef struct {
    char *path;
    char *name;        /* for messages */
    int64_t zip_entry; /* negative for a file of its own */
    obc_box box_udeg;
} elevation_tile;

typedef VEC(elevation_tile) tile_list;

/* Says whether this is a .hgt or .hgt.gz file, or a zip or a folder that holds some. */
bool elevation_is_input(const char *location);

/* Appends the input's tiles, without reading their heights. */
bool elevation_list(tile_list *tiles, const char *location, GError **error);
void elevation_list_clear(tile_list *tiles);

/* The caller frees the grid's heights. */
bool elevation_read(const elevation_tile *tile, height_grid *grid, GError **error);

#endif
