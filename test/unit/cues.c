/* Cues at sketched junctions, for planned routes and for recordings of them. */
#include "obc/ground.h"
#include "support/hills.h"
#include "support/planning.h"
#include "support/sketch.h"

#define STREET "highway=residential "
#define RING "highway=tertiary junction=roundabout"
#define RING_POINTS                                                                                \
    "-0.2 0, -0.14 -0.14, 0 -0.2, 0.14 -0.14, 0.2 0, 0.14 0.14, 0 0.2, -0.14 0.14, -0.2 0"

/* Every ride starts at -2 0, which is 223 m from the origin. A way is its tags and its points. */
static const struct {
    const char *cues;
    double goal[2];
    const char *ways[6][2];
} JUNCTIONS[] = {
    /* A bend, a change of name and a crossroads that is passed straight over are no choices. */
    {"arrive 445", {0, 2}, {{STREET "name=A", "-2 0, 0 0"}, {STREET "name=B", "0 0, 0 2"}}},
    {"arrive 445",
     {2, 0},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=B", "0 0, 2 0"},
      {"highway=primary", "0 -1, 0 0, 0 1"}}},
    {"left B 223, arrive 445",
     {0, 2},
     {{STREET "name=A", "-2 0, 0 0"}, {STREET "name=B", "0 -1, 0 0, 0 2"}}},
    {"right 223, arrive 445",
     {0, -2},
     {{STREET "name=A", "-2 0, 0 0, 1 0"}, {"highway=cycleway", "0 0, 0 -2"}}},
    {"sharp-left B 223, arrive 472",
     {-2, 1},
     {{STREET "name=A", "-2 0, 0 0, 1 0"}, {STREET "name=B", "0 0, -2 1"}}},
    /* A hairpin into another way has a side, but the way back down a dual carriageway has none. */
    {"sharp-right B 223, arrive 446",
     {-2, -0.2},
     {{STREET "name=A", "-2 0, 0 0, 1 0"}, {STREET "name=B", "0 0, -2 -0.2"}}},
    {"u-turn A 223, arrive 459",
     {-2, 0.12},
     {{STREET "name=A oneway=yes", "-2 0, 0 0, 4 0, 4 0.12, 0 0.12, -2 0.12, -4 0.12, -4 0, -2 0"},
      {STREET, "0 0, 0 0.12, 0 1"}}},
    /* Nor is a corner whose other way is one-way against the rider, a footway or a driveway. */
    {"arrive 445",
     {0, 2},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=B oneway=yes", "0 -1, 0 0, 0 2"},
      {"highway=footway", "0 0, 1 0"},
      {"highway=service service=driveway", "0 0, 1 1"}}},
    /* But a rider would go on along a street that is forbidden from here. */
    {"left B 223, arrive 445",
     {0, 2},
     {{"highway=primary name=A", "-2 0, 0 0"},
      {"highway=primary name=A bicycle=no", "0 0, 2 0"},
      {STREET "name=B", "0 0, 0 2"}}},
    {"left B 223, arrive 445",
     {0, 2},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=A oneway=-1", "0 0, 2 0"},
      {STREET "name=B", "0 0, 0 2"}}},
    {"straight B pushed 223, arrive 445",
     {2, 0},
     {{STREET "name=A", "-2 0, 0 0"}, {STREET "name=B oneway=-1", "0 0, 2 0"}}},
    {"straight A pushed 0, arrive 445", {2, 0}, {{STREET "name=A oneway=-1", "-2 0, 2 0"}}},
    {"left pushed 223, arrive 445",
     {0, 2},
     {{STREET "name=A", "-2 0, 0 0, 2 0"}, {"highway=footway", "0 0, 0 2"}}},
    /* Where a street divides, either carriageway will do. */
    {"arrive 669",
     {4, 0},
     {{STREET "name=A", "-2 0, 0 0, 1 0.1, 2 0, 4 0"}, {STREET "name=A", "0 0, 1 -0.12, 2 0"}}},
    /* A main road is followed round a bend in silence, but leaving it there is told. */
    {"arrive 380",
     {1, 1},
     {{"highway=secondary name=A", "-2 0, 0 0, 1 1"}, {STREET "name=B", "0 0, 2 0"}}},
    {"straight B 223, arrive 445",
     {2, 0},
     {{"highway=secondary name=A", "-2 0, 0 0, 0.5 1"}, {STREET "name=B", "0 0, 2 0"}}},
    {"left A 223, arrive 445",
     {0, 2},
     {{STREET "name=A", "-2 0, 0 0, 0 2"}, {STREET "name=B", "0 0, 2 0"}}},
    {"slight-left B 223, arrive 450",
     {2, 0.4},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=B", "0 0, 2 0.4"},
      {STREET "name=C", "0 0, 2 -0.4"}}},
    {"slight-right C 223, arrive 450",
     {2, -0.4},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=B", "0 0, 2 0.4"},
      {STREET "name=C", "0 0, 2 -0.4"}}},
    /* A sidestep of 7 m is no turn, and one of 27 m is two. */
    {"arrive 452",
     {2, 0.06},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=B", "0 -1, 0 0, 0 0.06, 0 1"},
      {STREET "name=A", "0 0.06, 2 0.06"}}},
    {"left B 223, right C 249, arrive 472",
     {2, 0.24},
     {{STREET "name=A", "-2 0, 0 0"},
      {STREET "name=B", "0 -1, 0 0, 0 0.24, 0 1"},
      {STREET "name=C", "0 0.24, 2 0.24"}}},
    /* Crossing one carriageway to turn into the other is one cue. */
    {"left B 236, arrive 459",
     {0.12, 2},
     {{STREET "name=A", "-2 0, 0 0, 0.12 0, 1 0"},
      {"highway=primary name=B oneway=yes", "0.12 -2, 0.12 0, 0.12 2, 0 2, 0 0, 0 -2, 0.12 -2"}}},
    /* Only the exits that can be ridden count. */
    {"roundabout 1 S 200, arrive 435",
     {0, -2},
     {{STREET, "-2 0, -0.2 0"},
      {RING, RING_POINTS},
      {STREET "name=S", "0 -0.2, 0 -2"},
      {STREET "name=E", "0.2 0, 2 0"}}},
    {"roundabout 3 N 200, arrive 502",
     {0, 2},
     {{STREET, "-2 0, -0.2 0"},
      {RING, RING_POINTS},
      {STREET "name=S", "0 -0.2, 0 -2"},
      {STREET "name=E", "0.2 0, 2 0"},
      {STREET "name=N", "0 0.2, 0 2"}}},
    {"roundabout 2 N 200, arrive 502",
     {0, 2},
     {{STREET, "-2 0, -0.2 0"},
      {RING, RING_POINTS},
      {STREET "oneway=yes", "0 -2, 0 -0.2"},
      {"highway=footway", "0.14 0.14, 1 1"},
      {STREET "name=E", "0.2 0, 2 0"},
      {STREET "name=N", "0 0.2, 0 2"}}},
    {"straight F ferry 223, arrive 1113",
     {8, 0},
     {{STREET, "-2 0, 0 0"},
      {"route=ferry name=F", "0 0, 5 0, 6 0"},
      {"route=ferry name=G", "5 0, 6 0.1"},
      {STREET, "6 0, 8 0"}}},
};

