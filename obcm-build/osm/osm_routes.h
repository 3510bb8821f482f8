/* Serves the layers that draw the members of relations, such as cycle routes. */
#ifndef OBCM_BUILD_OSM_OSM_ROUTES_H
#define OBCM_BUILD_OSM_OSM_ROUTES_H

#include "osm/osm_data.h"

/* Gives each member way the class and captions that follow from all its relations. The data must
 * have been sorted. */
void osm_apply_routes(osm_data *data, tag_classifier *classifier);

#endif
