/* The builder's cutter, on tangles that no simplifier would be so kind as to avoid. */
#include "base/ground.h"
#include "geometry/cut.h"
#include "geometry/middle.h"
#include "support/drawing.h"

static void add_piece(void *made, obc_path piece, uint32_t along_udeg)
{
    require(piece.count <= CUT_MAX_POINTS, "a piece of %u points", piece.count);
    test_feature *feature = scene_add(made, 0, piece.points, piece.count);
    memcpy(feature->marks, piece.marks, piece.count);
    feature->along_udeg = along_udeg;
}

static cutter cutter_for(test_scene *made, int32_t bounds)
{
    return (cutter){{{-bounds, -bounds}, {bounds, bounds}}, {0, 0}, add_piece, .context = made};
}

static void add_wander(path_list *list, size_t count, int32_t reach, int32_t lattice)
{
    obc_point at = {random_in(-reach, reach), random_in(-reach, reach)};
    for (size_t i = 0; i < count; i++) {
        at.x = obc_clamp(at.x + random_in(-reach, reach) / 6, -reach, reach);
        at.y = obc_clamp(at.y + random_in(-reach, reach) / 6, -reach, reach);
        path_list_add_point(list, (obc_point){at.x / lattice * lattice, at.y / lattice * lattice});
    }
}

static bool is_near_an_edge(paths rings, obc_point point)
{
    for (size_t i = 0; i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        for (size_t j = 0; j < ring.count; j++) {
            const obc_point a = ring.points[j];
            const obc_point b = path_after(ring, j);
            if (obc_box_holds(obc_box_grow(obc_box_add((obc_box){a, a}, b), 2), point) &&
                fabs((double)turn_of(a, b, point)) <= 2 * hypot(b.x - a.x, b.y - a.y))
                return true;
        }
    }
    return false;
}

static bool area_holds(paths rings, obc_point point)
{
    bool is_inside = false;
    for (size_t i = 0; i < rings.count; i++) {
        const path ring = paths_at(rings, i);
        for (size_t j = 0; j < ring.count; j++) {
            const obc_point a = ring.points[j];
            const obc_point b = path_after(ring, j);
            if ((a.y > point.y) != (b.y > point.y) &&
                turn_of(a, b, point) * (b.y > a.y ? 1 : -1) > 0)
                is_inside = !is_inside;
        }
    }
    return is_inside;
}

static bool piece_holds(const test_feature *piece, obc_point point)
{
    uint32_t ends[CUT_MAX_POINTS];
    paths rings = {piece->points, ends, 0};
    for (uint32_t i = 0;
         obc_box_holds(piece->candidate.box, point) && i < piece->candidate.point_count; i++) {
        if (piece->marks[i] & OBC_MARK_RING_END)
            ends[rings.count++] = i + 1;
    }
    return area_holds(rings, point);
}

TEST(the_pieces_of_any_area_cover_it_exactly_once)
{
    for (int32_t round = 0; round < 60; round++) {
        test_scene *made = scene_new();
        g_auto(path_list) area = {0};
        for (int32_t i = random_in(1, 4); i > 0; i--) {
            /* On a coarse lattice, vertices and whole edges fall on the cuts. */
            add_wander(&area, (size_t)random_in(100, 400), 5000, round % 2 ? 256 : 1);
            path_list_end_ring(&area);
        }
        const cutter knife = cutter_for(made, 4096);
        cut_area(&knife, path_list_view(&area));
        ck_assert_uint_gt(made->features.count, 1);
        for (size_t i = 0; i < 1500; i++) {
            const obc_point point = {random_in(-4500, 4500), random_in(-4500, 4500)};
            if (is_near_an_edge(path_list_view(&area), point) ||
                MAX(abs(point.x), abs(point.y)) == 4096)
                continue;
            int holders = 0;
            for (size_t j = 0; j < made->features.count; j++)
                holders += piece_holds(&made->features.items[j], point);
            require(holders == (obc_box_holds(knife.bounds_steps, point) &&
                                area_holds(path_list_view(&area), point)),
                    "round %d: %d pieces hold %d, %d", round, holders, point.x, point.y);
        }
    }
}

