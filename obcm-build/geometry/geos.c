#include "geometry/geos.h"

#include <math.h>

#include "geometry/overlay.h"

static void finish_context(void *context)
{
    GEOS_finish_r(context);
}

GEOSContextHandle_t geos(void)
{
    static GPrivate context = G_PRIVATE_INIT(finish_context);
    static GMutex creation_lock;
    if (!g_private_get(&context)) {
        /* GEOS_init_r also resets a global flag. */
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&creation_lock);
        g_private_set(&context, GEOS_init_r());
    }
    return g_private_get(&context);
}

void geos_free(GEOSGeometry *geometry)
{
    GEOSGeom_destroy_r(geos(), geometry);
}

void geos_index_free(geos_index *index)
{
    GEOSPreparedGeom_destroy_r(geos(), index);
}

GEOSGeometry *geos_collect(geos_list *list, int type)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i])
            list->items[kept++] = list->items[i];
    }
    GEOSGeometry *all = GEOSGeom_createCollection_r(geos(), type, list->items, (unsigned)kept);
    vec_free(list);
    return all;
}

GEOSGeometry *geos_from_point(obc_point point)
{
    return GEOSGeom_createPointFromXY_r(geos(), point.x, point.y);
}

/* `count` may be one more than the path has, to close it. */
static GEOSCoordSequence *to_sequence(path line, size_t count)
{
    g_autofree double *numbers = g_new(double, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const obc_point point = line.points[i < line.count ? i : 0];
        numbers[2 * i] = point.x;
        numbers[2 * i + 1] = point.y;
    }
    return GEOSCoordSeq_copyFromBuffer_r(geos(), numbers, (unsigned)count, false, false);
}

GEOSGeometry *geos_from_lines(paths lines)
{
    geos_list members = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const path line = paths_at(lines, i);
        vec_push(&members, GEOSGeom_createLineString_r(geos(), to_sequence(line, line.count)));
    }
    return geos_collect(&members, GEOS_MULTILINESTRING);
}

static GEOSGeometry *to_ring(path ring)
{
    return GEOSGeom_createLinearRing_r(geos(), to_sequence(ring, ring.count + 1));
}

GEOSGeometry *geos_from_polygons(const polygon_list *polygons)
{
    geos_list members = {0};
    for (size_t i = 0; i < polygons->ends.count; i++) {
        geos_list rings = {0};
        for (size_t j = polygons_first_ring(polygons, i); j < polygons->ends.items[i]; j++)
            vec_push(&rings, to_ring(polygons_ring(polygons, j)));
        if (rings.count > 0)
            vec_push(&members, GEOSGeom_createPolygon_r(geos(), rings.items[0], rings.items + 1,
                                                        (unsigned)rings.count - 1));
        vec_free(&rings);
    }
    return geos_collect(&members, GEOS_MULTIPOLYGON);
}

GEOSGeometry *geos_from_area(paths rings)
{
    g_auto(polygon_list) polygons = polygons_from_rings(rings);
    return geos_from_polygons(&polygons);
}

/* Calls `visit` for each non-empty member of this GEOS type, however deep in collections. */
static void geos_each(const GEOSGeometry *geometry, int type,
                      void (*visit)(const GEOSGeometry *member, void *context), void *context)
{
    if (!geometry || GEOSisEmpty_r(geos(), geometry) != 0)
        return;
    const int found = GEOSGeomTypeId_r(geos(), geometry);
    if (found == type)
        visit(geometry, context);
    for (int i = 0; found >= GEOS_MULTIPOINT && i < GEOSGetNumGeometries_r(geos(), geometry); i++)
        geos_each(GEOSGetGeometryN_r(geos(), geometry, i), type, visit, context);
}

static void add_points(const GEOSGeometry *line, path_list *out)
{
    GEOSContextHandle_t context = geos();
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(context, line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(context, sequence, &count);
    for (unsigned i = 0; i < count; i++) {
        double x = 0;
        double y = 0;
        GEOSCoordSeq_getXY_r(context, sequence, i, &x, &y);
        path_list_add_point(out, (obc_point){(int32_t)lround(x), (int32_t)lround(y)});
    }
}

/* Returns false if rounding left nothing of it. */
static bool add_ring(const GEOSGeometry *ring, bool is_shell, path_list *out)
{
    const size_t start = out->points.count;
    add_points(ring, out);
    path_list_end_ring(out);
    const size_t count = out->points.count - start;
    if (count > 0 && (ring_area((path){out->points.items + start, count}) > 0) != is_shell)
        points_reverse(out->points.items + start, count);
    return count > 0;
}

static void add_polygon(const GEOSGeometry *polygon, void *rings)
{
    if (!add_ring(GEOSGetExteriorRing_r(geos(), polygon), true, rings))
        return;
    for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), polygon); i++)
        add_ring(GEOSGetInteriorRingN_r(geos(), polygon, i), false, rings);
}

void geos_to_rings(const GEOSGeometry *geometry, path_list *rings)
{
    geos_each(geometry, GEOS_POLYGON, add_polygon, rings);
}

static void add_line(const GEOSGeometry *line, void *lines)
{
    add_points(line, lines);
    path_list_end_line(lines);
}

void geos_to_lines(const GEOSGeometry *geometry, path_list *lines)
{
    geos_each(geometry, GEOS_LINESTRING, add_line, lines);
}
