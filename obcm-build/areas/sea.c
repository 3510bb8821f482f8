#include "areas/sea.h"

#include <math.h>

#include "areas/border.h"
#include "areas/coast.h"
#include "geometry/box_tree.h"
#include "geometry/disjoint_sets.h"
#include "geometry/geos.h"
#include "geometry/middle.h"
#include "geometry/overlay.h"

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
    path_list_clear(&evidence->islets);
    vec_free(&evidence->town);
}

typedef struct {
    const mended_coast *coast;
    box_tree shore; /* this and the next are built when they are first needed */
    box_tree guesses;
    point_list town; /* the buildings and streets inside the box */
    bool trusts_direction;
    path_list *rings;
} sea_finder;

static polygon_list faces_of(const mended_coast *coast, obc_box box, border_way way)
{
    g_auto(segment_list) list = {0};
    g_auto(path_list) rings = {0};
    g_auto(path_list) chains = {0};
    vec_append(&list, coast->shore.items, coast->shore.count);
    vec_append(&list, coast->guesses.items, coast->guesses.count);
    segments_trace(&list, DUPLICATES_CANCEL, &rings, &chains);
    list.count = 0;
    segments_add_lines(&list, path_list_view(&chains));
    border_close(&list, path_list_view(&chains), box, way);
    segments_trace(&list, DUPLICATES_CANCEL, &rings, NULL);
    return polygons_from_rings(path_list_view(&rings));
}

/* The result is positive if most of the shore says that the inside of the rings is water. */
static double water_votes(const mended_coast *coast, paths rings)
{
    double balance = 0;
    for (size_t i = 0; i < rings.count; i++) {
        const direction_votes votes = coast_votes(&coast->shore, paths_at(rings, i), true);
        balance += votes.against_udeg - votes.with_udeg;
    }
    return balance;
}

/* Returns a new array that has, for each polygon, a list of the points inside it. */
static point_list *points_by_polygon(const polygon_list *polygons, const point_list *points)
{
    point_list *lists = g_new0(point_list, polygons->ends.count);
    g_autofree uint32_t *found = polygons_locate(polygons, (path){points->items, points->count});
    for (size_t i = 0; i < points->count; i++) {
        if (found[i] != NO_POLYGON)
            vec_push(&lists[found[i]], points->items[i]);
    }
    return lists;
}

/* Returns the distance to the nearest segment, in plain microdegrees. A result above
 * PIER_REACH_UDEG only means that none is within that reach. */
static double distance_to(const segment_list *lines, box_tree *tree, obc_point point)
{
    if (tree->branches.count == 0) {
        for (size_t i = 0; i < lines->count; i++)
            box_tree_add(tree, segment_box(lines->items[i]), i);
        box_tree_build(tree);
    }
    double least = INFINITY;
    const obc_box reach = obc_box_grow((obc_box){point, point}, PIER_REACH_UDEG);
    for (size_t i = box_tree_find(tree, reach); i-- > 0;) {
        const segment line = lines->items[tree->found.items[i]];
        const double east = (double)line.b.x - line.a.x;
        const double north = (double)line.b.y - line.a.y;
        const double x = (double)point.x - line.a.x;
        const double y = (double)point.y - line.a.y;
        const double share = CLAMP((x * east + y * north) / (east * east + north * north), 0, 1);
        const double off_x = x - share * east;
        const double off_y = y - share * north;
        least = fmin(least, sqrt(off_x * off_x + off_y * off_y));
    }
    return least;
}

/* A building in the water may stand on a pier if it is near the shore, unless it is nearer still to
 * a guessed line. Keeps the points that no pier explains, and returns how many of them are far from
 * any shore. */
static size_t keep_unexplained(sea_finder *work, point_list *points)
{
    size_t kept = 0;
    size_t far_out = 0;
    for (size_t i = 0; i < points->count; i++) {
        const obc_point point = points->items[i];
        const double distance = distance_to(&work->coast->shore, &work->shore, point);
        far_out += distance > PIER_REACH_UDEG;
        if (distance > PIER_REACH_UDEG ||
            distance_to(&work->coast->guesses, &work->guesses, point) <= distance)
            points->items[kept++] = point;
    }
    points->count = kept;
    return far_out;
}

/* Widening all the points at once would take GEOS quadratic time, so they are first put into groups
 * whose patches cannot touch. */
static point_list *group_neighbours(const point_list *points)
{
    g_auto(box_tree) tree = {0};
    for (size_t i = 0; i < points->count; i++)
        box_tree_add(&tree, (obc_box){points->items[i], points->items[i]}, i);
    box_tree_build(&tree);
    g_autofree uint32_t *leaders = sets_new(points->count);
    for (uint32_t i = 0; i < points->count; i++) {
        const obc_box at = {points->items[i], points->items[i]};
        for (size_t j = box_tree_find(&tree, obc_box_grow(at, 2 * VILLAGE_RADIUS_UDEG)); j-- > 0;)
            sets_unite(leaders, i, tree.found.items[j]);
    }
    point_list *groups = g_new0(point_list, points->count);
    for (uint32_t i = 0; i < points->count; i++) {
        point_list *group = &groups[sets_leader(leaders, i)];
        vec_push(group, points->items[i]);
    }
    return groups;
}

