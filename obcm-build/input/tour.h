/* Narrows a map to the corridor along a tour, for --around. */
#ifndef OBCM_BUILD_INPUT_TOUR_H
#define OBCM_BUILD_INPUT_TOUR_H

#include "host/files/route_file.h"
#include "input/map_input.h"

/* The shapes must have been placed in the bounds, and the tour's track loaded. */
bool tour_keep_corridor(map_input *input, const obc_route_file *tour, double radius_km,
                        GError **error);

#endif
