#include "chart/quilt.h"

/* A cell suits displays down to this many times smaller than its own scale. Beyond that, its
 * SCAMINs hide soundings and buoys that a coarser cell would show. */
enum { SUITED_REDUCTION = 2, MARGIN_UDEG = 1000 };

typedef GEOSGeometry *(*geos_operation)(GEOSContextHandle_t, const GEOSGeometry *,
                                        const GEOSGeometry *);

static bool has_area(const GEOSGeometry *geometry)
{
    double area = 0;
    return geometry && GEOSArea_r(geos(), geometry, &area) && area > 0;
}

/* Replaces the first with the result. */
static void apply(GEOSGeometry **first, geos_operation operation, const GEOSGeometry *second)
{
    GEOSGeometry *result = *first && second ? operation(geos(), *first, second) : NULL;
    if (result) {
        geos_free(*first);
        *first = result;
    }
}

quilt_patch quilt_patch_of(const chart_cell *cell)
{
    quilt_patch patch = {
        GEOSGeom_createEmptyPolygon_r(geos()), obc_box_empty(),
        quilt_scale_code((double)cell->scale * SUITED_REDUCTION * OBC_METRES_PER_SCREEN_PX)};
    for (size_t i = 0; i < cell->objects.count; i++) {
        const obc_chart_object view = cell_object_view(&cell->objects.items[i]);
        const paths geometry = path_list_view(&cell->objects.items[i].geometry);
        patch.box_udeg = obc_box_union(patch.box_udeg, path_box(paths_points(geometry)));
        if (view.kind == OBC_AREA && g_str_equal(view.class_name, "M_COVR") &&
            obc_attribute_has(&view, "CATCOV", "1")) {
            g_autoptr(GEOSGeometry) area = geos_from_area(geometry);
            apply(&patch.area, GEOSUnion_r, area);
        }
    }
    return patch;
}

/* Returns the union of the other cells near this one that suit scales in a range. */
static GEOSGeometry *unite(const quilt_patch *patches, size_t count, size_t own, int32_t finest,
                           int32_t coarsest)
{
    GEOSGeometry *all = GEOSGeom_createEmptyPolygon_r(geos());
    for (size_t i = 0; i < count; i++) {
        if (patches[i].coarsest >= finest && patches[i].coarsest <= coarsest &&
            obc_box_touches(patches[i].box_udeg, patches[own].box_udeg))
            apply(&all, GEOSUnion_r, patches[i].area);
    }
    return all;
}

/* Adds the parts of the area with a coarser cell under them, and those without. */
static void add_zones(zone_list *zones, const quilt_patch *patch, const GEOSGeometry *area,
                      const GEOSGeometry *coarser, uint8_t finest)
{
    for (int32_t gives_way = 0; gives_way < 2; gives_way++) {
        GEOSGeometry *part = GEOSGeom_clone_r(geos(), area);
        apply(&part, gives_way ? GEOSIntersection_r : GEOSDifference_r, coarser);
        g_autoptr(GEOSGeometry) used = GEOSGeom_clone_r(geos(), part);
        if (has_area(patch->area))
            apply(&used, GEOSIntersection_r, patch->area);
        if (has_area(used))
            vec_push(zones, (quilt_zone){{finest, gives_way ? patch->coarsest : UINT8_MAX},
                                         part,
                                         GEOSPrepare_r(geos(), part)});
        else
            geos_free(part);
    }
}

zone_list quilt_zones(const quilt_patch *patches, size_t count, size_t own)
{
    const quilt_patch *patch = &patches[own];
    zone_list zones = {0};
    obc_point corners[4];
    g_autoptr(GEOSGeometry) rest =
        geos_from_area(box_ring(obc_box_grow(patch->box_udeg, MARGIN_UDEG), corners));
    g_autoptr(GEOSGeometry) coarser = unite(patches, count, own, patch->coarsest + 1, UINT8_MAX);
    for (size_t i = own + 1; i < count; i++) {
        const uint8_t code = patches[i].coarsest;
        g_autoptr(GEOSGeometry) finer =
            code < patches[i - 1].coarsest ? unite(patches, count, own, code, code) : NULL;
        if (!has_area(finer))
            continue;
        apply(&finer, GEOSIntersection_r, rest);
        add_zones(&zones, patch, finer, coarser, code);
        apply(&rest, GEOSDifference_r, finer);
    }
    add_zones(&zones, patch, rest, coarser, 0);
    if (zones.count == 0)
        vec_push(&zones, (quilt_zone){{0, UINT8_MAX}, NULL, NULL});
    return zones;
}

void zone_list_clear(zone_list *zones)
{
    for (size_t i = 0; i < zones->count; i++) {
        if (zones->items[i].area) {
            geos_index_free(zones->items[i].index);
            geos_free(zones->items[i].area);
        }
    }
    vec_free(zones);
}

/* A point on a border goes to the later zone, which shows at more scales. */
size_t quilt_zone_at(const zone_list *zones, obc_point at_udeg)
{
    size_t zone = zones->count - 1;
    g_autoptr(GEOSGeometry) point = zone > 0 ? geos_from_point(at_udeg) : NULL;
    while (zone > 0 && GEOSPreparedIntersects_r(geos(), zones->items[zone].index, point) != 1)
        zone--;
    return zone;
}

void quilt_clip(const zone_list *zones, size_t zone, obc_kind kind, paths whole, path_list *part)
{
    const quilt_zone *own = &zones->items[zone];
    g_autoptr(GEOSGeometry) geometry =
        zones->count == 1 ? NULL : (kind == OBC_AREA ? geos_from_area : geos_from_lines)(whole);
    if (!geometry || GEOSPreparedCovers_r(geos(), own->index, geometry) == 1) {
        path_list_add_all(part, whole);
    } else if (GEOSPreparedIntersects_r(geos(), own->index, geometry) == 1) {
        apply(&geometry, GEOSIntersection_r, own->area);
        (kind == OBC_AREA ? geos_to_rings : geos_to_lines)(geometry, part);
    }
}
