/* Opens each input and hands it to the reader of its format. */
#ifndef OBCM_BUILD_INPUT_SOURCES_H
#define OBCM_BUILD_INPUT_SOURCES_H

#include "input/map_input.h"

/* Checks the names alone, so that a slip in the last one is reported before the first is read. */
bool sources_check_paths(char *const *names, size_t count, GError **error);

/* Reads the OSM files. Shapefiles and height tiles are only listed, since they need the bounds. */
bool sources_open(map_input *input, GError **error);

bool sources_read_gis_files(map_input *input, GError **error);

#endif
