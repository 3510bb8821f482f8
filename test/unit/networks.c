/* Rides through small road networks. */
#include "support/networks.h"

#include "support/hills.h"

enum { CELL_M = 100 };

/* The street from s to t is straight, and there is a way round its middle. */
static const char BYPASS[] = "sambt/ c d ";
#define ROUND "sa; bt; acdb; "

static const char CROSSING[] = " nx/wme/ s ";
#define ARMS "sm; mn; wm; me; nxe; "

/* The street has two carriageways, with a gap between them at m and n. */
static const char DUAL[] = "ampb/cnqd";
#define CARRIAGEWAYS "cn oneway=yes; nqd oneway=yes; db; bpm oneway=yes; ma oneway=yes; "

typedef struct {
    const char *plan;
    const char *objects;
    const char *ride; /* the nodes that it passes, or only its ends with a dash if there is none */
    obc_profile profile;
} ride_case;

/* Lists the plan's nodes that lie on the ride, in their order. */
static const char *nodes_passed(const char *plan, plain_ride ride)
{
    g_autoptr(GString) passed = g_string_new("");
    for (size_t i = 1; i < ride.point_count; i++) {
        char by_share[101] = {0};
        for (const char *letter = plan; *letter; letter++) {
            double share = 0;
            if (g_ascii_isalpha(*letter) &&
                distance_to_segment_m(plan_position(plan, CELL_M, *letter),
                                      ride.points[i - 1].point.at, ride.points[i].point.at,
                                      &share) < 0.5)
                by_share[lround(100 * share)] = *letter;
        }
        for (size_t j = 0; j < sizeof by_share; j++) {
            if (by_share[j] && (passed->len == 0 || passed->str[passed->len - 1] != by_share[j]))
                g_string_append_c(passed, by_share[j]);
        }
    }
    return format("%s", passed->str);
}

static plain_ride ride_on_plan(const road_network *roads, const char *plan, const char *ends,
                               obc_profile profile)
{
    return ride_between(roads, builtin_weights(profile), plan_position(plan, CELL_M, ends[0]),
                        plan_position(plan, CELL_M, ends[strlen(ends) - 1]));
}

static void check_rides(const ride_case *cases, size_t count)
{
    for (const ride_case *one = cases; one < cases + count; one++) {
        write_plan("a.osm", one->plan, CELL_M, one->objects);
        const plain_ride ride = ride_on_plan(network_of("a.osm", (network_options){0}), one->plan,
                                             one->ride, one->profile);
        const char *passed = nodes_passed(one->plan, ride);
        require(strchr(one->ride, '-') ? !ride.is_found : g_str_equal(passed, one->ride),
                "%s: the ride is '%s', not %s", one->objects, passed, one->ride);
    }
}

#define CHECK_RIDES(...)                                                                           \
    check_rides((const ride_case[]){__VA_ARGS__},                                                  \
                sizeof((const ride_case[]){__VA_ARGS__}) / sizeof(ride_case))

#define TOURING OBC_PROFILE_TOURING
#define SHORTEST OBC_PROFILE_SHORTEST

TEST(a_ride_keeps_to_one_way_streets_but_uses_a_contraflow)
{
    CHECK_RIDES({BYPASS, ROUND "amb oneway=yes", "sambt", TOURING},
                {BYPASS, ROUND "amb oneway=yes", "tbdcas", TOURING},
                {BYPASS, ROUND "amb oneway=-1", "sacdbt", TOURING},
                {BYPASS, ROUND "amb oneway=yes oneway:bicycle=no", "tbmas", TOURING},
                {BYPASS, ROUND "amb bicycle=use_sidepath", "sacdbt", TOURING},
                {BYPASS, "sa; bt; am oneway=yes; bm oneway=yes", "s-t", SHORTEST},
                {BYPASS, "sa; bt; ambdca junction=roundabout", "tbdcas", TOURING});
}

