#include "network/clip.h"

#include "base/ground.h"
#include "geometry/geos.h"

typedef struct {
    road_network *roads;
    obc_box bounds_udeg;
    geos_index *corridor;
} clipper;

static bool touches_ground(const clipper *work, obc_point from, obc_point to)
{
    if (!obc_box_touches(obc_box_union((obc_box){from, from}, (obc_box){to, to}),
                         work->bounds_udeg))
        return false;
    if (!work->corridor)
        return true;
    const obc_point ends[] = {from, to};
    g_autoptr(GEOSGeometry) line = obc_point_equal(from, to)
                                       ? geos_from_point(from)
                                       : geos_from_lines(PATHS_OF(((path){ends, 2})));
    return !line || GEOSPreparedIntersects_r(geos(), work->corridor, line) != 0;
}

/* Returns how many of the arc's segments lie outside before one touches the ground. */
static uint32_t segments_outside(const clipper *work, uint32_t arc)
{
    const road_network *roads = work->roads;
    uint32_t count = 0;
    while (count <= arc_edge(roads, arc)->point_count &&
           !touches_ground(work, arc_point(roads, arc, count), arc_point(roads, arc, count + 1)))
        count++;
    return count;
}

/* A map that goes all round the Earth has a seam, and a road across it would span the whole map. */
static bool crosses_seam(const road_network *roads, uint32_t arc)
{
    for (size_t i = 0; i <= arc_edge(roads, arc)->point_count; i++) {
        if (obc_separation(arc_point(roads, arc, i).x, arc_point(roads, arc, i + 1).x) >
            OBC_HALF_TURN_UDEG)
            return true;
    }
    return false;
}

static void move_near(road_point *points, size_t count, int32_t lon_udeg)
{
    for (size_t i = 0; i < count; i++)
        points[i].at.x = obc_longitude_near(points[i].at.x, lon_udeg);
}

static void trim_dead_end(const clipper *work, uint32_t arc)
{
    road_network *roads = work->roads;
    road_edge *edge = arc_edge(roads, arc);
    const uint32_t count = segments_outside(work, arc);
    if (count == 0)
        return;
    roads->nodes.items[arc_start(roads, arc)].at = arc_point(roads, arc, count);
    edge->first_point += arc % 2 == OBC_FORWARD ? count : 0;
    edge->point_count -= count;
}

void network_clip(road_network *roads, obc_box bounds_udeg, paths corridor)
{
    g_autoptr(GEOSGeometry) area = corridor.count > 0 ? geos_from_area(corridor) : NULL;
    g_autoptr(geos_index) prepared = area ? GEOSPrepare_r(geos(), area) : NULL;
    const clipper work = {roads, bounds_udeg, prepared};
    move_near(roads->nodes.items, roads->nodes.count, obc_box_centre(bounds_udeg).x);
    move_near(roads->points.items, roads->points.count, obc_box_centre(bounds_udeg).x);
    for (uint32_t arc = 0; arc < 2 * roads->edges.count; arc += 2) {
        road_edge *edge = arc_edge(roads, arc);
        if (crosses_seam(roads, arc) || segments_outside(&work, arc) > edge->point_count)
            edge_close(edge);
    }
    g_auto(arc_index) index = arc_index_new(roads);
    for (uint32_t node = 0; node < roads->nodes.count; node++) {
        const arc_path arcs = arcs_from(&index, node);
        if (arcs.count == 1)
            trim_dead_end(&work, arcs.arcs[0]);
    }
}
