/* Adding and subtracting areas, against GEOS and against plain loops. Small grids make edges touch,
 * overlap and cross in every way. */
#include "base/ground.h"
#include "geometry/box_tree.h"
#include "geometry/crossings.h"
#include "geometry/geos.h"
#include "geometry/overlay.h"
#include "support/sketch.h"

enum { MOST_AREAS = 4 };

static const struct {
    int32_t cells;
    int32_t cell_udeg;
} GRIDS[] = {{4, 1}, {12, 1}, {200, 1}, {4, 1000}, {9, 20000000}, {100000, 1}};

static obc_point random_point(int grid)
{
    const int32_t half = GRIDS[grid].cells / 2;
    return (obc_point){random_in(-half, half) * GRIDS[grid].cell_udeg,
                       random_in(-half, half) * GRIDS[grid].cell_udeg};
}

static void add_random_rings(path_list *rings, int grid, int32_t count)
{
    while (count-- > 0) {
        for (int32_t points = random_in(3, 6); points > 0; points--)
            path_list_add_point(rings, random_point(grid));
        path_list_end_ring(rings);
    }
}

/* Returns 1 inside, 0 outside, and -1 where rounding a crossing could change the answer. */
static int side_of(paths rings, obc_point point)
{
    bool is_inside = false;
    for (size_t i = 0; i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        for (size_t j = 0; j < ring.count; j++) {
            const obc_point a = ring.points[j];
            const obc_point b = path_after(ring, j);
            const int64_t turn = turn_of(a, b, point);
            if (fabs((double)turn) <= hypot(b.x - a.x, b.y - a.y))
                return -1;
            is_inside ^= (a.y > point.y) != (b.y > point.y) && (turn > 0) == (b.y > a.y);
        }
    }
    return is_inside;
}

TEST_EACH(an_overlay_is_valid_and_the_last_area_over_a_point_decides_it, GRIDS)
{
    size_t filled = 0;
    for (int turn = 0; turn < 400; turn++) {
        path_list areas[MOST_AREAS] = {0};
        bool adds[MOST_AREAS];
        overlay stack = {0};
        for (size_t i = 0; i < MOST_AREAS; i++) {
            add_random_rings(&areas[i], _i, random_in(0, 2));
            adds[i] = random_in(0, 2) > 0;
            overlay_push(&stack, path_list_view(&areas[i]),
                         adds[i] ? OVERLAY_ADD : OVERLAY_SUBTRACT);
        }
        g_auto(polygon_list) polygons = overlay_finish(&stack);
        g_autoptr(GEOSGeometry) judged = geos_from_polygons(&polygons);
        require(GEOSisValid_r(geos(), judged) == 1, "%s", GEOSisValidReason_r(geos(), judged));
        double area = 0;
        GEOSArea_r(geos(), judged, &area);
        assert_near(polygons_area(&polygons), area, area * 1e-9);

        obc_point points[30];
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
            points[i] = obc_point_between(random_point(_i), random_point(_i), random_in(0, 1), 3);
        g_autofree uint32_t *found =
            polygons_locate(&polygons, (path){points, G_N_ELEMENTS(points)});
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
            g_autoptr(GEOSGeometry) point = geos_from_point(points[i]);
            for (uint32_t j = 0; j < polygons.ends.count; j++)
                require(GEOSContains_r(geos(), GEOSGetGeometryN_r(geos(), judged, (int)j), point) ==
                            (found[i] == j),
                        "turn %d: a point is in the wrong polygon", turn);
            int expected = 0;
            for (size_t j = 0; j < MOST_AREAS && expected >= 0; j++) {
                const int side = side_of(path_list_view(&areas[j]), points[i]);
                expected = side < 0 ? -1 : side ? adds[j] : expected;
            }
            require(expected < 0 || expected == (found[i] != NO_POLYGON), "turn %d", turn);
            filled += found[i] != NO_POLYGON;
        }
        for (size_t i = 0; i < MOST_AREAS; i++)
            path_list_clear(&areas[i]);
    }
    ck_assert_uint_gt(filled, 100);
}