TEST(a_barrier_is_passed_walked_through_or_ridden_round)
{
    CHECK_RIDES({BYPASS, ROUND "amb; m barrier=bollard", "sambt", TOURING},
                {BYPASS, ROUND "amb; m barrier=gate", "sambt", TOURING},
                {BYPASS, ROUND "amb; m barrier=cycle_barrier", "sambt", SHORTEST},
                {BYPASS, ROUND "amb; m barrier=stile", "sacdbt", TOURING},
                {BYPASS, ROUND "am; mb; m barrier=turnstile", "tbdcas", TOURING},
                {BYPASS, ROUND "amb; m barrier=stile bicycle=yes", "sambt", SHORTEST},
                {BYPASS, ROUND "amb; m barrier=gate locked=yes", "sacdbt", TOURING},
                {BYPASS, ROUND "amb; m barrier=gate access=no", "sacdbt", TOURING},
                {BYPASS, ROUND "amb; m barrier=gate access=no bicycle=yes", "sambt", SHORTEST},
                {BYPASS, ROUND "amb; m barrier=gate access=private", "sacdbt", TOURING},
                {BYPASS, ROUND "amb; m barrier=bollard bicycle=no", "sacdbt", TOURING},
                {BYPASS, ROUND "amb; m barrier=kissing_gate", "sambt", TOURING},
                {BYPASS, ROUND "amb; m barrier=kissing_gate", "sacdbt", SHORTEST},
                {BYPASS, "sambt; m barrier=stile", "s-t", TOURING});
}

TEST(a_gate_on_a_junction_bars_only_the_lesser_way)
{
    CHECK_RIDES({CROSSING, "wme; ms highway=track; m barrier=gate locked=yes", "wme", TOURING},
                {CROSSING, "wme; ms highway=track; m barrier=gate locked=yes", "w-s", TOURING});
}

#define NO_RIGHT_TURN "sm,m,me type=restriction restriction=no_right_turn"

TEST(a_restriction_via_a_node_forbids_only_its_own_turn)
{
    CHECK_RIDES(
        {CROSSING, ARMS NO_RIGHT_TURN, "smnxe", TOURING},
        {CROSSING, ARMS NO_RIGHT_TURN, "wme", TOURING},
        {CROSSING, ARMS NO_RIGHT_TURN, "ems", TOURING},
        {CROSSING, ARMS "sm,m,mn type=restriction restriction=only_straight_on", "smnxe", TOURING},
        {CROSSING, "sm; mn; wme; nxe; sm,m,wme type=restriction restriction=no_right_turn", "smnxe",
         TOURING},
        {CROSSING, "sm; mn; wme; nxe; sm,m,wme type=restriction restriction=no_right_turn", "smw",
         TOURING},
        {CROSSING, "sm; me; " NO_RIGHT_TURN, "s-e", TOURING});
}

TEST(a_restriction_holds_only_if_it_is_meant_for_bicycles)
{
    CHECK_RIDES(
        {CROSSING, ARMS NO_RIGHT_TURN " except=psv;bicycle", "sme", TOURING},
        {CROSSING, ARMS NO_RIGHT_TURN " except=psv", "smnxe", TOURING},
        {CROSSING, ARMS NO_RIGHT_TURN "_on_red", "sme", TOURING},
        {CROSSING, ARMS NO_RIGHT_TURN " restriction:bicycle=give_way", "sme", TOURING},
        {CROSSING, ARMS "sm,m,me type=restriction restriction:hgv=no_right_turn", "sme", TOURING},
        {CROSSING, ARMS "sm,m,me type=restriction restriction:bicycle=no_right_turn", "smnxe",
         TOURING},
        {CROSSING, ARMS "sm,m,me type=restriction restriction:conditional=no_right_turn~@~(Mo-Fr)",
         "smnxe", TOURING},
        /* A rider cannot obey an order to turn onto a motorway. */
        {CROSSING,
         "sm; mn; me highway=motorway; sm,m,me type=restriction restriction=only_right_turn", "smn",
         TOURING});
}

