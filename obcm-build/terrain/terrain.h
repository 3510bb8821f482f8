/* Adds what the height tiles give to a map. */
#ifndef OBCM_BUILD_TERRAIN_TERRAIN_H
#define OBCM_BUILD_TERRAIN_TERRAIN_H

#include "input/map_input.h"

bool terrain_add_contours(map_input *input, GError **error);

#endif
