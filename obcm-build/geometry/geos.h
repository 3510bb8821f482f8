/* The bridge to GEOS. Coordinates stay in microdegrees. Where GEOS fails, its functions and these
 * return NULL. These accept that, but most of its own do not. */
#ifndef OBCM_BUILD_GEOS_H
#define OBCM_BUILD_GEOS_H

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "geometry/polygons.h"

/* The calling thread's context. */
GEOSContextHandle_t geos(void);

void geos_free(GEOSGeometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GEOSGeometry, geos_free)

/* For many tests against one geometry, from one thread. The geometry must outlive it. */
typedef const GEOSPreparedGeometry geos_index;
void geos_index_free(geos_index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(geos_index, geos_index_free)

typedef VEC(GEOSGeometry *) geos_list;

/* A collection of this GEOS type that takes over the list's members, and empties it. */
GEOSGeometry *geos_collect(geos_list *list, int type);

GEOSGeometry *geos_from_point(obc_point point);
GEOSGeometry *geos_from_lines(paths lines);
GEOSGeometry *geos_from_polygons(const polygon_list *polygons);

/* Returns a valid geometry that covers what the rings enclose. */
GEOSGeometry *geos_from_area(paths rings);

/* These append, rounding to whole numbers. Rings have their area's inside on the left, and each
 * polygon's shell comes before its holes. */
void geos_to_rings(const GEOSGeometry *geometry, path_list *rings);
void geos_to_lines(const GEOSGeometry *geometry, path_list *lines);

#endif
