#include "base/ground.h"
#include "render/trail.h"
#include "scene/route.h"
#include "support/drawing.h"

#define UDEG_PER_M (1 / 0.11132)

typedef struct {
    obc_point corners[7];
    size_t count;
    int32_t step_udeg;
    double worst_m; /* at a turn-round, noise cannot tell the legs apart for a moment */
} course;

static const course COURSES[] = {
    {{{0, 0}, {9000, 0}, {0, 0}}, 3, 100, 80},
    {{{0, 0}, {9000, 0}, {9000, 40}, {0, 40}}, 4, 3000, 80},
    {{{0, 0}, {4000, 4000}, {4000, 0}, {0, 4000}, {0, 0}}, 5, 20, 50},
    {{{0, 0}, {3000, 0}, {0, 3000}, {0, 0}, {3000, 0}, {0, 3000}, {0, 0}}, 7, 200, 50},
    {{{179995000, 60000000}, {180005000, 60000000}, {179995000, 60000000}}, 3, 100, 80},
};

TEST_EACH(a_noisy_rider_stays_on_the_right_leg, COURSES)
{
    const course *row = &COURSES[_i];
    const obc_route *route = &route_through(row->corners, row->count, row->step_udeg)->file.route;
    for (int32_t ride = 0; ride < 20; ride++) {
        obc_follower follower;
        obc_follower_init(&follower, 0);
        for (uint32_t along_cm = 0; along_cm <= route->length_cm; along_cm += 600) {
            obc_point at;
            require(obc_route_locate(route, along_cm, &at) == OBC_OK, "no point at %u", along_cm);
            at = (obc_point){obc_longitude_near(at.x + random_in(-90, 90), 0),
                             at.y + random_in(-90, 90)};
            require(obc_follower_update(&follower, route, at) == OBC_OK, "a fault");
            assert_near(follower.progress_cm / 100.0, along_cm / 100.0, row->worst_m);
            require(follower.off_route_cm < 1500, "%u cm off", follower.off_route_cm);
        }
    }
}

TEST(distance_is_measured_and_a_short_cut_is_found)
{
    const obc_route *route =
        &route_through((obc_point[]){{0, 0}, {90000, 0}, {90000, 4000}, {0, 4000}}, 4, 500)
             ->file.route;
    assert_near(route->length_cm, 184000 * 11.132, 20);
    obc_follower follower;
    obc_follower_init(&follower, 0);
    for (int32_t off_m = 10; off_m < 3000000; off_m *= 3) {
        obc_follower_update(&follower, route, (obc_point){1000, (int32_t)(-off_m * UDEG_PER_M)});
        assert_near(follower.off_route_cm / 100.0, off_m, 0.3 + off_m / 1000.0);
    }
    obc_follower_update(&follower, route, (obc_point){1000, 0});
    assert_near(follower.progress_cm, 11132, 30);
    obc_follower_update(&follower, route, (obc_point){1000, 3990});
    assert_near(follower.progress_cm, route->length_cm - 11132, 30);
}

TEST(turning_round_early_moves_to_the_return_leg)
{
    const obc_route *route = &route_through(COURSES[0].corners, 3, 100)->file.route;
    obc_follower follower;
    obc_follower_init(&follower, 0);
    for (int32_t step = 0; step <= 130; step++)
        obc_follower_update(&follower, route, (obc_point){4000 - abs(80 - step) * 50, 0});
    assert_near(follower.progress_cm, route->length_cm - 1500 * 11.132, 300);
}

/* The route is 3 km out and 3 km back, and its legs are up to 12 m apart. The rider's positions lie
 * up to 8 m to one side, so the wrong leg is often the nearer. */
typedef struct {
    const obc_route *route;
    obc_follower follower;
    int32_t side_udeg;
} out_and_back;

static out_and_back random_out_and_back(uint32_t progress_m)
{
    const int32_t apart = random_in(0, 108);
    const obc_point corners[] = {{0, 0}, {26950, 0}, {26950, apart + 1}, {0, apart + 1}};
    out_and_back ride = {
        &route_through(corners, 4, random_in(100, 3000))->file.route, {0}, random_in(-72, 72)};
    obc_follower_init(&ride.follower, progress_m * 100);
    return ride;
}

