/* Turns the OSM objects that were read into shapes, once the bounds are settled. */
#ifndef OBCM_BUILD_INPUT_ASSEMBLY_H
#define OBCM_BUILD_INPUT_ASSEMBLY_H

#include "input/map_input.h"

/* Frees the objects, and keeps what they say about the shore. */
void assemble_objects(map_input *input);

/* OSM has only coastlines, so the sea is worked out from them unless a shapefile gives it. */
void assemble_sea(map_input *input);

#endif
