#include "geometry/middle.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/geos.h"
#include "geometry/overlay.h"

bool area_middle(paths rings, obc_box bounds_udeg, obc_point *middle, double *area)
{
    const obc_box box = path_box(paths_points(rings));
    const obc_box bounds = obc_box_near(bounds_udeg, box);
    overlay stack = {0};
    obc_point corners[4];
    overlay_push(&stack, rings, OVERLAY_ADD);
    if (!obc_box_covers(bounds, box))
        overlay_clip(&stack, box_ring(bounds, corners));
    g_auto(polygon_list) polygons = overlay_finish(&stack);
    *area = polygons_area(&polygons);
    g_autoptr(GEOSGeometry) inside = *area > 0 ? geos_from_polygons(&polygons) : NULL;
    if (!inside)
        return false;

    /* The centroid is the best place, but that of a crescent lies outside it. */
    g_autoptr(GEOSGeometry) centroid = GEOSGetCentroid_r(geos(), inside);
    g_autoptr(geos_index) index = GEOSPrepare_r(geos(), inside);
    g_autoptr(GEOSGeometry) other =
        centroid && GEOSPreparedIntersects_r(geos(), index, centroid) == 1
            ? NULL
            : GEOSPointOnSurface_r(geos(), inside);
    const GEOSGeometry *point = other ? other : centroid;
    double x = 0;
    double y = 0;
    if (!point || !GEOSGeomGetX_r(geos(), point, &x) || !GEOSGeomGetY_r(geos(), point, &y))
        return false;
    *middle = (obc_point){(int32_t)lround(x), (int32_t)lround(y)};
    return true;
}
