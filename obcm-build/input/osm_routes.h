/* Layers that take the members of relations. */
#ifndef OBCM_BUILD_INPUT_OSM_ROUTES_H
#define OBCM_BUILD_INPUT_OSM_ROUTES_H

#include "input/osm_data.h"

/* Gives each member way the class and captions that its relations add up to. The data must be
 * settled. */
void osm_apply_routes(osm_data *data, tag_classifier *classifier);

#endif