/* Otherwise a sliver would open beside a neighbour that was not cut. */
TEST(cutting_never_takes_anything_from_an_area)
{
    test_scene *made = scene_new();
    g_auto(path_list) star = {0};
    for (int32_t i = 0; i < 400; i++) {
        const double radius = random_in(4000, 6000);
        path_list_add_point(&star, (obc_point){(int32_t)(radius * cos(i * G_PI / 200)),
                                               (int32_t)(radius * sin(i * G_PI / 200))});
    }
    path_list_end_ring(&star);
    const cutter knife = cutter_for(made, 9000);
    const path ring = paths_at(path_list_view(&star), 0);
    cut_area(&knife, path_list_view(&star));
    for (size_t i = 0; i < 20000; i++) {
        const obc_point point = obc_point_between(ring.points[i % 400], path_after(ring, i % 400),
                                                  random_in(1, 999), 1000);
        bool is_held = turn_of(ring.points[i % 400], path_after(ring, i % 400), point) == 0 ||
                       !area_holds(path_list_view(&star), point);
        for (size_t j = 0; j < made->features.count && !is_held; j++)
            is_held = piece_holds(&made->features.items[j], point);
        require(is_held, "%d, %d was lost", point.x, point.y);
    }
}

TEST(cutting_a_line_changes_no_pixel)
{
    frame uncut = frame_new(300, 300);
    frame pieced = frame_new(300, 300);
    for (int32_t round = 0; round < 60; round++) {
        g_auto(path_list) line = {0};
        add_wander(&line, 120, 3000, 1);
        test_scene *scenes[] = {scene_new(), scene_new()};
        for (size_t i = 0; i < 2; i++) {
            obc_style *style = scene_add_layer(scenes[i], OBC_LINE, 1, 0);
            style->weight_q8 = (uint16_t)(round % 5 * 128);
            style->color2 = 2;
            style->has_color2 = round % 3 == 0;
            style->is_dashed = round % 2;
        }
        scene_add(scenes[0], 0, line.points.items, (uint32_t)line.points.count);
        const cutter knife = cutter_for(scenes[1], 4000);
        cut_line(&knife, (path){line.points.items, line.points.count});
        ck_assert_uint_gt(scenes[1]->features.count, 3);

        const obc_camera camera = camera_at(0, 0, 2.2F, round * 7, &uncut);
        draw(&uncut, &scenes[0]->scene, camera, OBC_MODE_BUDGET);
        draw(&pieced, &scenes[1]->scene, camera, OBC_MODE_BUDGET);
        /* Within a dash, the bend at a cut is rounded where another is bevelled. */
        ck_assert_uint_le(count_differences(&uncut, &pieced),
                          round % 2 ? 2 * scenes[1]->features.count : 0);
    }
}

/* Each has an edge or a point on a corner of the bounds. */
static const struct {
    obc_point ring[4];
    double share; /* of the bounds */
} CORNERED[] = {
    {{{0, 0}, {4000, -4000}, {-5000, -4000}, {5000, 5000}}, 5.95 / 16},
    {{{0, -1000}, {5000, -5000}, {-4000, 5000}, {-2000, -2000}}, 8.325 / 16},
    {{{-1000, -1000}, {-4000, -4000}, {-2000, 5000}, {2000, -3000}}, 8.75 / 16},
};

TEST_EACH(the_middle_of_an_area_lies_in_the_part_that_is_within_the_bounds, CORNERED)
{
    const obc_box bounds = {{-2000, -2000}, {2000, 2000}};
    const paths ring = {CORNERED[_i].ring, (const uint32_t[]){4}, 1};
    obc_point middle = {0, 0};
    double area = 0;
    ck_assert(area_middle(ring, bounds, &middle, &area));
    ck_assert(obc_box_holds(bounds, middle) && area_holds(ring, middle));
    /* Where an edge leaves the bounds, the crossing is rounded to a whole microdegree. */
    assert_near(area / 4000 / 4000, CORNERED[_i].share, 1e-4);
}
