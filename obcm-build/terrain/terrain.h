/* Adds what the height tiles give to a map. */
#ifndef OBCM_BUILD_TERRAIN_TERRAIN_H
#define OBCM_BUILD_TERRAIN_TERRAIN_H

#include "input/map_input.h"

bool terrain_add_contours(map_input *input, GError **error);

/* Names the tiles that were not given, though others were and the map has land there. The shapes
 * must already be cut to the bounds and to any tour. */
void terrain_warn_of_missing_tiles(const map_input *input);

#endif
