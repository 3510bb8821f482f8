/* obc-route's command line and its results, in a village where the right answers are plain. */
#include "host/files/map_file.h"
#include "obcm/map.h"
#include "support/sketch.h"

#define UNIT_M 111.32
#define ROUTE "obc-route sketch.obcm "
#define ENDS "--from 0,0.001 --to 0,0.019"

/* The high street runs east along the equator, and Back Lane leaves it at 4 and rejoins it at 12.
 * The ride keeps to the high street, and then crosses a field. Another village lies far off. */
static void make_village(void)
{
    sketch_begin("-20 -20 70 40");
    for (int x = 0; x <= 40; x += 40) {
        sketch_way("highway=residential name=High",
                   format("%d 0, %d 0, %d 0, %d 0, %d 0", x, x + 4, x + 12, x + 16, x + 20));
        sketch_way("highway=residential name=Back",
                   format("%d 0, %d 3, %d 3, %d 0", x + 4, x + 4, x + 12, x + 12));
        sketch_way("highway=residential name=Mill", format("%d 0, %d -4", x + 16, x + 16));
    }
    sketch_build("");
    write_text("ride.gpx", "<gpx><wpt lat='0.0001' lon='0.014'><name>Pump</name></wpt><trk><trkseg>"
                           "<trkpt lat='0' lon='0'/><trkpt lat='0' lon='0.016'/>"
                           "<trkpt lat='-0.004' lon='0.016'/><trkpt lat='-0.006' lon='0.0171'/>"
                           "<trkpt lat='-0.0083' lon='0.0152'/></trkseg></trk></gpx>");
}

static const cJSON *plan(const char *options)
{
    return parse_json(run(format(ROUTE "%s --json", options)));
}

/* Gives the cues as "left Back 4", with the distance in the sketch's units. */
static const char *cues_of(const cJSON *route)
{
    const char *text = "";
    for (const cJSON *cue = member(route, "cues")->child; cue; cue = cue->next) {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(cue, "name"));
        text = format("%s%s %s %.0f; ", text, member(cue, "turn")->valuestring, name ? name : "-",
                      number(cue, "at_m") / UNIT_M);
    }
    return text;
}

/* Gives the line's corners as a sketch has them. Points on a straight are left out. */
static const char *corners_of(const cJSON *route)
{
    const char *text = "";
    const cJSON *points = member(route, "points");
    double x[3] = {0};
    double y[3] = {0};
    for (const cJSON *point = points->child; point; point = point->next) {
        const cJSON *three[] = {point->prev, point, point->next ? point->next : point};
        for (size_t i = 0; i < 3; i++) {
            y[i] = three[i]->child->valuedouble * 1000;
            x[i] = three[i]->child->next->valuedouble * 1000;
        }
        const double turn = (x[1] - x[0]) * (y[2] - y[1]) - (y[1] - y[0]) * (x[2] - x[1]);
        const double onward = (x[1] - x[0]) * (x[2] - x[1]) + (y[1] - y[0]) * (y[2] - y[1]);
        if (point == points->child || fabs(turn) > 0.1 || onward <= 0)
            text = format("%s%g %g, ", text, round(x[1] * 10) / 10 + 0, round(y[1] * 10) / 10 + 0);
    }
    return text;
}

TEST(a_route_runs_between_the_nearest_points_of_the_ways)
{
    make_village();
    const cJSON *route = plan("--from 0.0004,0.001 --to -0.003,0.0165");
    ck_assert_str_eq(corners_of(route), "1 0, 16 0, 16 -3, ");
    ck_assert_str_eq(cues_of(route), "right Mill 15; arrive - 18; ");
    assert_near(number(route, "length_m"), 18 * UNIT_M, 4);
    ck_assert(number(route, "ascent_m") == 0 && number(route, "pushed_m") == 0);
    ck_assert(cJSON_IsTrue(member(route, "exact")));
    ck_assert(number(route, "bytes_read") > 0 && fmod(number(route, "bytes_read"), 512) == 0);
    ck_assert_str_eq(run(ROUTE "--from 0.0004,0.001 --to -0.003,0.0165"),
                     "2.0 km.\n\n     km    after\n"
                     "   1.67   1.7 km  Turn right onto Mill\n"
                     "   2.00    330 m  Arrive\n");
}

