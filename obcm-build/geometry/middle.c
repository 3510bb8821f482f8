#include "geometry/middle.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/geos.h"

bool area_middle(paths rings, obc_box bounds_udeg, obc_point *middle, double *area)
{
    const obc_box box = path_box(paths_points(rings));
    const obc_box bounds = obc_box_near(bounds_udeg, box);
    g_autoptr(GEOSGeometry) whole = geos_from_area(rings);
    /* GEOSClipByRect is quicker, but may keep the wrong side of a corner. */
    g_autoptr(GEOSGeometry) frame =
        whole && !obc_box_covers(bounds, box)
            ? GEOSGeom_createRectangle_r(geos(), bounds.min.x, bounds.min.y, bounds.max.x,
                                         bounds.max.y)
            : NULL;
    g_autoptr(GEOSGeometry) clipped = frame ? GEOSIntersection_r(geos(), whole, frame) : NULL;
    const GEOSGeometry *inside = clipped ? clipped : whole;
    *area = geos_area(inside);
    if (*area == 0)
        return false;

    /* The centroid of a crescent is not in it. */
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