TEST(an_area_that_is_already_covered_is_a_hole)
{
    for (int turn = 0; turn < 500; turn++) {
        overlay stack = {0};
        g_autoptr(GEOSGeometry) sum = GEOSGeom_createEmptyPolygon_r(geos());
        for (int32_t side = 8; side > 0; side--) {
            const obc_point at = {random_in(0, 10 - side), random_in(0, 10 - side)};
            obc_point corners[4];
            overlay_push(&stack, box_ring((obc_box){at, {at.x + side, at.y + side}}, corners),
                         OVERLAY_ADD_UNLESS_HOLE);
            g_autoptr(GEOSGeometry) before = sum;
            g_autoptr(GEOSGeometry) square =
                GEOSGeom_createRectangle_r(geos(), at.x, at.y, at.x + side, at.y + side);
            sum = GEOSCovers_r(geos(), before, square) ? GEOSDifference_r(geos(), before, square)
                                                       : GEOSUnion_r(geos(), before, square);
        }
        g_auto(polygon_list) polygons = overlay_finish(&stack);
        g_autoptr(GEOSGeometry) ours = geos_from_polygons(&polygons);
        require(GEOSEquals_r(geos(), ours, sum) == 1, "turn %d", turn);
    }
}

TEST_EACH(a_crossing_is_found_exactly_when_two_edges_cross, GRIDS)
{
    size_t crossed = 0;
    for (int turn = 0; turn < 2000; turn++) {
        g_auto(path_list) rings = {0};
        g_auto(segment_list) edges = {0};
        add_random_rings(&rings, _i, random_in(1, 2));
        segments_add_rings(&edges, path_list_view(&rings));
        bool expected = false;
        for (size_t i = 0; i < edges.count * edges.count; i++)
            expected |= segments_cross(edges.items[i / edges.count], edges.items[i % edges.count]);
        require(rings_cross(path_list_view(&rings), &(obc_point){0}) == expected, "turn %d", turn);
        crossed += expected;
    }
    ck_assert(crossed > 200 && crossed < 1800);
}

TEST(a_box_tree_finds_everything_within_a_distance)
{
    for (int turn = 0; turn < 200; turn++) {
        const obc_point centre = {random_in(-1000, 1000), random_in(-89, 89) * 1000000};
        obc_point points[100];
        const size_t count = (size_t)random_in(0, 100);
        g_auto(box_tree) tree = {0};
        for (size_t i = 0; i < count; i++) {
            points[i] = (obc_point){random_in(-900000, 900000), centre.y + random_in(-9, 9) * 9999};
            box_tree_add(&tree, (obc_box){points[i], points[i]}, i);
        }
        box_tree_build(&tree);
        bool is_found[100] = {false};
        for (size_t i = box_tree_find_near(&tree, centre, 50000); i-- > 0;)
            is_found[tree.found.items[i]] = true;
        for (size_t i = 0; i < count; i++) {
            const uint32_t distance = obc_ground_distance_udeg(centre, points[i]);
            require(is_found[i] ? distance < 75000 : distance > 50000, "turn %d", turn);
        }
    }
}

TEST_EACH(the_quick_sorts_of_points_agree_with_qsort, GRIDS)
{
    for (int turn = 0; turn < 20; turn++) {
        point_list lists[3] = {{0}};
        for (int32_t count = random_in(1, 3000); count > 0; count--) {
            const obc_point point = random_point(_i);
            for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
                vec_push(&lists[i], point);
        }
        vec_sort(&lists[0], point_compare);
        vec_sort_by_key(&lists[1], point_key, NULL);
        points_sort_unique(&lists[2]);
        size_t unique = 0;
        for (size_t i = 0; i < lists[0].count; i++) {
            const obc_point point = lists[0].items[i];
            unique += i == 0 || !obc_point_equal(point, lists[0].items[i - 1]);
            require(obc_point_equal(point, lists[1].items[i]) && unique <= lists[2].count &&
                        obc_point_equal(point, lists[2].items[unique - 1]),
                    "turn %d", turn);
        }
        ck_assert_uint_eq(unique, lists[2].count);
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            vec_free(&lists[i]);
    }
}