static planned cues_for(test_map *loaded, const test_route *ride)
{
    return plan(loaded, (obc_plan_request){.task = OBC_PLAN_CUES, .route = &ride->file.route});
}

static const char *without_metres(const char *cues)
{
    g_autoptr(GRegex) metres = g_regex_new(" \\d+(,|$)", 0, 0, NULL);
    return keep(g_regex_replace(metres, cues, -1, 0, "\\1", 0, NULL), g_free);
}

TEST_EACH(a_cue_comes_only_at_a_real_choice, JUNCTIONS)
{
    sketch_begin(NULL);
    for (size_t i = 0; i < 6 && JUNCTIONS[_i].ways[i][0]; i++)
        sketch_way(g_strstrip(format("%s", JUNCTIONS[_i].ways[i][0])), JUNCTIONS[_i].ways[i][1]);
    test_map *loaded = sketch_map("");
    const obc_point goal = sketched(JUNCTIONS[_i].goal[0], JUNCTIONS[_i].goal[1]);
    const test_route *ride =
        route_planned(plan_between(loaded, sketched(-2, 0), goal, OBC_PROFILE_TOURING));
    ck_assert_str_eq(cues_of(ride), JUNCTIONS[_i].cues);
    if (!strstr(JUNCTIONS[_i].cues, "ferry"))
        ck_assert_str_eq(without_metres(cues_of(route_planned(cues_for(loaded, ride)))),
                         without_metres(JUNCTIONS[_i].cues));
}

static test_map *ladder(const char *options)
{
    sketch_begin("-1 -1 20 20");
    sketch_way(STREET "name=South", "0 0, 2 0, 6 0, 12 0");
    sketch_way(STREET "name=North", "0 4, 2 4, 6 4, 12 4");
    sketch_way(STREET "name=West", "2 0, 2 4");
    sketch_way(STREET "name=East", "6 0, 6 4");
    return sketch_map(options);
}

TEST(a_stretch_off_the_ways_is_left_as_it_is)
{
    const obc_point corners[] = {sketched(0, 0), sketched(2, 0), sketched(2, 4),
                                 sketched(4, 4), sketched(4, 9), sketched(9, 9),
                                 sketched(9, 4), sketched(6, 4), sketched(6, 1)};
    const test_route *ride = route_through(corners, G_N_ELEMENTS(corners), 170);
    const test_route *cued = route_planned(cues_for(ladder(""), ride));
    ck_assert_str_eq(cues_of(cued), "left West 221, right North 669, left East 2894, arrive 3228");
    const route_points before = points_of(ride);
    const route_points after = points_of(cued);
    ck_assert_uint_eq(after.count, before.count);
    ck_assert_mem_eq(after.items, before.items, before.count * sizeof *before.items);
}

