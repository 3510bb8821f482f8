/* Valid polygons in the OGC sense: no rings cross, and each polygon's inside is connected. */
#ifndef OBCM_BUILD_GEOMETRY_POLYGONS_H
#define OBCM_BUILD_GEOMETRY_POLYGONS_H

#include "geometry/segments.h"

/* Each polygon is a shell followed by its holes. Every ring has the inside on its left. */
typedef struct {
    path_list rings;
    VEC(uint32_t) ends; /* of each polygon's rings */
} polygon_list;

static inline size_t polygons_first_ring(const polygon_list *list, size_t polygon)
{
    return polygon > 0 ? list->ends.items[polygon - 1] : 0;
}

static inline path polygons_ring(const polygon_list *list, size_t ring)
{
    return paths_at(path_list_view(&list->rings), ring);
}

/* Adds the polygon that has these edges as its whole boundary. */
void polygons_add(polygon_list *list, segment_list *boundary);

/* Appends one polygon's rings. */
void polygons_copy(const polygon_list *list, size_t polygon, path_list *rings);

double polygons_area(const polygon_list *list);

/* Returns a new array with the number of the polygon that each point lies in. A point that is
 * outside them all, or on an edge, gets NO_POLYGON. */
#define NO_POLYGON UINT32_MAX
uint32_t *polygons_locate(const polygon_list *list, path points);

void polygons_clear(polygon_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(polygon_list, polygons_clear)

#endif
