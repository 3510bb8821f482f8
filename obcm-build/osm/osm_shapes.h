/* Turns OSM's ways and multipolygons into shapes. */
#ifndef OBCM_BUILD_OSM_SHAPES_H
#define OBCM_BUILD_OSM_SHAPES_H

#include "areas/assemble.h"
#include "areas/sea.h"
#include "geometry/shape.h"
#include "osm/osm_data.h"

typedef VEC(extract_region) region_list;

typedef struct {
    const osm_data *data; /* sorted by osm_data_sort */
    obc_box bounds_udeg;
    const region_list *regions;
    uint32_t jobs;
    repair_log *repairs;
    bool is_slice;    /* of a file, whose other ways may be a coast */
    path town_sample; /* of the whole file, if the data has too few ways to take one from */
} osm_conversion;

/* Appends the way's stretches of known nodes. Returns whether any node was absent. */
bool osm_way_stretches(const osm_conversion *source, const osm_object *way, path_list *out);

void osm_make_places(const osm_data *data, shape_list *shapes);

/* Appends the shapes in the order of their ids. `shore` stays empty if there is no coastline. */
void osm_make_shapes(const osm_conversion *source, shape_list *shapes, shore_evidence *shore);

#endif
