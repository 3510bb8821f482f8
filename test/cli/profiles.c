/* OSM's rules and a user's weights, from the input to a planned route. */
#include "support/networks.h"

/* The street from s to t is 400 m long, or 600 m by the way round its middle. */
static const char PLAN[] = "sambt/ c d ";

static const cJSON *plan_ride(const char *ends, const char *profile)
{
    const obc_point from = plan_position(PLAN, 100, ends[0]);
    const obc_point to = plan_position(PLAN, 100, ends[1]);
    return parse_json(run(format("obc-route a.obcm --json --profile %s --from %f,%f --to %f,%f",
                                 profile, from.y / 1e6, from.x / 1e6, to.y / 1e6, to.x / 1e6)));
}

static const struct {
    const char *objects;
    double there_m;
    double back_m;
    double pushed_m;
} STREETS[] = {
    {"acdb; amb oneway=yes", 400, 600, 0},
    {"acdb; amb oneway=yes cycleway=opposite", 400, 400, 0},
    {"acdb; amb bicycle=use_sidepath", 600, 600, 0},
    {"acdb; amb access=private", 600, 600, 0},
    {"acdb; amb; m barrier=stile", 600, 600, 0},
    {"acdb; amb; sa,a,amb type=restriction restriction=no_straight_on", 600, 400, 0},
    {"acdb; amb oneway=yes; sa,amb,bt type=restriction restriction=no_straight_on except=bicycle",
     400, 600, 0},
    {"amb highway=steps", 400, 400, 200},
    {"amb route=ferry duration=10", 400, 400, 0},
};

TEST_EACH(a_planned_route_keeps_the_rules_of_its_ways, STREETS)
{
    write_plan("a.osm", PLAN, 100, format("sa; bt; %s", STREETS[_i].objects));
    run("obcm-build -q a.osm --style $ROOT/test/data/plain.json");
    const cJSON *there = plan_ride("st", "touring");
    assert_near(number(there, "length_m"), STREETS[_i].there_m, 3);
    assert_near(number(there, "pushed_m"), STREETS[_i].pushed_m, 3);
    assert_near(number(plan_ride("ts", "touring"), "length_m"), STREETS[_i].back_m, 3);
}

TEST(a_turn_is_told_where_going_straight_on_is_forbidden)
{
    write_plan("a.osm", PLAN, 100,
               "sa name=A; bt; acdb name=B; amb name=A; sa,a,amb type=restriction "
               "restriction=no_straight_on");
    run("obcm-build -q a.osm");
    const cJSON *cue = member(plan_ride("st", "touring"), "cues")->child;
    ck_assert_str_eq(member(cue, "turn")->valuestring, "right");
    assert_near(number(cue, "at_m"), 100, 2);
}

/* Each way into the junction gets a copy of it, and of the ways out. */
TEST(a_route_from_a_junction_with_many_turn_restrictions_is_exact)
{
    static const char star[] = "abc/dme/fgh";
    GString *objects = g_string_new("hm");
    for (int arm = 'a'; arm < 'h'; arm++)
        g_string_append_printf(objects,
                               "; %cm; %cm,m,%cm type=restriction restriction=no_left_turn", arm,
                               arm, arm + 1);
    write_plan("a.osm", star, 100, keep(g_string_free(objects, false), g_free));
    run("obcm-build -q a.osm");
    ck_assert_ptr_nonnull(strstr(
        run("obc-route a.obcm --json --from 0.499102,0.500898 --to 0.5,0.5"), "\"exact\":true"));
}

TEST(a_file_of_weights_changes_only_what_it_names)
{
    write_plan("a.osm", PLAN, 100, "sa; bt; acdb; amb highway=cycleway");
    write_text("mine.json", "{'touring': {'class_pct': {'cycleway': 'closed', 'residential': 200},"
                            "'traffic_pct': {'light': 150}}}");
    run("obcm-build -q a.osm --profiles mine.json");
    const cJSON *touring = plan_ride("st", "touring");
    assert_near(number(touring, "length_m"), 600, 3);
    assert_near(number(touring, "cost"), 600 * 2 * 1.5, 10);
    assert_near(number(plan_ride("st", "road"), "length_m"), 400, 3);
}

