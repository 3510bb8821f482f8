#include "geometry/sea.h"

#include "geometry/border.h"
#include "geometry/coast.h"
#include "geometry/geos.h"

enum {
    PIER_REACH_UDEG = 4000, /* buildings nearer to the shore may stand on a pier */
    VILLAGE_RADIUS_UDEG = 1200,
    VILLAGE_OBJECTS = 5, /* fewer are a lighthouse or a fort */
};

void shore_evidence_add_town(shore_evidence *evidence, path line, obc_box box_udeg)
{
    vec_push(&evidence->town, (town_object){line.points[line.count / 2], box_udeg});
}

void shore_evidence_clear(shore_evidence *evidence)
{
    path_list_clear(&evidence->coastlines);
    vec_free(&evidence->town);
}

typedef struct {
    const mended_coast *coast;
    geos_index *shore;
    geos_index *guesses; /* NULL if there are none */
    point_list town;     /* those inside the box */
    bool trusts_direction;
    path_list *rings;
} survey;

static GEOSGeometry *faces_of(const mended_coast *coast, obc_box box, border_way way)
{
    g_auto(segment_list) list = {0};
    g_auto(path_list) rings = {0};
    g_auto(path_list) chains = {0};
    vec_append(&list, coast->shore.items, coast->shore.count);
    vec_append(&list, coast->guesses.items, coast->guesses.count);
    segments_trace(&list, TWINS_CANCEL, &rings, &chains);
    border_close(&list, path_list_view(&chains), box, way);
    path_list_reset(&rings);
    segments_trace(&list, TWINS_CANCEL, &rings, NULL);
    return geos_from_area(path_list_view(&rings));
}

/* Positive if most of the shore says that the faces are water. */
static double wetness(const mended_coast *coast, const GEOSGeometry *faces)
{
    g_auto(path_list) rings = {0};
    geos_to_rings(faces, &rings);
    double balance = 0;
    for (size_t i = 0; i < rings.ends.count; i++) {
        const direction_votes votes =
            coast_votes(&coast->shore, paths_at(path_list_view(&rings), i), true);
        balance += votes.against_udeg - votes.with_udeg;
    }
    return balance;
}

static obc_box box_of(const GEOSGeometry *geometry)
{
    double west = 0;
    double south = 0;
    double east = 0;
    double north = 0;
    if (!GEOSGeom_getExtent_r(geos(), geometry, &west, &south, &east, &north))
        return obc_box_empty();
    return (obc_box){{(int32_t)west, (int32_t)south}, {(int32_t)east, (int32_t)north}};
}

static point_list town_inside(const survey *site, const GEOSGeometry *faces)
{
    point_list inside = {0};
    const obc_box box = box_of(faces);
    g_autoptr(geos_index) index = GEOSPrepare_r(geos(), faces);
    for (size_t i = 0; i < site->town.count; i++) {
        if (!obc_box_holds(box, site->town.items[i]))
            continue;
        g_autoptr(GEOSGeometry) point = geos_from_point(site->town.items[i]);
        if (GEOSPreparedContainsProperly_r(geos(), index, point) == 1)
            vec_push(&inside, site->town.items[i]);
    }
    return inside;
}

/* A pier explains a building near the shore, but not one that is nearer still to a guess. Keeps the
 * unexplained ones, and returns how many of them are far from any shore. */
static size_t keep_unexplained(const survey *site, point_list *points)
{
    size_t kept = 0;
    size_t far_out = 0;
    for (size_t i = 0; i < points->count; i++) {
        g_autoptr(GEOSGeometry) point = geos_from_point(points->items[i]);
        double distance = 0;
        GEOSPreparedDistance_r(geos(), site->shore, point, &distance);
        far_out += distance > PIER_REACH_UDEG;
        if (distance > PIER_REACH_UDEG ||
            (site->guesses &&
             GEOSPreparedDistanceWithin_r(geos(), site->guesses, point, distance) == 1))
            points->items[kept++] = points->items[i];
    }
    points->count = kept;
    return far_out;
}

typedef struct {
    const point_list *offshore;
    geos_list villages;
} village_search;

static void keep_if_village(const GEOSGeometry *patch, void *context)
{
    village_search *search = context;
    const obc_box box = box_of(patch);
    size_t count = 0;
    for (size_t i = 0; i < search->offshore->count; i++)
        count += obc_box_holds(box, search->offshore->items[i]);
    if (count < VILLAGE_OBJECTS)
        return;
    if (search->villages.count == 0)
        coast_warn(obc_box_centre(box),
                   "buildings would stand in the sea, so land was left round them");
    vec_push(&search->villages, GEOSGeom_clone_r(geos(), patch));
}

