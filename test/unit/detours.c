/* The way round a blocked stretch, and the way back onto a route. */
#include "plan/search.h"
#include "support/planning.h"
#include "support/sketch.h"

enum { UNIT_CM = 11132 };

/* The ride runs along Main, which has a pavement and a cycle track beside it. Back is 3 north of
 * it, with rungs at 2, 6 and 12. Beyond 12 there is only Main. */
static test_map *ladder(void)
{
    sketch_begin("-20 -20 40 40");
    sketch_way("highway=residential name=Main", "0 0, 2 0, 4 0, 6 0, 9 0, 12 0, 20 0");
    sketch_way("highway=cycleway", "2 0, 2.1 -0.08, 5.9 -0.08, 6 0");
    sketch_way("highway=residential name=Back", "2 0, 2 3, 6 3, 12 3, 12 0");
    sketch_way("highway=residential name=Rung", "6 0, 6 3");
    sketch_way("highway=residential name=Close", "4 0, 4 1");
    sketch_way("highway=residential name=Yard", "9 0, 9 1");
    return sketch_map("");
}

static const obc_route *ride_along_main(double from, double to)
{
    return &route_through((obc_point[]){sketched(from, 0), sketched(to, 0)}, 2, 150)->file.route;
}

static planned detour(test_map *loaded, const obc_route *ride, uint32_t from_cm, uint32_t to_cm)
{
    return plan(loaded,
                (obc_plan_request){
                    .task = OBC_PLAN_DETOUR, .route = ride, .from_cm = from_cm, .to_cm = to_cm});
}

/* All but the ride's own ends are measured along the ride. */
static const struct {
    double ride[2], blocked[2], leave, rejoin, length;
} DETOURS[] = {
    {{0, 20}, {2.5, 3.5}, 2, 6, 10},     {{0, 20}, {4.5, 5.5}, 2, 6, 10},
    {{0, 20}, {2, 6}, 2, 6, 10},         {{0, 20}, {5, 7}, 2, 12, 16},
    {{0, 20}, {7, 7.01}, 6, 12, 12},     {{20, 0}, {10, 12}, 8, 14, 12},
    {{7, 20}, {0.5, 1.5}, 0.5, 5, 13.5}, {{0, 11}, {9.5, 10.5}, 6, 10.5, 13.5},
};

TEST_EACH(a_detour_leaves_and_rejoins_where_it_need_not_turn_back, DETOURS)
{
    const planned done = detour(ladder(), ride_along_main(DETOURS[_i].ride[0], DETOURS[_i].ride[1]),
                                (uint32_t)(DETOURS[_i].blocked[0] * UNIT_CM),
                                (uint32_t)(DETOURS[_i].blocked[1] * UNIT_CM));
    ck_assert_int_eq(done.state, OBC_PLAN_DONE);
    ck_assert(done.result.is_exact);
    assert_near(done.result.leave_cm, DETOURS[_i].leave * UNIT_CM, 200);
    assert_near(done.result.rejoin_cm, DETOURS[_i].rejoin * UNIT_CM, 200);
    assert_near(done.result.length_cm, DETOURS[_i].length * UNIT_CM, 200);
}

TEST(the_only_road_has_no_way_round)
{
    test_map *loaded = ladder();
    ck_assert_int_eq(detour(loaded, ride_along_main(0, 20), 14 * UNIT_CM, 15 * UNIT_CM).state,
                     OBC_PLAN_NO_WAY_ROUND);
    ck_assert_int_eq(detour(loaded, ride_along_main(30, 39), UNIT_CM, 2 * UNIT_CM).state,
                     OBC_PLAN_NO_WAY_ROUND);
}

