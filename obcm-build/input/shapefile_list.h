/* Finds the shapefiles that an input stands for: itself, or those in a folder or a zip. */
#ifndef OBCM_BUILD_SHAPEFILE_LIST_H
#define OBCM_BUILD_SHAPEFILE_LIST_H

#include "host/os/message.h"
#include "host/os/vec.h"

typedef struct {
    char *path;
    char *name; /* for messages */
} shapefile_source;

typedef struct {
    VEC(shapefile_source) files;
    VEC(char *) unpacked; /* temporary folders */
} shapefile_list;

void shapefile_list_add(shapefile_list *list, const char *path);
bool shapefile_list_add_folder(shapefile_list *list, const char *folder, GError **error);
bool shapefile_list_add_zip(shapefile_list *list, const char *path, GError **error);
void shapefile_list_clear(shapefile_list *list);

/* Finds the file beside a .shp that has another ending, in upper or lower case. Returns NULL if
 * there is none. */
char *shapefile_sibling(const char *path, const char *ending);

#endif