TEST(a_restriction_via_ways_forbids_only_the_whole_sequence)
{
#define NO_U_TURN "nm; cn,nm,ma type=restriction restriction=no_u_turn"
    CHECK_RIDES({DUAL, CARRIAGEWAYS "nm", "cnma", TOURING},
                {DUAL, CARRIAGEWAYS NO_U_TURN, "cnqdbpma", TOURING},
                {DUAL, CARRIAGEWAYS NO_U_TURN, "nma", TOURING},
                {DUAL, CARRIAGEWAYS NO_U_TURN " except=bicycle", "cnma", TOURING},
                {DUAL,
                 "cn; nqd; db; bp; qp; pma; cn,db,nqd,bp type=restriction restriction=no_u_turn",
                 "cnqpb", SHORTEST},
                {DUAL,
                 "cn oneway=yes; nqd oneway=yes; db oneway=yes; bp; qa oneway=yes; "
                 "cn,db,nqd,bp type=restriction restriction=no_u_turn",
                 "c-p", SHORTEST});
}

TEST(a_bicycle_is_pushed_only_to_save_a_long_way_round)
{
    static const char far[] = "sambt/ / / / / c d ";
    CHECK_RIDES({BYPASS, ROUND "amb highway=footway", "sacdbt", TOURING},
                {far, ROUND "amb highway=footway", "sambt", TOURING},
                {far, ROUND "amb highway=footway", "sacdbt", SHORTEST},
                {far, ROUND "amb highway=steps", "sacdbt", TOURING},
                {far, ROUND "amb highway=footway step_count=40", "sacdbt", TOURING},
                {far, ROUND "amb highway=steps ramp:bicycle=yes", "sambt", TOURING},
                {BYPASS, "sa; bt; amb highway=steps", "sambt", TOURING},
                {BYPASS, ROUND "amb route=ferry", "sacdbt", TOURING},
                {BYPASS, "sa; bt; amb route=ferry", "sambt", TOURING},
                {BYPASS, "sa; bt; amb route=ferry", "s-t", SHORTEST});
}

TEST(private_and_destination_ways_serve_only_the_ends_of_a_ride)
{
    CHECK_RIDES({BYPASS, ROUND "amb access=private", "sacdbt", TOURING},
                {BYPASS, ROUND "amb access=private", "sacdbt", SHORTEST},
                {BYPASS, ROUND "amb access=private", "sam", TOURING},
                {BYPASS, ROUND "amb access=private", "mbt", TOURING},
                {BYPASS, ROUND "amb access=private bicycle=yes", "sambt", TOURING},
                {BYPASS, ROUND "amb access=destination", "sacdbt", TOURING},
                {BYPASS, ROUND "amb access=destination", "tbm", TOURING},
                {BYPASS, ROUND "amb motor_vehicle=destination", "sambt", TOURING});
}

TEST(private_land_does_not_join_two_large_networks)
{
    write_plan("a.osm", "s  ab   t", 4000, "sa; ab access=private; bt");
    const road_network *roads = network_of("a.osm", (network_options){0});
    const obc_point private_place = plan_position("       p", 2000, 'p');
    const obc_weights *weights = builtin_weights(TOURING);
    const obc_point s = plan_position("s", 4000, 's');
    const obc_point t = plan_position("        t", 4000, 't');
    ck_assert(!ride_between(roads, weights, s, t).is_found);
    ck_assert(ride_between(roads, weights, t, private_place).is_found);
}

TEST(each_profile_weighs_surface_traffic_and_cycle_routes)
{
    static const char even[] = " a /s t/ b ";
    CHECK_RIDES({BYPASS, ROUND "amb highway=track surface=gravel", "sacdbt", OBC_PROFILE_ROAD},
                {BYPASS, ROUND "amb highway=track surface=gravel", "sambt", OBC_PROFILE_GRAVEL},
                {BYPASS, ROUND "amb highway=path mtb:scale=2", "sacdbt", TOURING},
                {BYPASS, ROUND "amb highway=path mtb:scale=2", "sambt", OBC_PROFILE_MOUNTAIN},
                {BYPASS, ROUND "amb highway=trunk", "sacdbt", TOURING},
                {even, "sat highway=primary; sbt highway=primary cycleway=lane", "sbt", TOURING},
                {even, "sat highway=primary; sbt highway=primary maxspeed=90", "sat", TOURING},
                {even, "sat; sbt; sat, type=route route=bicycle", "sat", TOURING},
                {even, "sat; sbt; sbt, type=route route=bicycle", "sbt", TOURING},
                {even, "sat surface=sett; sbt; sat, type=route route=bicycle", "sbt", TOURING});
}

