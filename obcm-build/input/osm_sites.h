/* Finds the sites of the OSM objects that are places. */
#ifndef OBCM_BUILD_INPUT_OSM_SITES_H
#define OBCM_BUILD_INPUT_OSM_SITES_H

#include "input/osm_shapes.h"
#include "input/sites.h"

void osm_make_sites(const osm_conversion *source, site_list *sites);

#endif