TEST(a_copy_of_the_built_in_weights_changes_nothing)
{
    write_plan("a.osm", PLAN, 100, "sambt");
    run("obcm-build -q a.osm && obcm-build -q a.osm --profiles $ROOT/profiles/default.json -o "
        "b.obcm && cmp a.obcm b.obcm");
}

static const char *const BAD_WEIGHTS[][2] = {
    {"{'turing': {}}", "touring"},
    {"{'shortest': {}}", "shortest"},
    {"{'road': {'class_pct': {'residental': 100}}}", "residential"},
    {"{'road': {'class_pct': {'path': 0}}}",
     "\"road\": \"class_pct\": \"path\" must be a whole number from 25 to 10000, or \"closed\""},
    {"{'road': {'pushing_pct': 1.5}}", "\"pushing_pct\" must be a whole number"},
    {"{'road': {'climb_m': 'closed'}}", "\"climb_m\" must be a whole number from 0 to 1000, not"},
    {"{'road': {'event_m': {'signals': -1}}}", "\"signals\" must be a whole number from 0"},
    {"{'road': {'surface_pct': 100}}", "\"surface_pct\""},
    {"{'road': {}, 'road': {}}", "twice"},
    {"{'road': {'climb_m': 5}", "line 1"},
};

TEST(bad_weights_are_named_and_leave_no_map)
{
    write_plan("a.osm", PLAN, 100, "sambt");
    for (size_t i = 0; i < G_N_ELEMENTS(BAD_WEIGHTS); i++) {
        write_text("mine.json", BAD_WEIGHTS[i][0]);
        refuse(1, BAD_WEIGHTS[i][1], "obcm-build a.osm --profiles mine.json");
    }
    refuse(1, "absent.json", "obcm-build a.osm --profiles absent.json");
    refuse(2, "--no-routing", "obcm-build a.osm --profiles mine.json --no-routing");
    ck_assert(!exists("a.obcm"));
}

static const char *const MEASURED_EXTRACTS[] = {"aachen", "andorra", "liechtenstein"};

/* The lengths are those of Routino's shortest rides. */
DATA_TEST_EACH(the_shortest_rides_are_as_long_as_another_planners, MEASURED_EXTRACTS)
{
    const char *name = MEASURED_EXTRACTS[_i];
    run(format(
        "obcm-build -q $OBC_DATA/osm/%s.osm.pbf --style $ROOT/test/data/plain.json -o a.obcm",
        name));
    const cJSON *rides = parse_json(run(format("cat $OBC_DATA/shortest-rides/%s.json", name)));
    g_autoptr(GString) others = g_string_new("");
    int near_count = 0;
    for (const cJSON *ride = rides->child; ride; ride = ride->next) {
        const cJSON *from = member(ride, "from")->child;
        const cJSON *to = member(ride, "to")->child;
        const char *ends = format("--from %.7f,%.7f --to %.7f,%.7f", from->valuedouble,
                                  from->next->valuedouble, to->valuedouble, to->next->valuedouble);
        const result plan = shell(format("obc-route a.obcm --json --profile shortest %s", ends));
        const double length_m = plan.status == 0 ? number(parse_json(plan.out), "length_m") : 0;
        if (fabs(length_m / number(ride, "metres") - 1) <= 0.02)
            near_count++;
        else
            g_string_append_printf(others, "\n%s: %.0f m, not %.0f", ends, length_m,
                                   number(ride, "metres"));
    }
    require(near_count > 0 && 100 * near_count >= 95 * cJSON_GetArraySize(rides),
            "these differ by more than 2 %%:%.3000s", others->str);
}
