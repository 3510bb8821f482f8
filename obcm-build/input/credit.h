/* The credit that a map owes to the owners of its data. */
#ifndef OBCM_BUILD_INPUT_CREDIT_H
#define OBCM_BUILD_INPUT_CREDIT_H

#include "input/map_input.h"

/* Tells the well-known sources of files by their names. */
void credit_gis_file(map_input *input, const char *name);

void credit_heights(map_input *input, const elevation_tile *tile);

char *credit_text(const map_input *input);

#endif