TEST(the_way_back_meets_the_route_ahead)
{
    test_map *loaded = ladder();
    const obc_point rider = sketched(5, 3);
    obc_plan_request request = {.task = OBC_PLAN_REJOIN,
                                .route = ride_along_main(0, 20),
                                .from_cm = 2 * UNIT_CM,
                                .stops_udeg = &rider,
                                .stop_count = 1};
    const planned done = plan(loaded, request);
    const route_points points = points_of(route_planned(done));
    ck_assert(done.result.rejoin_cm >= 6 * UNIT_CM - 200 && done.result.rejoin_cm < 8 * UNIT_CM);
    assert_near(done.result.length_cm, done.result.rejoin_cm - 2 * UNIT_CM, 200);
    assert_near(vec_last(&points).at.x, done.result.rejoin_cm * 1000.0 / UNIT_CM, 10);
    request.route = ride_along_main(30, 39);
    const planned lost = plan(loaded, request);
    ck_assert(lost.state == OBC_PLAN_FAR_FROM_WAYS && lost.result.stop == 1);
}

static uint32_t distance_from_line_cm(const obc_edge_line *line, obc_point at)
{
    const obc_plane plane = obc_plane_around(at);
    return 10 * obc_line_nearest(line, &plane, &(obc_spot){0});
}

static void block_within(plain_graph *plain, const obc_route *ride, uint32_t from_cm,
                         uint32_t to_cm, uint32_t reach_cm)
{
    memset(plain->is_blocked, 0, plain->edges.count);
    for (uint32_t along_cm = from_cm; along_cm <= to_cm; along_cm += 500) {
        obc_point at;
        obc_route_locate(ride, along_cm, &at);
        for (size_t i = 0; i < plain->edges.count; i++) {
            if (obc_separation(plain->edges.items[i].ends_udeg[0].y, at.y) < 1500 &&
                obc_separation(plain->edges.items[i].ends_udeg[0].x, at.x) < 1500)
                plain->is_blocked[i] |=
                    distance_from_line_cm(&plain->lines.items[i], at) <= reach_cm;
        }
    }
}

/* The planner's margin round the stretch lies between those of the two plain searches. */
TEST(a_detour_in_a_random_town_is_the_cheapest_that_avoids_the_stretch)
{
    sketch_town(30);
    test_map *loaded = sketch_map("");
    plain_graph *plain = plain_graph_of(loaded, OBC_PROFILE_TOURING);
    size_t pinned_down = 0;
    for (int i = 0; i < 60; i++) {
        const planned first = plan_between(loaded, random_junction(plain), random_junction(plain),
                                           OBC_PROFILE_TOURING);
        if (first.result.length_cm < 150000)
            continue;
        const obc_route *ride = &route_planned(first)->file.route;
        const uint32_t from_cm = (uint32_t)random_in(40000, (int32_t)ride->length_cm - 90000);
        const planned done = detour(loaded, ride, from_cm, from_cm + 50000);
        if (done.state == OBC_PLAN_NO_WAY_ROUND)
            continue;
        const route_points points = points_of(route_planned(done));
        ck_assert(done.result.is_exact && done.result.leave_cm <= from_cm + 300 &&
                  done.result.rejoin_cm >= from_cm + 49700);
        const double skipped_m =
            ((double)done.result.rejoin_cm - done.result.leave_cm - 50000) / 100;
        const double cost =
            done.result.cost - skipped_m * obc_least_weight_pct(&plain->graph.weights) / 400;
        uint32_t bounds[2];
        for (size_t j = 0; j < 2; j++) {
            block_within(plain, ride, from_cm + (j ? 0 : 3000), from_cm + (j ? 50000 : 47000),
                         j ? 1600 : 1200);
            bounds[j] = plain_cost_at(plain, plain_costs_from(plain, points.items[0].at),
                                      vec_last(&points).at);
        }
        require(bounds[0] == OBC_NO_COST || (cost > bounds[0] - 4.0 && cost < bounds[1] + 4.0),
                "%g is not from %u to %u", cost, bounds[0], bounds[1]);
        pinned_down += bounds[0] == bounds[1] && bounds[0] != OBC_NO_COST;
    }
    ck_assert_uint_ge(pinned_down, 15);
}