TEST(the_places_on_the_way_are_passed_in_their_order)
{
    make_village();
    const cJSON *route = plan("--to 0,0.019 --via 0.003,0.008 --from 0,0.001 --via -0.002,0.016");
    ck_assert_str_eq(corners_of(route), "1 0, 4 0, 4 3, 12 3, 12 0, 16 0, 16 -2, 16 0, 19 0, ");
    ck_assert_str_eq(cues_of(route), "left Back 3; left High 17; right Mill 21; u-turn Mill 23; "
                                     "right High 25; arrive - 28; ");
}

TEST(a_route_from_a_place_to_itself_is_one_point)
{
    make_village();
    const cJSON *route = plan("--from 0,0.002 --to 0,0.002 -o here.fit");
    ck_assert(number(route, "length_m") == 0);
    ck_assert_str_eq(corners_of(route), "2 0, ");
}

#define FIELD "16 0, 16 -4, 17.1 -6, 15.2 -8.3, "

TEST(a_ride_from_elsewhere_gets_cues_and_keeps_its_line_off_the_ways)
{
    make_village();
    const cJSON *route = plan("--along ride.gpx");
    ck_assert_str_eq(corners_of(route), "0 0, " FIELD);
    ck_assert_str_eq(cues_of(route), "right Mill 16; arrive - 25; ");
    run("obcm-build -q ride.gpx && " ROUTE "--along ride.gpx -o once.obcr && " ROUTE
        "--along once.obcr -o twice.obcr && cmp once.obcr twice.obcr");
}

TEST(a_skipped_stretch_gives_the_whole_ride_with_a_detour)
{
    make_village();
    const cJSON *route = plan("--along ride.gpx --skip-m 700,900 -o new.gpx");
    ck_assert_str_eq(corners_of(route), "0 0, 4 0, 4 3, 12 3, 12 0, " FIELD);
    ck_assert_str_eq(cues_of(route), "left Back 4; left High 18; right Mill 22; arrive - 31; ");
    const cJSON *detour = member(route, "detour");
    assert_near(number(detour, "added_m"), 6 * UNIT_M, 3);
    ck_assert(number(detour, "leave_m") <= 700 && number(detour, "rejoin_m") >= 900);
    assert_near(number(detour, "length_m"),
                number(detour, "rejoin_m") - number(detour, "leave_m") + 6 * UNIT_M, 3);
    assert_has(read_bytes("new.gpx", NULL), "<name>Pump</name>");
}

/* Turning round before the stretch would meet the ride again at once, on its way home. */
TEST(a_detour_keeps_the_far_end_of_a_ride_there_and_back_and_warns_of_the_second_pass)
{
    make_village();
    write_text("ride.gpx", "<gpx><trk><trkseg><trkpt lat='0' lon='0'/><trkpt lat='0' lon='0.017'/>"
                           "<trkpt lat='0' lon='0'/></trkseg></trk></gpx>");
    const result done = shell(ROUTE "--along ride.gpx --skip-m 700,900 --json");
    ck_assert_str_eq(corners_of(parse_json(done.out)), "0 0, 4 0, 4 3, 12 3, 12 0, 17 0, 0 0, ");
    assert_has(done.err, "still passes the skipped stretch, at its 365");
    ck_assert_str_eq(shell(ROUTE "--along ride.gpx --from 0.003,0.011").err, "");
}

TEST(the_way_back_leads_onto_the_ride_and_along_the_rest)
{
    make_village();
    const cJSON *route = plan("--along ride.gpx --from 0.003,0.011");
    ck_assert_str_eq(corners_of(route), "11 3, 12 3, 12 0, " FIELD);
    ck_assert_str_eq(cues_of(route), "left High 4; right Mill 8; arrive - 17; ");
    const cJSON *way_back = member(route, "way_back");
    assert_near(number(way_back, "rejoin_m") - number(way_back, "length_m"), 8 * UNIT_M, 3);
}

TEST(positions_are_taken_as_people_type_them)
{
    static const char *const spellings[] = {
        "--to '-0.003, 0.016'",   "--to -0.003, 0.016",   "--to=-0.003,0.016",
        "--to '-0.003 0.016'",    "--to '(-.003,+.016)'", "--to '0.003°S, 0.016°E'",
        "--to '0.003 s 0.016 e'", "--to '−0.003,0.016'",  "--to ' -3e-3,0.01600000001 '"};
    make_village();
    const char *expected = run(ROUTE "--json --from 0,0 --to -0.003,0.016");
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        ck_assert_str_eq(run(format(ROUTE "--json %s --from 0, -0", spellings[i])), expected);
}