static const struct {
    const char *objects;
    uint32_t events;
} EVENTS[] = {
    {"smn", 0},
    {"smn; m highway=traffic_signals", 1U << OBC_EVENT_SIGNALS},
    {"smn; m highway=traffic_signals traffic_signals:direction=backward", 0},
    {"smn; wme highway=primary", 1U << OBC_EVENT_MAIN_ROAD},
    {"smn highway=primary; wme", 0},
    {"smn; m ford=yes", 1U << OBC_EVENT_BARRIER},
    {"sm; mn highway=footway", 1U << OBC_EVENT_DISMOUNT},
    {"sm; mn route=ferry", 1U << OBC_EVENT_FERRY},
};

TEST(a_ride_pays_for_what_it_meets)
{
    for (size_t i = 0; i < G_N_ELEMENTS(EVENTS); i++) {
        write_plan("a.osm", CROSSING, CELL_M, EVENTS[i].objects);
        const road_network *roads = network_of("a.osm", (network_options){0});
        const uint32_t events = ride_on_plan(roads, CROSSING, "sn", TOURING).events;
        require(events == EVENTS[i].events, "%s has the events %x", EVENTS[i].objects, events);
    }
}

/* A ridge 60 m high runs from north to south, 400 m east of a plan's corner. */
static double ridge_m(double x, G_GNUC_UNUSED double y)
{
    return 200 + fmax(0, 60 - 25 * fabs(x - 503.6));
}

static double valley_m(double x, double y)
{
    return 400 - ridge_m(x, y);
}

static const struct {
    ground_function ground;
    const char *tags;
    double ascent_m;
    double tolerance_m;
} CLIMBS[] = {{ridge_m, "highway=path", 60, 15},
              {ridge_m, "tunnel=yes", 0, 2},
              {valley_m, "highway=path", 60, 15},
              {valley_m, "bridge=yes", 0, 2}};

TEST_EACH(a_way_climbs_with_the_ground_unless_it_is_a_bridge_or_a_tunnel, CLIMBS)
{
    static const char plan[] = "sa  m  bt/        x";
    write_tile("N00E000.hgt", 0, 0, 1201, CLIMBS[_i].ground);
    const char *tags = CLIMBS[_i].tags;
    write_plan("a.osm", plan, CELL_M, format("sa; am %s name=A; mb %s; btx", tags, tags));
    const road_network *roads = network_of("a.osm N00E000.hgt", (network_options){0});
    const plain_ride ride = ride_on_plan(roads, plan, "st", TOURING);
    assert_near(ride.points[0].point.height_m, 200, 3);
    assert_near(ride.ascent_m, CLIMBS[_i].ascent_m, CLIMBS[_i].tolerance_m);
    assert_near(ride.descent_m, CLIMBS[_i].ascent_m, CLIMBS[_i].tolerance_m);
}

TEST(a_box_keeps_the_ways_that_touch_it_and_cuts_back_those_that_leave)
{
    static const char plan[] = "sab c d/ e    f/ g    h";
    write_plan("a.osm", plan, CELL_M, "sabcdf; ae; gh");
    const obc_box box = {{499900, 498800}, {502500, 500100}};
    const road_network *roads = network_of("a.osm", (network_options){.bbox_udeg = box});
    double length_m = 0;
    for (size_t i = 0; i < roads->edges.count; i++)
        length_m += edge_length_m(roads, i);
    assert_near(length_m, 5 * CELL_M, 1);
    ck_assert_str_eq(nodes_passed(plan, ride_on_plan(roads, plan, "ec", TOURING)), "eabc");
}

TEST(a_way_is_not_joined_across_a_node_that_the_file_lacks)
{
    CHECK_RIDES({BYPASS, "saZbt; acdb", "sacdbt", TOURING});
}
