#include "geometry/geos.h"

#include <math.h>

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

typedef struct nested_ring {
    path ring;
    double area;
    obc_box box;
    GEOSGeometry *disc;
    geos_index *index;
    struct nested_ring *parent; /* the smallest ring around it */
    bool is_hole;
    geos_list holes;
} nested_ring;

static int compare_largest_first(const void *first, const void *second)
{
    const nested_ring *a = first;
    const nested_ring *b = second;
    return a->area != b->area ? COMPARE(b->area, a->area) : COMPARE(a->ring.points, b->ring.points);
}

static void consider_parent(void *item, void *context)
{
    nested_ring *outer = item;
    nested_ring *inner = context;
    if (outer >= inner || (inner->parent && outer < inner->parent) ||
        !obc_box_covers(outer->box, inner->box))
        return;
    if (!outer->index)
        outer->index = GEOSPrepare_r(geos(), outer->disc);
    if (GEOSPreparedCovers_r(geos(), outer->index, inner->disc) == 1)
        inner->parent = outer;
}

/* The rings are sorted, largest first, so a parent is settled before its children. */
static void find_holes(nested_ring *rings, size_t count)
{
    GEOSSTRtree *tree = GEOSSTRtree_create_r(geos(), 10);
    for (size_t i = 0; i < count; i++) {
        rings[i].disc = GEOSGeom_createPolygon_r(geos(), to_ring(rings[i].ring), NULL, 0);
        GEOSSTRtree_insert_r(geos(), tree, rings[i].disc, &rings[i]);
    }
    for (nested_ring *ring = rings; ring < rings + count; ring++) {
        GEOSSTRtree_query_r(geos(), tree, ring->disc, consider_parent, ring);
        ring->is_hole = ring->parent && !ring->parent->is_hole;
        if (ring->is_hole)
            vec_push(&ring->parent->holes, to_ring(ring->ring));
    }
    GEOSSTRtree_destroy_r(geos(), tree);
    for (size_t i = 0; i < count; i++) {
        g_clear_pointer(&rings[i].index, geos_index_free);
        geos_free(rings[i].disc);
    }
}

static void add_clone(const GEOSGeometry *member, void *list)
{
    vec_push((geos_list *)list, GEOSGeom_clone_r(geos(), member));
}

/* The slow way, for rings that cross or overlap. GEOS's own repair would count an edge that two
 * rings share only once, and so fill a hole that lies along its shell. */
static GEOSGeometry *enclosed_oddly(const nested_ring *rings, size_t count)
{
    g_autoptr(GEOSGeometry) result = NULL;
    if (count == 1) {
        g_autoptr(GEOSGeometry) disc =
            GEOSGeom_createPolygon_r(geos(), to_ring(rings->ring), NULL, 0);
        result = GEOSMakeValid_r(geos(), disc);
    } else {
        g_autoptr(GEOSGeometry) first = enclosed_oddly(rings, count / 2);
        g_autoptr(GEOSGeometry) second = enclosed_oddly(rings + count / 2, count - count / 2);
        result = first && second ? GEOSSymDifference_r(geos(), first, second) : NULL;
    }
    /* Collapsed parts come back as lines. */
    geos_list polygons = {0};
    geos_each(result, GEOS_POLYGON, add_clone, &polygons);
    return result ? geos_collect(&polygons, GEOS_MULTIPOLYGON) : NULL;
}

GEOSGeometry *geos_from_area(paths rings)
{
    VEC(nested_ring) nested = {0};
    for (size_t i = 0; i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        if (ring.count >= 3)
            vec_push(
                &nested,
                (nested_ring){.ring = ring, .area = fabs(ring_area(ring)), .box = path_box(ring)});
    }
    vec_sort(&nested, compare_largest_first);
    if (nested.count > 1)
        find_holes(nested.items, nested.count);

    geos_list polygons = {0};
    for (size_t i = 0; i < nested.count; i++) {
        nested_ring *shell = &nested.items[i];
        if (!shell->is_hole)
            vec_push(&polygons,
                     GEOSGeom_createPolygon_r(geos(), to_ring(shell->ring), shell->holes.items,
                                              (unsigned)shell->holes.count));
        vec_free(&shell->holes);
    }
    GEOSGeometry *area = geos_collect(&polygons, GEOS_MULTIPOLYGON);
    if (area && nested.count > 0 && GEOSisValid_r(geos(), area) != 1) {
        geos_free(area);
        area = enclosed_oddly(nested.items, nested.count);
    }
    vec_free(&nested);
    return area;
}

void geos_each(const GEOSGeometry *geometry, int type,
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

double geos_area(const GEOSGeometry *geometry)
{
    double area = 0;
    return geometry && GEOSArea_r(geos(), geometry, &area) ? area : 0;
}