static void damage_graph(const char *copy)
{
    size_t size = 0;
    char *bytes = read_bytes("sketch.obcm", &size);
    g_autoptr(obc_map_file) map = obc_map_file_open("sketch.obcm", &(GError *){NULL});
    const obcm_section *roads = &map->map.sections[OBCM_SECTION_ROADS];
    for (uint64_t at = 512 + 20; at < roads->size; at += 512)
        bytes[roads->offset + at] ^= 1;
    write_bytes(copy, bytes, size);
}

static const struct {
    int status;
    const char *message;
    const char *arguments;
} REFUSED[] = {
    {1, "--to 0.03,0.03 is more than 1000 m from any way", "sketch.obcm --from 0,0 --to 0.03,0.03"},
    {1, "--via 0.03,0.03 is more than 1000 m", "sketch.obcm --via 0.03,0.03 " ENDS},
    {1, "--from 0.03,0.03 is more than 1000 m", "sketch.obcm --along ride.gpx --from 0.03,0.03"},
    {1, "--from 5,5 lies outside sketch.obcm, which covers", "sketch.obcm --from 5,5 --to 0,0"},
    {1, "the latitude comes first, so try 0,0.055", "sketch.obcm --from 0,0.041 --to 0.055,0"},
    {1, "--from 0,0 and --to 0,0.05 are not connected", "sketch.obcm --from 0,0 --to 0,0.05"},
    {1, "--via 0,0.01 and --to 0,0.05 are not", "sketch.obcm --from 0,0 --via 0,0.01 --to 0,0.05"},
    {1, "and the rest of the ride are not", "sketch.obcm --along ride.gpx --from 0.003,0.044"},
    {1, "the ride is on no way", "sketch.obcm --along ride.gpx --from -0.0083,0.015"},
    {1, "no way round the ride from 1450 to 1650 m",
     "sketch.obcm --along ride.gpx --skip-m 1450,1650"},
    {1, "past the end of ride.gpx", "sketch.obcm --along ride.gpx --skip-m 100,9000"},
    {1, "bare.obcm: has no road graph", "bare.obcm " ENDS},
    {1, "bare.obcm: has no road graph", "bare.obcm --along ride.gpx"},
    {1, "has no road graph", "\"$ROOT\"/test/promise/0.1.0/village.obcm " ENDS},
    {1, "damaged.obcm: a block that the plan needs is damaged", "damaged.obcm " ENDS},
    {1, "damaged.obcm: a block that the plan needs", "damaged.obcm --along ride.gpx"},
    {1, "absent.gpx: cannot open", "sketch.obcm --along absent.gpx"},
    {1, "absent.obcm: cannot open", "absent.obcm " ENDS},
    {2, "name a map", ENDS},
    {2, "a ride goes after --along", "sketch.obcm ride.gpx"},
    {2, "give both --from and --to", "sketch.obcm --from 0,0"},
    {2, "the latitude comes first", "sketch.obcm --from -122.4,37.8 --to 0,0"},
    {2, "with decimal points", "sketch.obcm --from 50,77,6,08 --to 0,0"},
    {2, "--to may come only once", "sketch.obcm --to 0,0 " ENDS},
    {2, "gravel", "sketch.obcm --profile gravle " ENDS},
    {2, "--via may come at most 62 times", "sketch.obcm $(yes -- --via=0,0 | head -63) " ENDS},
    {2, "the smaller first", "sketch.obcm --along ride.gpx --skip-m 900,400"},
    {2, "--skip-m needs the ride", "sketch.obcm --skip-m 400,900 " ENDS},
    {2, "not for --along", "sketch.obcm --along ride.gpx " ENDS},
};

TEST(each_cause_of_no_route_has_its_own_message_and_leaves_no_file)
{
    make_village();
    run("obcm-build -q sketch.osm --no-routing -o bare.obcm");
    damage_graph("damaged.obcm");
    for (size_t i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        refuse(REFUSED[i].status, REFUSED[i].message,
               format("obc-route %s --json -o new.gpx >printed", REFUSED[i].arguments));
        require(!exists("new.gpx") && !read_bytes("printed", NULL)[0], "%s", REFUSED[i].arguments);
    }
}

/* The map is cut short once it is open, while the program waits for the ride. */
TEST(a_map_that_can_no_longer_be_read_is_said_to_be_so)
{
    make_village();
    refuse(1, "sketch.obcm: a read failed",
           "mkfifo pipe; { exec >pipe; truncate -s 0 sketch.obcm; cat ride.gpx; } & " ROUTE
           "--along pipe");
}
