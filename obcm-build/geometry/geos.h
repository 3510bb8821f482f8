/* Converts between our geometry and that of GEOS. Coordinates stay in microdegrees. A failure in
 * GEOS gives NULL. The functions here accept NULL, but most of GEOS's own do not. */
#ifndef OBCM_BUILD_GEOS_H
#define OBCM_BUILD_GEOS_H

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "geometry/polygons.h"

/* Returns the calling thread's own GEOS context. */
GEOSContextHandle_t geos(void);

void geos_free(GEOSGeometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GEOSGeometry, geos_free)

/* An index speeds up many tests against one geometry, which must outlive it. It serves one
 * thread. */
typedef const GEOSPreparedGeometry geos_index;
void geos_index_free(geos_index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(geos_index, geos_index_free)

typedef VEC(GEOSGeometry *) geos_list;

/* Returns a collection of this GEOS type. It takes over the list's members, and empties the
 * list. */
GEOSGeometry *geos_collect(geos_list *list, int type);

GEOSGeometry *geos_from_point(obc_point point);
GEOSGeometry *geos_from_lines(paths lines);
GEOSGeometry *geos_from_polygons(const polygon_list *polygons);

/* Returns a valid geometry that covers what the rings enclose. */
GEOSGeometry *geos_from_area(paths rings);

/* These append to the list, and round to whole numbers. Rings have the inside on their left, and
 * each polygon's shell comes before its holes. */
void geos_to_rings(const GEOSGeometry *geometry, path_list *rings);
void geos_to_lines(const GEOSGeometry *geometry, path_list *lines);

#endif
