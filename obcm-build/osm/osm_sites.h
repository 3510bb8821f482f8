/* Finds the sites of the OSM objects that are places. */
#ifndef OBCM_BUILD_OSM_OSM_SITES_H
#define OBCM_BUILD_OSM_OSM_SITES_H

#include "geometry/sites.h"
#include "osm/osm_shapes.h"

void osm_make_sites(const osm_conversion *source, site_list *sites);

#endif
