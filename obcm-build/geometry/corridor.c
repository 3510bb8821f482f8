#include "geometry/corridor.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/geos.h"
#include "geometry/overlay.h"

enum {
    STRETCH_UDEG = 250000, /* short enough for one scale of longitude */
    SMALL_UDEG = 3000,
    ARC_SEGMENTS = 8,
};

static int scale_x(double *x, double *y, void *factor)
{
    *x *= *(const double *)factor;
    *y = CLAMP(*y, -OBC_POLE_UDEG, OBC_POLE_UDEG);
    return 1;
}

/* Widens the points in a frame where east and north have the same scale. */
static GEOSGeometry *widen(point_list *stretch, double radius_udeg)
{
    const uint32_t end = (uint32_t)stretch->count;
    /* GEOS widens a closed line as a ring, and leaves a false hole in a small one. */
    stretch->items[0].x += end > 1 && obc_point_equal(stretch->items[0], vec_last(stretch));
    double aspect = (double)obc_ground_aspect_q30(stretch->items[end / 2].y) / OBC_ONE_Q30;
    double inverse = 1 / aspect;
    g_autoptr(GEOSGeometry) line = end > 1 ? geos_from_lines((paths){stretch->items, &end, 1})
                                           : geos_from_point(stretch->items[0]);
    g_autoptr(GEOSGeometry) square = GEOSGeom_transformXY_r(geos(), line, scale_x, &aspect);
    g_autoptr(GEOSGeometry) wide = GEOSBuffer_r(geos(), square, radius_udeg, ARC_SEGMENTS);
    if (!wide)
        obc_warn(
            "a stretch of the tour could not be widened; see what is missing with --check --route");
    return wide ? GEOSGeom_transformXY_r(geos(), wide, scale_x, &inverse) : NULL;
}

void corridor_make(const obc_track *tour, double radius_m, int32_t near_lon_udeg, path_list *rings)
{
    const double radius_udeg = radius_m / (double)OBC_METRES_PER_UDEG;
    const double turns = ((double)near_lon_udeg - tour->items[0].point.at.x) / OBC_TURN_UDEG;
    const int32_t east_udeg = (int32_t)lround(turns) * OBC_TURN_UDEG;
    geos_list parts = {0};
    point_list stretch = {0};
    for (size_t i = 0; i < tour->count; i++) {
        obc_point point = tour->items[i].point.at;
        point.x += east_udeg;
        const bool is_last = i + 1 == tour->count || tour->items[i + 1].starts_segment;
        /* Points closer together than this hardly move the corridor's edge. */
        if (stretch.count > 0 && !is_last &&
            obc_ground_distance_udeg(vec_last(&stretch), point) < radius_udeg / 50)
            continue;
        vec_push(&stretch, point);
        if (is_last || stretch.count == 200 ||
            obc_ground_distance_udeg(stretch.items[0], point) > STRETCH_UDEG) {
            /* Two percent more makes up for the points left out and for the arcs' chords. */
            vec_push(&parts, widen(&stretch, radius_udeg * 1.02));
            stretch.items[0] = point;
            stretch.count = !is_last;
        }
    }
    vec_free(&stretch);
    g_autoptr(GEOSGeometry) all = geos_collect(&parts, GEOS_GEOMETRYCOLLECTION);
    g_autoptr(GEOSGeometry) corridor = GEOSUnaryUnion_r(geos(), all);
    geos_to_rings(corridor, rings);
}

/* GEOS would take quadratic time for an area with many islands. It only cuts the corridor to the
 * area's frame, and our own overlay does the rest. Returns false if GEOS failed. */
static bool add_clipped(shape_list *kept, const shape *item, const GEOSGeometry *frame,
                        const GEOSGeometry *corridor)
{
    const bool is_area = item->choice->kind == OBC_AREA;
    g_autoptr(GEOSGeometry) lines = is_area ? NULL : geos_from_lines(shape_paths(item));
    const GEOSGeometry *subject = is_area ? frame : lines;
    g_autoptr(GEOSGeometry) inside = subject ? GEOSIntersection_r(geos(), subject, corridor) : NULL;
    g_auto(path_list) parts = {0};
    (is_area ? geos_to_rings : geos_to_lines)(inside, &parts);
    overlay stack = {0};
    if (is_area) {
        overlay_push(&stack, shape_paths(item), OVERLAY_ADD);
        overlay_clip(&stack, path_list_view(&parts));
    }
    g_auto(polygon_list) clipped = overlay_finish(&stack);
    shape_list_add_named(kept, item->choice, item->captions,
                         path_list_view(is_area ? &clipped.rings : &parts));
    return inside != NULL;
}

void corridor_keep(paths corridor, shape_list *shapes)
{
    g_autoptr(GEOSGeometry) area = geos_from_area(corridor);
    g_autoptr(geos_index) index = area ? GEOSPrepare_r(geos(), area) : NULL;
    if (!index)
        return;
    shape_list kept = {0};
    for (size_t i = 0; i < shapes->count; i++) {
        g_autoptr(shape) item = shapes->items[i];
        const obc_box box = obc_box_grow(item->box, 1);
        g_autoptr(GEOSGeometry) frame =
            GEOSGeom_createRectangle_r(geos(), box.min.x, box.min.y, box.max.x, box.max.y);
        if (GEOSPreparedIntersects_r(geos(), index, frame) == 0)
            continue;
        if (obc_ground_distance_udeg(box.min, box.max) < SMALL_UDEG ||
            GEOSPreparedCovers_r(geos(), index, frame) == 1 ||
            !add_clipped(&kept, item, frame, area))
            vec_push(&kept, g_steal_pointer(&item));
    }
    vec_free(shapes);
    *shapes = kept;
}