/* Returns the follower's error in metres. */
static double ride_to(out_and_back *ride, int32_t along_m)
{
    obc_point at;
    require(obc_route_locate(ride->route, (uint32_t)along_m * 100, &at) == OBC_OK, "lost");
    at = (obc_point){at.x + random_in(-27, 27), at.y + ride->side_udeg + random_in(-27, 27)};
    require(obc_follower_update(&ride->follower, ride->route, at) == OBC_OK, "a fault");
    return fabs(ride->follower.progress_cm / 100.0 - along_m);
}

TEST(a_tunnel_does_not_move_the_rider_to_the_other_leg)
{
    for (int turn = 0; turn < 100; turn++) {
        out_and_back ride = random_out_and_back(0);
        const int32_t entry_m = random_in(0, 1000) + (turn % 2) * 3500;
        const int32_t exit_m = entry_m + random_in(20, 800);
        for (int32_t along_m = 0; along_m < 5900; along_m += random_in(3, 15)) {
            if (along_m <= entry_m || along_m >= exit_m)
                require(ride_to(&ride, along_m) < (abs(along_m - 3000) < 100 ? 130 : 10),
                        "turn %d at %d m", turn, along_m);
        }
    }
}

TEST(a_follower_on_the_wrong_leg_finds_the_right_one_within_200_m)
{
    for (int turn = 0; turn < 200; turn++) {
        const int32_t start_m = random_in(100, 5400);
        out_and_back ride =
            random_out_and_back((uint32_t)(turn % 2 ? 6000 - start_m : random_in(0, 6000)));
        for (int32_t along_m = start_m; along_m < start_m + 500; along_m += random_in(3, 15)) {
            const double error_m = ride_to(&ride, along_m);
            require(along_m < start_m + 200 || error_m < (abs(along_m - 3000) < 250 ? 500 : 10),
                    "turn %d from %d m at %d m", turn, start_m, along_m);
        }
    }
}

TEST(a_failed_read_leaves_the_follower_as_it_was)
{
    test_route *made = route_through(COURSES[0].corners, 3, 100);
    obc_follower follower;
    obc_follower_init(&follower, 500);
    made->storage.fail_to = UINT32_MAX;
    ck_assert_int_eq(obc_follower_update(&follower, &made->file.route, (obc_point){3000, 0}),
                     OBC_ERR_READ);
    ck_assert_uint_eq(follower.progress_cm, 500);
}

static obc_point spiral(int32_t step)
{
    const double angle = sqrt(step) / 8;
    return (obc_point){(int32_t)(angle * 3200 * cos(angle)), (int32_t)(angle * 3200 * sin(angle))};
}

TEST(a_long_trail_keeps_its_start_its_shape_and_its_last_metres)
{
    enum { STEPS = 40000 };
    static obc_trail trail;
    obc_trail_init(&trail);
    for (int32_t step = 0; step <= STEPS; step++) {
        if (step == 9000)
            obc_trail_break(&trail);
        obc_trail_add(&trail, spiral(step));
    }
    ck_assert_uint_eq(trail.count, OBC_TRAIL_POINTS);
    ck_assert(obc_point_equal(trail.points[0], spiral(0)) &&
              obc_point_equal(trail.latest, spiral(STEPS)));
    size_t gaps = 0;
    for (uint32_t i = 1; i < trail.count; i++) {
        const uint32_t step_udeg = obc_ground_distance_udeg(trail.points[i - 1], trail.points[i]);
        gaps += trail.follows_gap[i];
        require(!trail.follows_gap[i] || obc_point_equal(trail.points[i], spiral(9000)),
                "the gap moved");
        /* How far a chord strays from the arc. */
        const double stray_udeg =
            pow(step_udeg, 2) / 8 / (1600 + hypot(trail.points[i].x, trail.points[i].y));
        require(stray_udeg < 5 * UDEG_PER_M, "strays %g at %u", stray_udeg, i);
        require(i <= OBC_TRAIL_SPINE_POINTS || (step_udeg >= 36 && step_udeg < 72), "%u at %u",
                step_udeg, i);
    }
    ck_assert_uint_eq(gaps, 1);
}

TEST(a_trail_keeps_the_far_end_of_an_out_and_back)
{
    static obc_trail trail;
    obc_trail_init(&trail);
    for (int32_t step = -3000; step <= 3000; step++)
        obc_trail_add(&trail, (obc_point){(3000 - abs(step)) * 50, 0});
    int32_t furthest = 0;
    for (uint32_t i = 0; i < trail.count; i++)
        furthest = MAX(furthest, trail.points[i].x);
    ck_assert_int_eq(furthest, 150000);
}
