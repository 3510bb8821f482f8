/* Finds the GIS files that an input stands for: itself, or the shapefiles and chart cells in a
 * folder or a zip. */
#ifndef OBCM_BUILD_GIS_LIST_H
#define OBCM_BUILD_GIS_LIST_H

#include "formats/sniff.h"
#include "host/os/vec.h"

typedef struct {
    char *path;
    char *name; /* for messages */
    input_format format;
    GBytes *bytes; /* of a file that GDAL reads */
} gis_source;

typedef struct {
    VEC(gis_source) files;
    VEC(gis_source) updates; /* of cells */
    VEC(char *) unpacked;    /* temporary folders */
} gis_list;

/* The list takes the bytes. */
void gis_list_add(gis_list *list, const char *path, input_format format, GBytes *bytes);
bool gis_list_add_folder(gis_list *list, const char *folder, GError **error);
bool gis_list_add_zip(gis_list *list, const char *path, GError **error);

/* Adds a cell, with the updates that lie beside it. */
bool gis_list_add_cell(gis_list *list, const char *path, GError **error);
void gis_list_clear(gis_list *list);

/* Tells whether a name ends in three digits, as those of cells and their updates do. */
bool gis_is_cell_file(const char *path);

/* Tells whether the path is a cell, or a folder or a zip that has one. */
bool gis_path_has_cells(const char *path);

/* Finds the file beside a .shp that has another ending, in upper or lower case. Returns NULL if
 * there is none. */
char *shapefile_sibling(const char *path, const char *ending);

#endif
