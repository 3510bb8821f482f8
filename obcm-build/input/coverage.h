/* Works out which part of its bounds a map has data for. Heights are stored only there, and a
 * style's "no_data" colours the rest. */
#ifndef OBCM_BUILD_INPUT_COVERAGE_H
#define OBCM_BUILD_INPUT_COVERAGE_H

#include "input/map_input.h"

/* Fills in the input's `mask` and `coverage`. The shapes and the bounds must be final. */
void coverage_find(map_input *input);

/* Adds the rest of the bounds as an area, if the style has a colour for it. */
void coverage_add_gaps(map_input *input);

#endif