TEST(a_ride_that_turns_round_in_the_middle_of_a_street_is_told_so)
{
    const obc_point corners[] = {sketched(0, 0), sketched(2, 0), sketched(2, 2), sketched(2, 0),
                                 sketched(5, 0)};
    const test_route *ride = route_through(corners, G_N_ELEMENTS(corners), 100);
    ck_assert_str_eq(without_metres(cues_of(route_planned(cues_for(ladder(""), ride)))),
                     "left West, u-turn West, left South, arrive");
}

static double slope_m(double x, G_GNUC_UNUSED double y)
{
    return 100 + 10 * x;
}

TEST(a_ride_keeps_its_gaps_and_waypoints_and_gets_the_maps_heights)
{
    write_tile("N00E000.hgt", 0, 0, 1201, slope_m);
    obc_course course = {0};
    const obc_point corners[] = {sketched(1, 4), sketched(2, 4), sketched(2, 2),  sketched(4, 12),
                                 sketched(6, 2), sketched(6, 4), sketched(10, 4), sketched(10, 8)};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        vec_push(&course.points, (obc_trackpoint){corners[i], 0, i == 0 || i == 3 || i == 4});
    vec_push(&course.waypoints, (obc_route_waypoint){corners[1], OBC_WAYPOINT_WATER, "Tap"});
    const planned done = cues_for(ladder("N00E000.hgt"), route_of(&course));
    const test_route *cued = route_planned(done);
    ck_assert_str_eq(cues_of(cued), "right West 110, right North 555, arrive 1447");
    ck_assert_uint_eq(points_of(cued).count, G_N_ELEMENTS(corners));
    ck_assert(memmem(done.file.items, done.file.count, "Tap", 3));
    int32_t height_cm = 0;
    obc_route_height_at(&cued->file.route, done.result.length_cm, &height_cm);
    assert_near(height_cm, 20000, 100);
}

/* A receiver gives a point every 6 m or so, with an error that drifts by up to 7 m. */
static test_route *recording_of(const test_route *ride)
{
    obc_course course = {0};
    obc_point error = {0, 0};
    for (uint32_t along_cm = 0; along_cm <= ride->file.route.length_cm; along_cm += 600) {
        obc_point at;
        obc_route_locate(&ride->file.route, along_cm, &at);
        error = (obc_point){CLAMP(error.x + random_in(-16, 16), -90, 90),
                            CLAMP(error.y + random_in(-8, 8), -45, 45)};
        obc_course_add_point(
            &course.points,
            (obc_trackpoint){{at.x + error.x, at.y + error.y}, OBCM_NO_HEIGHT, false});
    }
    return route_of(&course);
}

/* Counts the cues of one route for which the other has the same turn within 30 m. */
static void count_shared(const test_route *own, const test_route *other, size_t *shared,
                         size_t *all)
{
    obc_cue cue = {0};
    while (obc_route_next_cue(&own->file.route, cue.along_cm + 1, &cue) == OBC_OK &&
           cue.turn != OBC_TURN_ARRIVE) {
        obc_point at;
        obc_route_locate(&own->file.route, cue.along_cm, &at);
        bool is_shared = false;
        for (obc_cue twin = {0}; !is_shared && twin.turn != OBC_TURN_ARRIVE;) {
            obc_point there;
            obc_route_next_cue(&other->file.route, twin.along_cm + 1, &twin);
            obc_route_locate(&other->file.route, twin.along_cm, &there);
            is_shared = twin.turn == cue.turn && obc_distance_cm(at, there) < 3000;
        }
        *shared += is_shared;
        ++*all;
    }
}

TEST(a_real_route_and_its_recording_get_the_cues_of_its_plan)
{
    test_map *loaded = map_of_sample();
    const plain_graph *plain = plain_graph_of(loaded, OBC_PROFILE_TOURING);
    size_t shared[2] = {0};
    size_t all[2] = {0};
    for (int i = 0; i < 100; i++) {
        const test_route *ride = route_planned(plan_between(
            loaded, random_junction(plain), random_junction(plain), OBC_PROFILE_TOURING));
        for (size_t j = 0; j < 2 && ride->file.route.length_cm > 10000; j++) {
            const test_route *cued = route_planned(cues_for(loaded, j ? recording_of(ride) : ride));
            count_shared(ride, cued, &shared[j], &all[j]);
            count_shared(cued, ride, &shared[j], &all[j]);
        }
    }
    require(all[0] > 500 && shared[0] >= all[0] * 95 / 100 && shared[1] >= all[1] * 85 / 100,
            "%zu of %zu, and recorded %zu of %zu", shared[0], all[0], shared[1], all[1]);
}
