/* Turns the OSM objects that were read into shapes, once the bounds are settled. */
#ifndef OBCM_BUILD_INPUT_ASSEMBLY_H
#define OBCM_BUILD_INPUT_ASSEMBLY_H

#include "input/map_input.h"

/* Sorts the objects, and makes the sites for the index of names. */
void assemble_sites(map_input *input);

/* Also keeps what the objects say about the shore. */
void assemble_objects(map_input *input);

/* The same for a slice of a file. See osm_conversion. */
void assemble_slice(map_input *input, path town_sample);

/* OSM has only coastlines, so the sea is worked out from them unless a shapefile gives it. */
void assemble_sea(map_input *input);

#endif