/* A village on an island whose coastline is missing. */
static GEOSGeometry *villages_among(const point_list *offshore)
{
    geos_list points = {0};
    for (size_t i = 0; i < offshore->count; i++)
        vec_push(&points, geos_from_point(offshore->items[i]));
    g_autoptr(GEOSGeometry) all = geos_collect(&points, GEOS_MULTIPOINT);
    g_autoptr(GEOSGeometry) patches = GEOSBuffer_r(geos(), all, VILLAGE_RADIUS_UDEG, 2);
    village_search search = {offshore, {0}};
    geos_each(patches, GEOS_POLYGON, keep_if_village, &search);
    return search.villages.count > 0 ? geos_collect(&search.villages, GEOS_MULTIPOLYGON) : NULL;
}

static obc_point place_in(const GEOSGeometry *face)
{
    g_autoptr(GEOSGeometry) point = GEOSPointOnSurface_r(geos(), face);
    return box_of(point ? point : face).min;
}

static void flood_if_sure(const GEOSGeometry *face, void *context)
{
    const survey *site = context;
    const double balance = site->trusts_direction ? wetness(site->coast, face) : 1;
    if (balance < 0)
        coast_warn(place_in(face), "the coastlines contradict each other, so land was left");
    if (balance <= 0)
        return;

    point_list wet = town_inside(site, face);
    bool is_town = 2 * wet.count > site->town.count;
    if (!is_town) {
        const size_t far_out = keep_unexplained(site, &wet);
        is_town = far_out >= VILLAGE_OBJECTS && 10 * far_out > site->town.count;
    }
    if (is_town) {
        coast_warn(wet.items[0], "the coastline would put a town under water, so land was left");
    } else {
        g_autoptr(GEOSGeometry) villages = villages_among(&wet);
        g_autoptr(GEOSGeometry) rest = villages ? GEOSDifference_r(geos(), face, villages) : NULL;
        geos_to_rings(villages ? rest : face, site->rings);
    }
    vec_free(&wet);
}

static GEOSGeometry *lines_of(const segment_list *list)
{
    g_auto(path_list) lines = {0};
    for (size_t i = 0; i < list->count; i++) {
        const segment piece = list->items[i];
        path_list_add(&lines, (path){(obc_point[]){piece.a, piece.b}, 2});
    }
    return geos_from_lines(path_list_view(&lines));
}

static GEOSGeometry *choose_faces(survey *site, obc_box box)
{
    g_autoptr(GEOSGeometry) shorter = faces_of(site->coast, box, ROUND_SHORTER);
    g_autoptr(GEOSGeometry) longer = faces_of(site->coast, box, ROUND_LONGER);
    if (!shorter || !longer)
        return NULL;
    bool is_shorter_wet = wetness(site->coast, shorter) > 0;

    /* If the coast runs both ways, its longer part may be the wrong one. The town then decides. */
    if (site->coast->had_reversed_pieces) {
        point_list wet = town_inside(site, is_shorter_wet ? shorter : longer);
        site->trusts_direction = 5 * wet.count <= 4 * site->town.count;
        is_shorter_wet ^= !site->trusts_direction;
        vec_free(&wet);
    }
    return is_shorter_wet ? g_steal_pointer(&shorter) : g_steal_pointer(&longer);
}

/* An extract has whole the ways that touch the box that it was cut to, and they may run far beyond
 * it. The smallest box that touches every building and street is therefore within that box. */
static obc_box core_of(const shore_evidence *evidence, obc_box box)
{
    obc_box core = obc_box_empty();
    for (size_t i = 0; i < evidence->town.count; i++) {
        const obc_box object = evidence->town.items[i].box;
        if (obc_box_touches(box, object))
            core = obc_box_union(core, (obc_box){object.max, object.min});
    }
    return core;
}

void sea_derive(const shore_evidence *evidence, extract_region region, repair_log *repairs,
                path_list *rings)
{
    const obc_box box = region.box_udeg = obc_box_grow(region.box_udeg, BORDER_MARGIN_UDEG);
    g_auto(mended_coast) coast;
    coast_mend(&coast, path_list_view(&evidence->coastlines), region, core_of(evidence, box),
               repairs);
    if (coast.shore.count == 0)
        return;

    g_autoptr(GEOSGeometry) shore = lines_of(&coast.shore);
    g_autoptr(geos_index) shore_index = GEOSPrepare_r(geos(), shore);
    g_autoptr(GEOSGeometry) guesses = lines_of(&coast.guesses);
    g_autoptr(geos_index) guess_index =
        coast.guesses.count > 0 ? GEOSPrepare_r(geos(), guesses) : NULL;
    survey site = {&coast, shore_index, guess_index, {0}, true, rings};
    for (size_t i = 0; i < evidence->town.count; i++) {
        if (obc_box_holds(box, evidence->town.items[i].middle))
            vec_push(&site.town, evidence->town.items[i].middle);
    }
    g_autoptr(GEOSGeometry) faces = choose_faces(&site, box);
    if (!faces)
        coast_warn(coast.shore.items[0].a,
                   "the coastline is too tangled to follow, so land was left");
    geos_each(faces, GEOS_POLYGON, flood_if_sure, &site);
    vec_free(&site.town);
}
