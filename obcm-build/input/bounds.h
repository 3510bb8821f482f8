/* Decides the map's bounds. They are the user's if there is a --bbox, otherwise those that the
 * files declare, and otherwise those of the data. */
#ifndef OBCM_BUILD_INPUT_BOUNDS_H
#define OBCM_BUILD_INPUT_BOUNDS_H

#include "input/map_input.h"

/* Notes the region that an OSM file covers, once it has been read. */
void bounds_add_osm_file(map_input *input, const osm_sink *file);

/* Sets the bounds as far as they are known without the shapefiles, which are clipped to them. */
void bounds_estimate(map_input *input);

/* Makes the bounds final, and joins the regions that touch each other. */
void bounds_settle(map_input *input);

#endif