/* Finds the land round each village that stands on an island whose coastline is missing. */
static void find_villages(const point_list *offshore, path_list *villages)
{
    geos_list points = {0};
    for (size_t i = 0; i < offshore->count; i++)
        vec_push(&points, geos_from_point(offshore->items[i]));
    g_autoptr(GEOSGeometry) all = geos_collect(&points, GEOS_MULTIPOINT);
    g_autoptr(GEOSGeometry) widened = GEOSBuffer_r(geos(), all, VILLAGE_RADIUS_UDEG, 2);
    g_auto(path_list) rings = {0};
    geos_to_rings(widened, &rings);
    g_auto(polygon_list) patches = polygons_from_rings(path_list_view(&rings));
    g_autofree point_list *inside = points_by_polygon(&patches, offshore);
    for (size_t i = 0; i < patches.ends.count; i++) {
        if (inside[i].count >= VILLAGE_OBJECTS) {
            if (villages->ends.count == 0)
                coast_warn(obc_box_centre(path_box((path){inside[i].items, inside[i].count})),
                           "buildings would stand in the sea, so land was left round them");
            polygons_copy(&patches, i, villages);
        }
        vec_free(&inside[i]);
    }
}

static void add_water_around_villages(const sea_finder *work, paths face,
                                      const point_list *offshore)
{
    g_auto(path_list) villages = {0};
    g_autofree point_list *groups = group_neighbours(offshore);
    for (size_t i = 0; i < offshore->count; i++) {
        if (groups[i].count >= VILLAGE_OBJECTS)
            find_villages(&groups[i], &villages);
        vec_free(&groups[i]);
    }
    if (villages.ends.count == 0) {
        path_list_add_all(work->rings, face);
        return;
    }
    overlay stack = {0};
    overlay_push(&stack, face, OVERLAY_ADD);
    overlay_push(&stack, path_list_view(&villages), OVERLAY_SUBTRACT);
    g_auto(polygon_list) rest = overlay_finish(&stack);
    path_list_add_all(work->rings, path_list_view(&rest.rings));
}

/* `wet` has the buildings and streets that lie in the face. */
static void add_face_if_water(sea_finder *work, paths face, point_list *wet)
{
    const double balance = work->trusts_direction ? water_votes(work->coast, face) : 1;
    obc_point place;
    if (balance < 0 && area_middle(face, path_box(paths_points(face)), &place, &(double){0}))
        coast_warn(place, "the coastlines contradict each other, so land was left");
    if (balance <= 0)
        return;

    bool is_town = 2 * wet->count > work->town.count;
    if (!is_town) {
        const size_t far_out = keep_unexplained(work, wet);
        is_town = far_out >= VILLAGE_OBJECTS && 10 * far_out > work->town.count;
    }
    if (is_town)
        coast_warn(wet->items[0], "the coastline would put a town under water, so land was left");
    else
        add_water_around_villages(work, face, wet);
}

/* Returns the set of faces that is water. */
static polygon_list choose_faces(sea_finder *work, obc_box box)
{
    polygon_list faces[] = {faces_of(work->coast, box, ROUND_SHORTER),
                            faces_of(work->coast, box, ROUND_LONGER)};
    size_t chosen = water_votes(work->coast, path_list_view(&faces[0].rings)) <= 0;

    /* If the coast runs both ways, its longer part may be the wrong one. The town then decides. */
    if (work->coast->had_reversed_pieces) {
        g_autofree uint32_t *found =
            polygons_locate(&faces[chosen], (path){work->town.items, work->town.count});
        size_t wet_count = 0;
        for (size_t i = 0; i < work->town.count; i++)
            wet_count += found[i] != NO_POLYGON;
        work->trusts_direction = 5 * wet_count <= 4 * work->town.count;
        chosen ^= !work->trusts_direction;
    }
    polygons_clear(&faces[!chosen]);
    return faces[chosen];
}

/* An extract keeps the whole of each way that touches the box that it was cut to, so its data may
 * reach far beyond that box. The smallest box that still touches every building and street must lie
 * within it, and is therefore complete. */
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

/* Only those that are wholly in the water are cut out. An islet that also has a coastline of its
 * own, or that is cut by one, is left to that coastline. */
static void cut_out_islets(const shore_evidence *evidence, path_list *sea)
{
    const paths islets = path_list_view(&evidence->islets);
    if (islets.count == 0)
        return;
    g_auto(polygon_list) water = polygons_from_rings(path_list_view(sea));
    g_autofree uint32_t *found = polygons_locate(&water, paths_points(islets));
    overlay stack = {0};
    overlay_push(&stack, path_list_view(sea), OVERLAY_ADD);
    for (size_t i = 0, first = 0; i < islets.count; i++) {
        const path ring = paths_at(islets, i);
        bool is_wet = true;
        for (size_t end = first + ring.count; first < end; first++)
            is_wet &= found[first] != NO_POLYGON;
        g_auto(path_list) islet = {0};
        path_list_add(&islet, ring);
        if (is_wet)
            overlay_push(&stack, path_list_view(&islet), OVERLAY_SUBTRACT);
    }
    g_auto(polygon_list) rest = overlay_finish(&stack);
    path_list_reset(sea);
    path_list_add_all(sea, path_list_view(&rest.rings));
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

    sea_finder work = {.coast = &coast, .trusts_direction = true, .rings = rings};
    for (size_t i = 0; i < evidence->town.count; i++) {
        if (obc_box_holds(box, evidence->town.items[i].middle))
            vec_push(&work.town, evidence->town.items[i].middle);
    }
    g_auto(polygon_list) faces = choose_faces(&work, box);
    g_autofree point_list *wet = points_by_polygon(&faces, &work.town);
    for (size_t i = 0; i < faces.ends.count; i++) {
        g_auto(path_list) face = {0};
        polygons_copy(&faces, i, &face);
        add_face_if_water(&work, path_list_view(&face), &wet[i]);
        vec_free(&wet[i]);
    }
    box_tree_clear(&work.shore);
    box_tree_clear(&work.guesses);
    vec_free(&work.town);
    cut_out_islets(evidence, rings);
}
